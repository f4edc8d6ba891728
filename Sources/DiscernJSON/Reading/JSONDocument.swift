import Foundation

/// Owns the tape of a document that was found valid. It borrows the bytes.
package final class JSONDocument {
  private(set) var tape: Tape
  private var ownedBytes: UnsafeMutablePointer<UInt8>?

  init(_ bytes: ByteView, limits: JSONLimits) throws {
    try JSONDocument.checkSize(bytes.count, limits: limits)
    tape = try TapeScanner.scan(bytes, maxDepth: limits.maxDepth)
  }

  deinit {
    free(tape.words)
    ownedBytes?.deallocate()
  }

  static func checkSize(_ count: Int, limits: JSONLimits) throws {
    guard count > limits.addressableBytes else { return }
    let message: String =
      "the document has \(count) bytes, more than the limit of \(limits.addressableBytes)"
    throw DecodingCause(limit: message).error(at: [])
  }

  var root: JSONNode { JSONNode(tape: tape, position: 0) }

  /// Copies the bytes, so that the document can outlive the call that lent them.
  func takeOwnershipOfBytes() {
    let copy: UnsafeMutablePointer<UInt8> = .allocate(capacity: tape.bytes.count)
    copy.initialize(from: tape.bytes.base, count: tape.bytes.count)
    ownedBytes = copy
    tape.bytes = ByteView(base: copy, count: tape.bytes.count)
  }

  /// Checks `data` and lends its tree to `body`. No node may leave `body`.
  package static func withRoot<Result>(
    of data: Data, limits: JSONLimits = JSONLimits(), _ body: (JSONNode) throws -> Result
  ) throws -> Result {
    try checkSize(data.count, limits: limits)
    return try TextEncoding.withUTF8(of: data) { (bytes: ByteView) in
      let document: JSONDocument = try JSONDocument(bytes, limits: limits)
      return try withExtendedLifetime(document) { try body(document.root) }
    }
  }
}
