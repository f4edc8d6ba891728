import Foundation

/// Builds server-sent events from lines, by the rules of the WHATWG HTML standard.
struct EventAssembler {
  /// How much longer than its value a line may be: `event: ` and `retry: ` take seven bytes.
  static let fieldNameAllowance: Int = 7

  private(set) var lastEventID: String?
  private(set) var reconnectionDelay: Int?
  private(set) var isDone: Bool = false
  private var pending: StreamFrame?
  private var pendingName: String?
  private var pendingID: String?

  init(lastEventID: String?) {
    self.lastEventID = lastEventID
    pendingID = lastEventID
  }

  /// Whether data has arrived that no blank line has closed yet.
  var isInsideEvent: Bool { pending != nil }

  /// Takes one line, and returns the event that it completes.
  mutating func take(_ line: StreamFrame, limit: Int) throws(FramingError) -> StreamFrame? {
    let text: Data = line.data
    guard !text.isEmpty else { return dispatch() }
    let (field, valueStart): (Field?, Int) = text.withUnsafeBytes(Field.read)
    let value: Data = text[(text.startIndex + valueStart)...]
    switch field {
    case .data where pending == nil:
      pending = StreamFrame(data: value, line: line.line, column: valueStart + 1)
    case .data:
      if let slice: Data = pending?.data, slice.startIndex > 0 {
        pending?.data = Data(Array(slice))
      }
      pending?.data.append(0x0A)
      pending?.data.append(value)
    case .event:
      pendingName = value.isEmpty ? nil : String(decoding: value, as: UTF8.self)
    case .id where !value.contains(0):
      pendingID = value.isEmpty ? nil : String(decoding: value, as: UTF8.self)
    case .retry where !value.isEmpty && value.allSatisfy { (0x30...0x39).contains($0) }:
      reconnectionDelay = Int(String(decoding: value, as: UTF8.self)) ?? Int.max
    default:
      break
    }
    guard pending?.data.count ?? 0 <= limit else {
      throw .tooLarge(limit: limit, line: pending?.line ?? line.line)
    }
    return nil
  }

  /// Closes the event in which the bytes end. `[DONE]` needs no blank line after it.
  mutating func closeAtEnd(isAllowed: Bool) throws(FramingError) -> StreamFrame? {
    if let event: StreamFrame = pending, !isAllowed, !Self.isEndMarker(event.data) {
      throw FramingError(
        kind: .truncated, message: "the stream ends inside an event", line: event.line, column: 1)
    }
    return dispatch()
  }

  private mutating func dispatch() -> StreamFrame? {
    defer { (pending, pendingName) = (nil, nil) }
    lastEventID = pendingID
    guard var event: StreamFrame = pending else { return nil }
    isDone = Self.isEndMarker(event.data)
    event.event = pendingName ?? StreamFrame.defaultEventName
    event.id = lastEventID
    return isDone ? nil : event
  }

  private static func isEndMarker(_ data: Data) -> Bool {
    data.withUnsafeBytes { (bytes: UnsafeRawBufferPointer) in
      let text: Slice<UnsafeRawBufferPointer> = bytes.drop(while: \.isStreamSpace)
      return text.starts(with: "[DONE]".utf8) && text.dropFirst(6).allSatisfy(\.isStreamSpace)
    }
  }

  /// The fields that the standard knows. Comments and all others are ignored.
  enum Field: String, CaseIterable {
    case data, event, id, retry

    private static let names: [(field: Field, name: [UInt8])] = allCases.map {
      ($0, Array($0.rawValue.utf8))
    }

    /// The field of a line, and the offset of its value: past the colon and one space.
    static func read(_ line: UnsafeRawBufferPointer) -> (Field?, Int) {
      let colon: Int = line.firstIndex(of: UInt8(ascii: ":")) ?? line.count
      let hasSpace: Bool = colon + 1 < line.count && line[colon + 1] == 0x20
      let field: Field? = names.first { $0.name.elementsEqual(line[..<colon]) }?.field
      return (field, min(colon + (hasSpace ? 2 : 1), line.count))
    }
  }
}
