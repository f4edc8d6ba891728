#if os(Linux)
  import Foundation

  /// The default transport on Linux: the system's libcurl, loaded at run time.
  ///
  ///     let transport = CurlTransport(trustedCertificates: URL(fileURLWithPath: "ca.pem"))
  ///     let client = APIClient(baseURL: base, transport: transport)
  ///
  /// It verifies TLS, speaks HTTP/1.1 and HTTP/2, reuses connections, stops reading while the
  /// reader is behind, and honours `http_proxy`, `https_proxy`, `all_proxy` and `no_proxy`.
  /// All instances share one thread and one pool of connections.
  ///
  /// A connection carries one request at a time, also with HTTP/2, because libcurl 7.88 loses
  /// requests on a shared connection that the server retires. Streams, downloads and `open` use
  /// HTTP/1.1, where a slow reader holds back the server. Idle connections stay open for a minute,
  /// or for five seconds after a burst of more than 32 requests. A response may have 256 KiB of
  /// headers.
  ///
  /// Over HTTPS, a body of more than 1 MiB is announced with `Expect: 100-continue`, so that a 401
  /// or a 413 comes before the upload. If a server lets the upload start, and then refuses it and
  /// hangs up, the error may be a lost connection.
  public struct CurlTransport: HTTPTransport {
    private let loop: CurlLoop
    private let trustedCertificates: URL?

    /// Fails if `libcurl.so.4` is missing, or older than 7.68.
    ///
    /// - Parameter trustedCertificates: A PEM file of the certificates to trust in place of the
    ///   system's.
    public init?(trustedCertificates: URL? = nil) {
      guard let loop: CurlLoop = CurlLoop.shared else { return nil }
      self.loop = loop
      self.trustedCertificates = trustedCertificates
    }

    /// True, since libcurl reads a body's files while it sends them.
    public var readsStreamedBodies: Bool { true }

    /// Sends a request, and returns as soon as the response's headers have arrived.
    public func send(_ request: TransportRequest) async throws -> TransportResponse {
      try Task.checkCancellation()
      try request.validate()
      let channel = ResponseChannel(for: request)
      let transfer = try CurlTransfer(
        request, trusting: trustedCertificates, curl: loop.curl, channel: channel)
      let id: Int = loop.start(transfer)
      var response: TransportResponse = try await channel.response(
        resume: { [loop] in loop.resume(id) }, cancel: { [loop] in loop.cancel(id) })
      if request.verifiesCompression, response.headers.isCompressed {
        let inflater = try Inflater(response, to: request)
        response.nextChunk = { try await inflater.next() }
        (response.headers["Content-Encoding"], response.headers["Content-Length"]) = (nil, nil)
      }
      return response
    }
  }
#endif
