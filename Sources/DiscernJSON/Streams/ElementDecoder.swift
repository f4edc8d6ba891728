import Foundation

/// Turns the frames of one loop into the elements of a `DecodedSequence`.
@usableFromInline
protocol ElementDecoder<Element>: AnyObject {
  associatedtype Element

  /// Whether an event's name means something by itself, so that an event with no data counts.
  var usesNames: Bool { get }

  func decode(at cursor: FrameCursor) throws -> Element
}

/// Decodes a frame's data, with an event's name as the tag of a `.keyed` union.
final class ValueDecoder<Element: Decodable>: ElementDecoder {
  let usesNames: Bool = takesOutsideTag(Element.self)
  private let decoder: JSONDecoder
  private let series: DocumentSeries?
  private lazy var hasDefaultEventCase: Bool = hasCase(for: StreamFrame.defaultEventName)

  init(_ decoder: JSONDecoder) {
    self.decoder = decoder
    series = (decoder as? DiscernDecoder).flatMap(DocumentSeries.init)
  }

  func decode(at cursor: FrameCursor) throws -> Element {
    guard !usesNames, let series else { return try decode(cursor.frame) }
    return try series.decode(Element.self, from: cursor.frame.bytes)
  }

  @inline(never)
  private func decode(_ frame: StreamFrame) throws -> Element {
    if usesNames, let name: String = frame.event,
      name != StreamFrame.defaultEventName || hasDefaultEventCase
    {
      let data: Data = frame.bytes.isBlank ? Data("null".utf8) : frame.data
      return try decoder.decode(Element.self, from: data, tag: name)
    }
    return try series?.decode(Element.self, from: frame.bytes)
      ?? decoder.decode(Element.self, from: frame.data)
  }

  /// A union shows its tags only by how it treats one: it reports or throws one that is unknown.
  private func hasCase(for tag: String) -> Bool {
    let complaints: [String]
    do {
      complaints = try decoder.decodeWithReport(Element.self, from: Data("{}".utf8), tag: tag)
        .issues.map(\.message)
    } catch {
      complaints = [ErrorDetails(error).safeMessage]
    }
    return !complaints.contains { $0.hasPrefix("unknown tag \(tag.quotedForMessage())") }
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

  func decode(at cursor: FrameCursor) throws -> StreamElement<Value> {
    let frame: StreamFrame = cursor.frame
    let (value, issues): (Value, [DecodingIssue]) = try decoder.reporting(on: frame.data) {
      try values.decode(at: cursor)
    }
    return StreamElement(
      value: value, index: frame.number - 1, line: frame.line, event: frame.event, id: frame.id,
      issues: issues.map {
        DecodingIssue(path: frame.placing($0.path), kind: $0.kind, message: $0.message)
      })
  }
}
