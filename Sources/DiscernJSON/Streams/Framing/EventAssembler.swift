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

  init(lastEventID: String?) {
    self.lastEventID = lastEventID
    id = lastEventID
  }

  /// Whether data has arrived that no blank line has closed yet.
  var isInsideEvent: Bool { data != nil }

  /// Takes a line that is not empty. Comments and unknown fields are ignored.
  mutating func take(_ text: ArraySlice<UInt8>, line: Int, limit: Int) throws(FramingError) {
    if let value: ArraySlice<UInt8> = Self.value(of: "data", in: text) {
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
    } else if let value: ArraySlice<UInt8> = Self.value(of: "id", in: text), !value.contains(0) {
      id = value.isEmpty ? nil : String(decoding: value, as: UTF8.self)
    } else if let value: ArraySlice<UInt8> = Self.value(of: "retry", in: text), !value.isEmpty,
      value.allSatisfy({ (0x30...0x39).contains($0) })
    {
      reconnectionDelay = Int(String(decoding: value, as: UTF8.self)) ?? Int.max
    }
  }

  /// Takes a blank line, and returns the event that it closes.
  @inline(__always)
  mutating func close() -> StreamFrame? {
    lastEventID = id
    let event: String = name.take() ?? StreamFrame.defaultEventName
    guard let bytes: ArraySlice<UInt8> = data.take() else { return nil }
    isDone = Self.isEndMarker(bytes)
    return isDone
      ? nil
      : StreamFrame(bytes: bytes, line: start.line, column: start.column, event: event, id: id)
  }

  /// Throws if the bytes end inside an event. `[DONE]` needs no blank line after it.
  func checkIsClosed() throws(FramingError) {
    guard let bytes: ArraySlice<UInt8> = data, !Self.isEndMarker(bytes) else { return }
    throw FramingError(
      kind: .truncated, message: "the stream ends inside an event", line: start.line, column: 1)
  }

  private static func isEndMarker(_ bytes: ArraySlice<UInt8>) -> Bool {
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
