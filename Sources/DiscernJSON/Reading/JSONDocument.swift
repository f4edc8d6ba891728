import Foundation

/// Owns the tape of a document that was found valid. It borrows the bytes, unless it has copied them.
///
/// Several threads may read it. `releaseWords` is called only while no other can.
package final class JSONDocument: @unchecked Sendable {
  private static let copying: NSLock = NSLock()

  let tape: Tape
  let frontier: Frontier
  /// Guarded by `copying`.
  @exclusivity(unchecked) private var ownedBytes: UnsafeMutablePointer<UInt8>?
  private var releasedEnd: UInt = 0

  package init(_ bytes: ByteView, limits: JSONLimits) throws {
    try JSONDocument.checkSize(bytes.count, limits: limits)
    tape = try TapeScanner.scan(bytes, maxDepth: limits.maxDepth)
    frontier = Frontier()
  }

  /// A snapshot, which frees the tape's words.
  init(owning tape: Tape, frontier: Frontier) { (self.tape, self.frontier) = (tape, frontier) }

  /// Takes the tape's words, and copies its bytes.
  init(keeping scanned: Tape) {
    let count: Int = scanned.bytes.count
    let copy: UnsafeMutablePointer<UInt8> = .allocate(capacity: count)
    copy.initialize(from: scanned.bytes.base, count: count)
    tape = Tape(bytes: ByteView(base: copy, count: count), words: scanned.words)
    (ownedBytes, frontier) = (copy, Frontier())
  }

  deinit {
    free(tape.words)
    ownedBytes?.deallocate()
  }

  static func checkSize(_ count: Int, limits: JSONLimits) throws {
    guard count > limits.addressableBytes else { return }
    let message: String =
      "the document has \(count) bytes, more than the limit of \(limits.addressableBytes)"
    throw DecodingCause(.limit, message).error(at: [])
  }

  package var root: JSONNode { JSONNode(tape: tape, position: 0) }

  /// The tape over a copy of the bytes, which stays valid after the call that lent them. The first
  /// use must be during that call. Any thread may ask.
  func tapeWithOwnBytes() -> Tape {
    Self.copying.withLock {
      let copy: UnsafeMutablePointer<UInt8> = ownedBytes ?? .allocate(capacity: tape.bytes.count)
      if ownedBytes == nil { copy.initialize(from: tape.bytes.base, count: tape.bytes.count) }
      ownedBytes = copy
      return Tape(bytes: ByteView(base: copy, count: tape.bytes.count), words: tape.words)
    }
  }

  /// Lets the system take the whole pages of the tape between the root's two words and `position`.
  /// Their words must never be read again.
  func releaseWords(before position: Int) {
    let page = UInt(sysconf(Int32(_SC_PAGESIZE)))
    let start: UInt = max(releasedEnd, (UInt(bitPattern: tape.words + 2) + page - 1) / page * page)
    let end = UInt(bitPattern: tape.words + position) / page * page
    guard start < end, let address = UnsafeMutableRawPointer(bitPattern: start) else { return }
    // It is only advice, so a failure changes nothing.
    #if canImport(Darwin)
      _ = madvise(address, Int(end - start), MADV_FREE)
    #else
      _ = madvise(address, Int(end - start), MADV_DONTNEED)
    #endif
    releasedEnd = end
  }

  /// Checks `data` and lends its tree to `body`. No node may leave `body`.
  package static func withRoot<Result>(
    of data: Data, limits: JSONLimits = JSONLimits(), _ body: (JSONNode) throws -> Result
  ) throws -> Result {
    try checkSize(data.count, limits: limits)
    return try TextEncoding.withUTF8(of: data) { (bytes: ByteView) in
      let document = try JSONDocument(bytes, limits: limits)
      return try withExtendedLifetime(document) { try body(document.root) }
    }
  }
}
