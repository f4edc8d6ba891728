import Foundation

/// The part of a stream that has arrived and is not yet consumed.
///
/// Offsets count from the first unconsumed byte, so they stay valid when more bytes arrive.
struct ByteWindow {
  /// Whether the stream ends where the window does.
  var isFinal: Bool = false
  private(set) var count: Int = 0
  private var storage: Data = Data()
  /// How many bytes at the start of `storage` are consumed.
  private var consumed: Int = 0

  mutating func append(_ chunk: Data) {
    guard !chunk.isEmpty else { return }
    if count == 0 {
      storage = chunk
    } else {
      // Frames share the old storage, so the unfinished element moves to a new one, once.
      if consumed > 0 || storage.startIndex > 0 {
        var moved: Data = Data(capacity: count + chunk.count)
        withBytes { moved.append(contentsOf: $0) }
        storage = moved
      }
      storage.append(chunk)
    }
    consumed = 0
    count = storage.count
  }

  /// Lends the unconsumed bytes. The pointer must not outlive the call.
  @inline(__always)
  func withBytes<Result>(_ body: (UnsafeRawBufferPointer) -> Result) -> Result {
    storage.withUnsafeBytes { (bytes: UnsafeRawBufferPointer) in
      body(UnsafeRawBufferPointer(rebasing: bytes[consumed...]))
    }
  }

  subscript(offset: Int) -> UInt8 { storage[storage.startIndex + consumed + offset] }

  mutating func skip(_ length: Int) {
    consumed += length
    count -= length
  }

  /// Consumes bytes and returns them without copying.
  mutating func take(_ length: Int) -> Data {
    let start: Int = storage.startIndex + consumed
    skip(length)
    return storage[start..<start + length]
  }
}

extension Data {
  /// Whether there is nothing but JSON's white space.
  package var isBlank: Bool {
    withUnsafeBytes { (bytes: UnsafeRawBufferPointer) in bytes.allSatisfy(\.isStreamSpace) }
  }
}

extension UInt8 {
  var isStreamSpace: Bool { self == 0x20 || self == 0x0A || self == 0x0D || self == 0x09 }
}
