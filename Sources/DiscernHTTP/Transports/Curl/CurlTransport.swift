#if os(Linux)
  import Foundation

  /// The default transport on Linux: the system's libcurl, loaded at run time.
  ///
  /// It verifies TLS, speaks HTTP/1.1 and HTTP/2, reuses connections, stops reading while the
  /// reader is behind, and honours `http_proxy`, `https_proxy`, `all_proxy` and `no_proxy`.
  /// All instances share one thread and one pool of connections.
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

    /// True.
    public var readsStreamedBodies: Bool { true }

    /// Sends a request, and returns as soon as the response's headers have arrived.
    public func send(_ request: TransportRequest) async throws -> TransportResponse {
      try Task.checkCancellation()
      try request.validate()
      let channel = ResponseChannel(for: request)
      let transfer = try CurlTransfer(
        request, trusting: trustedCertificates, curl: loop.curl, channel: channel)
      let id: Int = loop.start(transfer)
      return try await channel.response(
        resume: { [loop] in loop.resume(id) }, cancel: { [loop] in loop.cancel(id) })
    }
  }
#endif
