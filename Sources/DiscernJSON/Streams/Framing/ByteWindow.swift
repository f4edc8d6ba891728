import Foundation

/// The part of a stream that has arrived and is not yet consumed.
///
/// Offsets count from the first unconsumed byte, so they stay valid when more bytes arrive.
struct ByteWindow {
  /// Whether the stream ends where the window does.
  var isFinal: Bool = false
  private var storage: [UInt8] = []
  /// How many bytes at the start of `storage` are consumed.
  private var consumed: Int = 0

  var count: Int { storage.count - consumed }

  mutating func append(_ chunk: Data) {
    // Frames share the old storage, so the unfinished element moves to a new one, once.
    if consumed > 0 {
      storage = Array(storage[consumed...])
      consumed = 0
    }
    chunk.withUnsafeBytes { storage.append(contentsOf: $0.bindMemory(to: UInt8.self)) }
  }

  /// Lends the unconsumed bytes. The pointer must not outlive the call.
  @inline(__always)
  func withBytes<Result>(_ body: (UnsafeRawBufferPointer) -> Result) -> Result {
    storage.withUnsafeBytes { body(UnsafeRawBufferPointer(rebasing: $0[consumed...])) }
  }

  subscript(offset: Int) -> UInt8 { storage[consumed + offset] }

  mutating func skip(_ length: Int) { consumed += length }

  /// Consumes bytes and returns them without copying.
  @inline(__always)
  mutating func take(_ length: Int) -> ArraySlice<UInt8> {
    defer { skip(length) }
    return storage[consumed..<consumed + length]
  }
}

extension Sequence<UInt8> {
  /// Whether there is nothing but JSON's white space.
  @inline(__always) package var isBlank: Bool { allSatisfy { $0.isStreamSpace } }
}

extension UInt8 {
  var isStreamSpace: Bool { self == 0x20 || self == 0x0A || self == 0x0D || self == 0x09 }

  var isLineBreak: Bool { self == 0x0A || self == 0x0D }

  /// Whether this is a line break, or the record separator of RFC 7464.
  var endsRecord: Bool { isLineBreak || self == 0x1E }
}
