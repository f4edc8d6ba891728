#if os(Linux)
  import Foundation

  /// One request that libcurl is running. It takes libcurl's callbacks, and feeds a
  /// `ResponseChannel`.
  ///
  /// After `init`, only the loop's thread touches it. The callbacks get an unretained pointer to it,
  /// which is valid because libcurl calls them only while the loop holds the transfer.
  final class CurlTransfer: @unchecked Sendable {
    let handle: CurlHandle
    /// The sockets of the pool that runs the transfer.
    fileprivate var sockets: SocketDirectory?
    private let request: TransportRequest
    private let curl: CurlLibrary
    private let channel: ResponseChannel
    private var head: ResponseHeadParser = ResponseHeadParser()
    private var timesSent: Int = 0
    private var bytesMoved: (received: Int64, sent: Int64) = (0, 0)
    fileprivate var reader: StreamedBody.Reader?
    /// Whether the request was held back from a connection that the server has closed.
    private var isHeldBack: Bool = false
    private var wasExpectRefused: Bool = false
    /// Why a callback stopped the transfer.
    private var fault: (any Error)?

    init(
      _ request: TransportRequest, trusting certificates: URL?, curl: CurlLibrary,
      channel: ResponseChannel
    ) throws {
      handle = try CurlHandle(request, trusting: certificates, curl: curl)
      self.request = request
      self.curl = curl
      self.channel = channel
      try installCallbacks()
    }

    /// Connections outlive the transfer that opens them, but not the pool, which keeps `sockets` alive.
    func join(_ sockets: SocketDirectory) {
      self.sockets = sockets
      let close: @convention(c) (UnsafeRawPointer, Int32) -> Int32 = { context, socket in
        Unmanaged<SocketDirectory>.fromOpaque(context).takeUnretainedValue().close(socket)
      }
      let context = Int(bitPattern: Unmanaged.passUnretained(sockets).toOpaque())
      if handle.setIfKnown(.closeSocketData, context) {
        handle.setIfKnown(.closeSocketFunction, unsafeBitCast(close, to: Int.self))
      }
    }

    func finish(code: Int32) {
      guard code != 0, code != Curl.sendError || !receiveRefusal() else { return channel.finish() }
      let cause = String(cString: curl.describeError(code))
      var kind: URLError.Code = Curl.errorCode(for: code)
      // If it was libcurl's second connection that failed, the server may well have the request.
      if timesSent > 0, kind == .cannotConnectToHost { kind = .networkConnectionLost }
      channel.finish(throwing: fault ?? URLError(kind, cause, at: request.url))
    }

    /// A server may refuse an upload and hang up. If libcurl writes before it reads again, it fails
    /// with the answer unread. This delivers that answer, and returns whether its body is whole.
    private func receiveRefusal() -> Bool {
      guard !head.isComplete, request.url.lowercasedScheme == "http",
        var rest: Data = sockets?.unreadAtClose[Int32(truncatingIfNeeded: handle.localPort)]
      else { return false }
      while !head.isComplete, let end: Data.Index = rest.firstIndex(of: 0x0A) {
        _ = rest[...end].withUnsafeBytes { head.take($0) }
        rest = rest[(end + 1)...]
      }
      // The request was not sent whole, so only a redirect or an error is believable.
      guard head.isComplete, head.status >= 300 else { return false }
      channel.receiveHead(status: head.status, headers: head.headers)
      guard head.headers["Transfer-Encoding"] == nil, !head.headers.isCompressed else {
        return false
      }
      rest.withUnsafeBytes(channel.receive)
      return true
    }

    /// Whether nothing was sent, and the transfer should be added again for a new connection.
    func prepareToStartOver() -> Bool {
      defer { isHeldBack = false }
      return isHeldBack && handle.setIfKnown(.forbidReuse, 0) && handle.setIfKnown(.freshConnect, 1)
    }

    func fail(_ cause: String) {
      channel.finish(throwing: URLError(.unknown, cause, at: request.url))
    }

    private func receiveHeader(_ line: UnsafeRawBufferPointer) -> Int {
      request.noteActivity()
      switch head.take(line) {
      case .needsMore:
        return line.count
      case .complete where head.status == 417 && request.asksBeforeUpload && !wasExpectRefused:
        // libcurl sends the request again without `Expect`.
        (head, timesSent, wasExpectRefused) = (ResponseHeadParser(), 0, true)
        return line.count
      case .complete:
        channel.receiveHead(status: head.status, headers: head.headers)
        return line.count
      case .tooLarge:
        let cause = "the headers are larger than \(ResponseHeadParser.maxBytes) bytes"
        fault = URLError(.dataLengthExceedsMaximum, cause, at: request.url)
        return 0
      }
    }

    /// After a pause, libcurl offers the same bytes again.
    private func receiveBody(_ bytes: UnsafeRawBufferPointer) -> Int {
      guard head.isComplete else {
        fault = URLError(.badServerResponse, "the response has no valid headers", at: request.url)
        return 0
      }
      guard !channel.pauseIfFull() else { return Curl.pauseWriting }
      channel.receive(bytes)
      return bytes.count
    }

    private func sendBody(into buffer: UnsafeMutableRawBufferPointer) -> Int {
      reader = reader ?? request.streamedBody?.makeReader()
      do {
        return try reader?.next(upTo: buffer.count)?.copyBytes(to: buffer) ?? 0
      } catch {
        fault = error
        return Curl.abortReading
      }
    }

    private func noteProgress(received: Int64, sent: Int64) {
      if received != bytesMoved.received { request.noteActivity() }
      if sent != bytesMoved.sent { request.noteUpload(sentBytes: sent) }
      bytesMoved = (received, sent)
    }

    /// libcurl silently sends a request again when a reused connection closes without an answer, which
    /// this forbids. So the request must not be given a connection that is closed already, as it is by
    /// libcurl 7.88 under TLS, and by 8.22 and later within a second of the last use.
    private func maySend(fromPort port: Int32) -> Bool {
      if timesSent == 0, handle.newConnections == 0, sockets?.hasUnreadInput(atPort: port) == true {
        isHeldBack = handle.setIfKnown(.forbidReuse, 1)
        return false
      }
      timesSent += 1
      guard timesSent > 1 else { return true }
      let cause = "the connection was closed without an answer"
      fault = URLError(.networkConnectionLost, cause, at: request.url)
      return false
    }

    private func installCallbacks() throws {
      typealias Pointer = UnsafeRawPointer
      typealias Writer = @convention(c) (Pointer?, Int, Int, Pointer) -> Int
      typealias Progress = @convention(c) (Pointer, Int64, Int64, Int64, Int64) -> Int32
      typealias PreRequest = @convention(c) (Pointer, Pointer?, Pointer?, Int32, Int32) -> Int32

      let header: Writer = { start, size, count, context in
        transfer(at: context).receiveHeader(.init(start: start, count: size * count))
      }
      let body: Writer = { start, size, count, context in
        transfer(at: context).receiveBody(.init(start: start, count: size * count))
      }
      let progress: Progress = { context, _, received, _, sent in
        transfer(at: context).noteProgress(received: received, sent: sent)
        return 0
      }
      let preRequest: PreRequest = { context, _, _, _, port in
        transfer(at: context).maySend(fromPort: port) ? 0 : 1
      }
      let read: @convention(c) (UnsafeMutableRawPointer?, Int, Int, Pointer) -> Int = {
        start, size, count, context in
        transfer(at: context).sendBody(into: .init(start: start, count: size * count))
      }
      // libcurl seeks only to the start, in order to send the body again.
      let seek: @convention(c) (Pointer, Int64, Int32) -> Int32 = { context, offset, _ in
        transfer(at: context).reader = nil
        return offset == 0 ? 0 : 1
      }
      let newSocket: @convention(c) (Pointer, Int32, Int32) -> Int32 = { context, socket, _ in
        transfer(at: context).sockets?.add(socket)
        return 0
      }

      let context = Int(bitPattern: Unmanaged.passUnretained(self).toOpaque())
      for option: Curl.Option in [
        .headerData, .writeData, .progressData, .readData, .seekData, .socketOptionData,
      ] {
        try handle.set(option, context)
      }
      try handle.set(.headerFunction, unsafeBitCast(header, to: Int.self))
      try handle.set(.writeFunction, unsafeBitCast(body, to: Int.self))
      try handle.set(.progressFunction, unsafeBitCast(progress, to: Int.self))
      try handle.set(.readFunction, unsafeBitCast(read, to: Int.self))
      try handle.set(.seekFunction, unsafeBitCast(seek, to: Int.self))
      try handle.set(.socketOptionFunction, unsafeBitCast(newSocket, to: Int.self))
      try handle.set(.noProgress, 0)
      guard !request.isIdempotent else { return }
      if handle.setIfKnown(.preRequestData, context) {
        try handle.set(.preRequestFunction, unsafeBitCast(preRequest, to: Int.self))
      } else {
        try handle.set(.freshConnect, 1)  // Before 7.80, only a new connection is never retried.
      }
    }
  }

  private func transfer(at context: UnsafeRawPointer) -> CurlTransfer {
    Unmanaged<CurlTransfer>.fromOpaque(context).takeUnretainedValue()
  }
#endif
