import Foundation

/// One client's connection to a `TestServer`. Writing throws once the client has gone.
///
/// `unread` is touched only by the connection's own thread, and the descriptor stays valid until
/// `deinit`, so other threads may call `close()`.
public final class ServerConnection: @unchecked Sendable {
  private let descriptor: Int32
  private var unread: Data = Data()

  init(descriptor: Int32) { self.descriptor = descriptor }

  deinit { Sockets.release(descriptor) }

  /// Sends a whole response with a `Content-Length`. Its type is JSON unless `headers` names one.
  public func respond(status: Int = 200, headers: [String: String] = [:], body: Data) throws {
    try send(head(status, headers, framing: "Content-Length: \(body.count)") + body)
  }

  /// Sends a whole response whose body is text.
  public func respond(status: Int = 200, headers: [String: String] = [:], body: String = "") throws
  {
    try respond(status: status, headers: headers, body: Data(body.utf8))
  }

  /// Sends the head of a chunked response. `sendChunk` and `endChunks` send the rest.
  public func beginChunks(status: Int = 200, headers: [String: String] = [:]) throws {
    try send(head(status, headers, framing: "Transfer-Encoding: chunked"))
  }

  /// Sends one chunk, unless it is empty.
  public func sendChunk(_ bytes: Data) throws {
    guard !bytes.isEmpty else { return }
    try send(Data("\(String(bytes.count, radix: 16))\r\n".utf8) + bytes + Data("\r\n".utf8))
  }

  /// Sends one chunk of text.
  public func sendChunk(_ text: String) throws { try sendChunk(Data(text.utf8)) }

  /// Ends a chunked response.
  public func endChunks() throws { try send("0\r\n\r\n") }

  /// Sends text as it is.
  public func send(_ text: String) throws { try send(Data(text.utf8)) }

  /// Sends bytes as they are, and blocks while the client does not read.
  public func send(_ bytes: Data) throws { try Sockets.write(bytes, to: descriptor) }

  /// Sends nothing for a while.
  public func pause(seconds: Double) { Thread.sleep(forTimeInterval: seconds) }

  /// Sends nothing until the client hangs up or the server stops.
  public func stall() throws {
    while try receive() { unread.removeAll() }
  }

  /// Cuts the connection.
  public func close() { _ = shutdown(descriptor, Int32(SHUT_RDWR)) }

  /// The next request, or nil when the client has hung up.
  func readRequest(keepingBody: Bool, upTo limit: Int) throws -> ServerRequest? {
    let blankLine = Data("\r\n\r\n".utf8)
    var end: Range<Data.Index>? = unread.range(of: blankLine)
    while end == nil, try receive() { end = unread.range(of: blankLine) }
    guard let end,
      var request = ServerRequest(
        head: String(decoding: unread[..<end.lowerBound], as: UTF8.self))
    else { return nil }
    unread = Data(unread[end.upperBound...])
    let length: Int = min(limit, request.headers["content-length"].flatMap { Int($0) } ?? 0)
    while request.bodyLength < length {
      guard try !unread.isEmpty || receive() else { return nil }
      let piece: Data = unread.prefix(length - request.bodyLength)
      if keepingBody { request.body.append(piece) }
      request.bodyLength += piece.count
      unread = Data(unread.dropFirst(piece.count))
    }
    return request
  }

  private func receive() throws -> Bool {
    let bytes: Data = try Sockets.read(from: descriptor)
    unread.append(bytes)
    return !bytes.isEmpty
  }

  private func head(_ status: Int, _ headers: [String: String], framing: String) -> Data {
    var lines: [String] = ["HTTP/1.1 \(status) Status", framing]
    if !headers.keys.contains(where: { $0.lowercased() == "content-type" }) {
      lines.append("Content-Type: application/json")
    }
    lines += headers.map { "\($0.key): \($0.value)" }
    return Data((lines.joined(separator: "\r\n") + "\r\n\r\n").utf8)
  }
}
