import Foundation

/// The conversation with the compiler.
///
/// Each message is its length, as 8 little-endian bytes, and then that much JSON.
struct CompilerConnection {
  /// The compiler closed the connection in the middle of a message.
  struct TruncatedMessage: Error {}

  let input: FileHandle
  let output: FileHandle

  /// Answers requests until the compiler sends an empty message or closes the connection.
  func serve() throws {
    while let message: Data = try receive() {
      let request: CompilerRequest = try JSONDecoder().decode(CompilerRequest.self, from: message)
      try send(JSONEncoder().encode(PluginReply(answering: request)))
    }
  }

  private func receive() throws -> Data? {
    let header: Data = try read(upTo: 8)
    if header.isEmpty { return nil }
    guard header.count == 8 else { throw TruncatedMessage() }
    let length = Int(clamping: header.reversed().reduce(UInt64(0)) { $0 << 8 | UInt64($1) })
    if length == 0 { return nil }
    let message: Data = try read(upTo: length)
    guard message.count == length else { throw TruncatedMessage() }
    return message
  }

  private func read(upTo count: Int) throws -> Data {
    var bytes = Data()
    while bytes.count < count,
      let chunk: Data = try input.read(upToCount: min(count - bytes.count, 1 << 16)), !chunk.isEmpty
    {
      bytes.append(chunk)
    }
    return bytes
  }

  private func send(_ message: Data) throws {
    let header: [UInt8] = (0..<8).map { UInt8(truncatingIfNeeded: message.count >> (8 * $0)) }
    try output.write(contentsOf: Data(header) + message)
  }
}
