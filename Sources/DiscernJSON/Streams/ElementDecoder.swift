import Foundation

/// Turns the frames of one loop into the elements of a `DecodedSequence`.
@usableFromInline
protocol ElementDecoder<Element>: AnyObject {
  associatedtype Element

  /// Which server-sent events it is given.
  var events: EventFilter { get }
  /// The limits to scan a frame within, if it can use the tape.
  var scanLimits: JSONLimits? { get }

  /// Decodes the current frame. A `substitute` takes the place of the stream's decoder.
  func decode(at cursor: FrameCursor, with substitute: JSONDecoder?) throws -> Element
}

/// Decodes a frame's data, with an event's name if the type takes one.
final class ValueDecoder<Element: Decodable>: ElementDecoder {
  private let usesNames: Bool
  private let takesText: Bool = Element.self == String.self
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

  var events: EventFilter { usesNames ? .withDataOrName : takesText ? .withText : .withData }
  var scanLimits: JSONLimits? { series?.limits }

  func decode(at cursor: FrameCursor, with substitute: JSONDecoder?) throws -> Element {
    guard !usesNames, !takesText, let series else {
      return try decode(cursor.frame, by: substitute ?? decoder)
    }
    return try series.decode(type, from: cursor.frame.document ?? series.scan(cursor.frame.bytes))
  }

  @inline(never)
  private func decode(_ frame: StreamFrame, by decoder: JSONDecoder) throws -> Element {
    // An event's data is the text itself, unless it is a JSON string.
    if takesText, frame.event != nil, JSONValue(parsing: frame.data)?.string == nil,
      let text = String(bytes: frame.bytes, encoding: .utf8) as? Element
    {
      return text
    }
    if usesNames, let name: String = frame.event,
      name != StreamFrame.defaultEventName || knowsDefaultEventName
    {
      return try decode(frame, named: name, by: decoder)
    }
    guard let series else { return try decoder.decode(type, from: frame.data) }
    return try series.decode(type, from: frame.document ?? series.scan(frame.bytes))
  }

  /// Data that does not decode as JSON is offered as a string, unless it starts like an object.
  private func decode(_ frame: StreamFrame, named name: String, by decoder: JSONDecoder) throws
    -> Element
  {
    do {
      return try decoder.decode(
        type, from: frame.bytes.isBlank ? Data("null".utf8) : frame.data, tag: name)
    } catch {
      guard frame.bytes.first(where: { !$0.isStreamSpace }) != UInt8(ascii: "{"),
        !DecodingFailure(error, in: frame).endsStream,
        let text = String(bytes: frame.bytes, encoding: .utf8),
        // If the case takes no string either, the first error is the one that says why.
        let value: Element = try? decoder.decode(
          type, from: DiscernEncoder().encode(text), tag: name)
      else { throw error }
      return value
    }
  }
}

/// Gives each event as it is.
final class EventDecoder: ElementDecoder {
  var events: EventFilter { .all }
  var scanLimits: JSONLimits? { nil }

  func decode(at cursor: FrameCursor, with _: JSONDecoder?) -> ServerSentEvent {
    let frame: StreamFrame = cursor.frame
    return ServerSentEvent(
      name: frame.event ?? StreamFrame.defaultEventName, id: frame.id,
      data: String(decoding: frame.bytes, as: UTF8.self))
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

  var events: EventFilter { values.events }
  var scanLimits: JSONLimits? { values.scanLimits }

  func decode(at cursor: FrameCursor, with _: JSONDecoder?) throws -> StreamElement<Value> {
    let frame: StreamFrame = cursor.frame
    let (value, issues): (Value, [DecodingIssue]) = try decoder.reporting(on: frame.data) {
      try values.decode(at: cursor, with: $0)
    }
    let ignored: [DecodingIssue] = frame.ignoredFields.map {
      DecodingIssue(
        path: "$", kind: .dropped,
        message: "dropped: the stream's field \($0.quotedForMessage(limit: 40)) is unknown")
    }
    return StreamElement(
      value: value, index: frame.number - 1, line: frame.line, event: frame.event, id: frame.id,
      issues: (ignored + issues).map {
        DecodingIssue(path: frame.placing($0.path), kind: $0.kind, message: $0.message)
      })
  }
}
