import DiscernJSON

/// Leaves only the bodies of what `curl -i` prints. Other text passes as it is.
///
/// Each line of a head becomes an empty line, so that messages still give the file's line numbers.
struct CaptureFilter {
  private enum State {
    case undecided, plain, head, body
  }

  private static let opening: [UInt8] = Array("HTTP/".utf8)
  /// The fields of an event stream, which look like headers.
  private static let eventFields: Set<String> = ["data", "event", "id", "retry", "error"]
  private static let maxStatusLength: Int = 200

  /// The statuses of errors, and of redirects with a body. Such a body is probably no sample.
  private(set) var errorStatuses: Set<Int> = []
  /// The format of a body that `curl` has not unpacked.
  private(set) var compression: Compression?

  private var state: State = .undecided
  /// The opening bytes, and then the unfinished line.
  private var held: [UInt8] = []
  private var followsReturn: Bool = false
  private var status: Int = 0

  var isCapture: Bool { state == .head || state == .body }
  var heldCount: Int { held.count }

  /// Takes the next bytes, in UTF-8.
  mutating func bodies(in chunk: Data, isLast: Bool) -> Data {
    guard state == .undecided else {
      return state == .plain ? chunk : filter(chunk, isLast: isLast)
    }
    held += chunk
    let start: ArraySlice<UInt8> = held.prefix(Self.maxStatusLength).drop { $0 <= 0x20 }
    if start.starts(with: Self.opening) {
      state = .head
    } else if isLast || held.count >= Self.maxStatusLength || !Self.opening.starts(with: start) {
      state = .plain
    } else {
      return Data()
    }
    let text = Data(held)
    held = []
    return bodies(in: text, isLast: isLast)
  }

  private mutating func filter(_ chunk: Data, isLast: Bool) -> Data {
    var output: [UInt8] = []
    for byte in chunk {
      defer { followsReturn = byte == 0x0D }
      if byte != 0x0A, byte != 0x0D {
        held.append(byte)
      } else if byte == 0x0D || !followsReturn {
        output += takeLine() + [0x0A]
      }
    }
    if isLast { output += takeLine() }
    return Data(output)
  }

  /// The part of the held line that belongs to a body.
  private mutating func takeLine() -> ArraySlice<UInt8> {
    let line: ArraySlice<UInt8> = held[...]
    held = []
    if state == .head, line.allSatisfy({ $0 <= 0x20 }) || line.starts(with: [0x7B]) {
      state = .body
    }
    if state == .body, compression == nil { compression = Compression(of: Data(line.prefix(8))) }
    let next: (start: Int, status: Int)? = Self.statusLine(ending: line)
    // Trailers follow the body.
    let isBody: Bool = state == .body && (next != nil || !Self.isHeader(line))
    let body: ArraySlice<UInt8> = isBody ? line[..<(next?.start ?? line.endIndex)] : []
    if status >= 300, body.contains(where: { $0 > 0x20 }) { errorStatuses.insert(status) }
    if let next { (state, status) = (.head, next.status) }
    if status >= 400 { errorStatuses.insert(status) }
    return body
  }

  /// Whether text that is no JSON starts like a header, or like a command or the log of `curl`.
  static func isTranscript(_ text: Data) -> Bool {
    let line: ArraySlice<UInt8> = ArraySlice(text.prefix(maxStatusLength)).drop { $0 <= 0x20 }
    guard let first: UInt8 = line.first, !"{[\"".utf8.contains(first) else { return false }
    return isHeader(line) || line.contains("curl ".utf8) || line.contains("://".utf8)
      || ["< ", "> ", "* ", "-H ", "--"].contains { line.starts(with: $0.utf8) }
  }

  /// A body with no final newline shares its last line with the next head. That cannot be inside a
  /// JSON string, since no quotation mark follows.
  private static func statusLine(ending line: ArraySlice<UInt8>) -> (start: Int, status: Int)? {
    let tail: ArraySlice<UInt8> = line.suffix(maxStatusLength)
    let first: Int = tail.lastIndex(of: 0x22).map { $0 + 1 } ?? tail.startIndex
    guard
      let start: Int = (first..<tail.endIndex).first(where: { tail[$0...].starts(with: opening) }),
      let word: ArraySlice<UInt8> = tail[start...].split(separator: 0x20).dropFirst().first,
      word.count == 3, let status = Int(String(decoding: word, as: UTF8.self))
    else { return nil }
    return (start, status)
  }

  private static func isHeader(_ line: ArraySlice<UInt8>) -> Bool {
    let name: ArraySlice<UInt8> = line.prefix { byte in
      (0x61...0x7A).contains(byte | 0x20) || "0123456789-_.".utf8.contains(byte)
    }
    return !name.isEmpty && line.dropFirst(name.count).first == UInt8(ascii: ":")
      && !eventFields.contains(String(decoding: name, as: UTF8.self))
  }
}
