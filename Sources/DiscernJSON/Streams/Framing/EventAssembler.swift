import Foundation

/// Builds server-sent events from lines, by the rules of the WHATWG HTML standard.
struct EventAssembler {
  /// How much longer than its value a line may be: `event: ` and `retry: ` take seven bytes.
  static let fieldNameAllowance: Int = 7

  private(set) var lastEventID: String?
  private(set) var reconnectionDelay: Int?
  private(set) var isDone: Bool = false
  /// The data of the event that is being read, and where it starts.
  private var data: ArraySlice<UInt8>?
  private var start: (line: Int, column: Int) = (1, 1)
  private var name: String?
  private var id: String?
  private var ignoredFields: [String] = []
  /// Text that is no field, such as a server's error in JSON or HTML. It may go on over several lines.
  private var stray: (text: ArraySlice<UInt8>, line: Int)?
  private(set) var isStrayComplete: Bool = false
  /// A line of words since the last event. It is the server's error if no event follows.
  private var prose: (text: ArraySlice<UInt8>, line: Int)?
  /// Whether the data `[DONE]` ends the stream.
  var knowsEndMarker: Bool = true
  /// Whether an event named `error` counts even with no data line, which the standard would drop.
  var keepsErrors: Bool = false

  init(lastEventID: String?) {
    self.lastEventID = lastEventID
    id = lastEventID
  }

  /// Whether data has arrived that no blank line has closed yet.
  var isInsideEvent: Bool { data != nil }

  /// Takes a line that is not empty. Comments and unknown fields are ignored, but not an error.
  mutating func take(_ text: ArraySlice<UInt8>, line: Int, limit: Int) throws(FramingError) {
    if stray != nil {
      stray?.text += [0x0A] + text
      isStrayComplete =
        text.first == UInt8(ascii: "}") || stray?.text.count ?? 0 > min(limit, 1 << 16)
    } else if let value: ArraySlice<UInt8> = Self.value(of: "data", in: text) {
      if data == nil {
        data = value
        start = (line, value.startIndex - text.startIndex + 1)
      } else {
        data?.append(0x0A)
        data?.append(contentsOf: value)
      }
      guard data?.count ?? 0 <= limit else { throw .tooLarge(limit: limit, line: start.line) }
    } else if let value: ArraySlice<UInt8> = Self.value(of: "event", in: text) {
      name = value.isEmpty ? nil : String(decoding: value, as: UTF8.self)
    } else if let value: ArraySlice<UInt8> = Self.value(of: "id", in: text) {
      if !value.contains(0) { id = value.isEmpty ? nil : String(decoding: value, as: UTF8.self) }
    } else if let value: ArraySlice<UInt8> = Self.value(of: "retry", in: text) {
      guard !value.isEmpty, value.allSatisfy({ (0x30...0x39).contains($0) }) else { return }
      reconnectionDelay = Int(String(decoding: value, as: UTF8.self)) ?? Int.max
    } else if text.first != UInt8(ascii: ":") {
      takeUnknown(text, line: line)
    }
  }

  /// A server that fails in the middle of a stream often writes its usual error, with no field.
  @inline(never) private mutating func takeUnknown(_ text: ArraySlice<UInt8>, line: Int) {
    let content: ArraySlice<UInt8> = text.drop { $0.isStreamSpace }
    guard let first: UInt8 = content.first else { return }
    let name = String(
      decoding: content.prefix(100).prefix { $0 != UInt8(ascii: ":") }, as: UTF8.self)
    if "{[<".utf8.contains(first) || name.lowercased() == "error" {
      stray = (text, line)
      isStrayComplete = first != UInt8(ascii: "{") || !content.dropFirst().isBlank
    } else {
      if name.contains(" "), prose == nil { prose = (text, line) }
      if ignoredFields.count < 10 { ignoredFields.append(name) }
    }
  }

  func checkHasNoStray(atEnd: Bool = false) throws(FramingError) {
    guard let (text, line) = stray ?? (atEnd && data == nil ? prose : nil) else { return }
    let shown: String = String(decoding: text.prefix(2000), as: UTF8.self).maskingCredentials
      .shortenedForMessage(limit: 500)
    throw FramingError(
      kind: .malformed, message: "the server sent something that is no event: \(shown)", line: line,
      column: 1, body: Data(text.starts(with: "error:".utf8) ? text.dropFirst(6) : text))
  }

  /// Takes a blank line, and returns the event that it closes.
  @inline(__always)
  mutating func close() -> StreamFrame? {
    lastEventID = id
    let event: String = name.take() ?? StreamFrame.defaultEventName
    guard let bytes: ArraySlice<UInt8> = data.take() ?? (keepsErrors && event == "error" ? [] : nil)
    else { return nil }
    isDone = knowsEndMarker && Self.isEndMarker(bytes)
    defer { if !ignoredFields.isEmpty { (ignoredFields, prose) = ([], nil) } }
    return isDone
      ? nil
      : StreamFrame(
        bytes: bytes, line: start.line, column: start.column, event: event, id: id,
        ignoredFields: ignoredFields)
  }

  /// Whether the open event's data is `[DONE]`, or JSON that is whole. A number is only if its line is.
  func isWhole(isLineWhole: Bool) -> Bool {
    guard let bytes: ArraySlice<UInt8> = data else { return false }
    // Why the data is no JSON does not matter: it was cut.
    let kind: JSONKind? = try? JSONDocument.withRoot(of: Data(bytes)) { $0.kind }
    return Self.isEndMarker(bytes) || (kind != nil && (kind != .number || isLineWhole))
  }

  func checkIsWhole(isLineWhole: Bool) throws(FramingError) {
    guard !isWhole(isLineWhole: isLineWhole) else { return }
    throw FramingError(
      kind: .truncated, message: "the stream ends inside an event", line: start.line, column: 1)
  }

  static func isEndMarker(_ bytes: ArraySlice<UInt8>) -> Bool {
    guard bytes.first != UInt8(ascii: "{") else { return false }
    let text: ArraySlice<UInt8> = bytes.drop { $0.isStreamSpace }
    return text.starts(with: "[DONE]".utf8) && text.dropFirst(6).isBlank
  }

  /// What follows the colon and one space, if the line is that of a field.
  @inline(__always)
  private static func value(of field: StaticString, in text: ArraySlice<UInt8>) -> ArraySlice<
    UInt8
  >? {
    guard field.withUTF8Buffer({ text.starts(with: $0) }) else { return nil }
    var index: Int = text.startIndex + field.utf8CodeUnitCount
    if index < text.endIndex {
      guard text[index] == UInt8(ascii: ":") else { return nil }
      index += index + 1 < text.endIndex && text[index + 1] == 0x20 ? 2 : 1
    }
    return text[index...]
  }
}
