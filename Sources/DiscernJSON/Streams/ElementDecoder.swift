import Foundation

/// Turns the frames of one loop into the elements of a `DecodedSequence`.
@usableFromInline
protocol ElementDecoder<Element>: AnyObject {
  associatedtype Element

  /// Whether an event's name means something by itself, so that an event with no data counts.
  var usesNames: Bool { get }

  /// Decodes the current frame. A `substitute` takes the place of the stream's decoder.
  func decode(at cursor: FrameCursor, with substitute: JSONDecoder?) throws -> Element
}

/// Decodes a frame's data, with an event's name if the type takes one.
final class ValueDecoder<Element: Decodable>: ElementDecoder {
  let usesNames: Bool
  private let type: Element.Type
  private let decoder: JSONDecoder
  private let series: DocumentSeries?
  private let knowsDefaultEventName: Bool

  init(of type: Element.Type, _ decoder: JSONDecoder) {
    let named: _NamedDecoding<Element>? = namedDecoding(of: type)
    usesNames = named != nil
    knowsDefaultEventName = named?.knows(StreamFrame.defaultEventName) == true
    self.type = type
    self.decoder = decoder
    series = (decoder as? DiscernDecoder).flatMap(DocumentSeries.init)
  }

  func decode(at cursor: FrameCursor, with substitute: JSONDecoder?) throws -> Element {
    guard !usesNames, let series else { return try decode(cursor.frame, by: substitute ?? decoder) }
    return try series.decode(type, from: cursor.frame.bytes)
  }

  @inline(never)
  private func decode(_ frame: StreamFrame, by decoder: JSONDecoder) throws -> Element {
    if usesNames, let name: String = frame.event,
      name != StreamFrame.defaultEventName || knowsDefaultEventName
    {
      let data: Data = frame.bytes.isBlank ? Data("null".utf8) : frame.data
      return try decoder.decode(type, from: data, tag: name)
    }
    return try series?.decode(type, from: frame.bytes) ?? decoder.decode(type, from: frame.data)
  }
}

/// Adds an element's place and issues to it.
final class DetailDecoder<Value>: ElementDecoder {
  private let values: any ElementDecoder<Value>
  private let decoder: JSONDecoder

  init(_ values: any ElementDecoder<Value>, of decoder: JSONDecoder) {
    self.values = values
    self.decoder = decoder
  }

  var usesNames: Bool { values.usesNames }

  func decode(at cursor: FrameCursor, with _: JSONDecoder?) throws -> StreamElement<Value> {
    let frame: StreamFrame = cursor.frame
    let (value, issues): (Value, [DecodingIssue]) = try decoder.reporting(on: frame.data) {
      try values.decode(at: cursor, with: $0)
    }
    return StreamElement(
      value: value, index: frame.number - 1, line: frame.line, event: frame.event, id: frame.id,
      issues: issues.map {
        DecodingIssue(path: frame.placing($0.path), kind: $0.kind, message: $0.message)
      })
  }
}
