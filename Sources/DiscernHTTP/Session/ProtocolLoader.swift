#if canImport(FoundationNetworking)
  import Foundation
  import FoundationNetworking

  /// Runs a user's `URLProtocol` for one request. A session would trap if the protocol redirected,
  /// or answered after a cancellation.
  final class ProtocolLoader: NSObject, URLProtocolClient, Sendable {
    private let url: URL
    private let channel: ResponseChannel
    /// Starts and stops the protocol, which may block.
    private let queue: DispatchQueue = DispatchQueue(label: "Discern.ProtocolLoader")
    private let running: Locked<URLProtocol?> = Locked(nil)

    init(_ request: TransportRequest) {
      url = request.url
      channel = ResponseChannel(for: request)
    }

    func load(_ request: URLRequest, with handler: URLProtocol.Type) async throws
      -> TransportResponse
    {
      queue.async {
        let instance: URLProtocol = handler.init(
          request: request, cachedResponse: nil, client: self)
        self.running.withValue { $0 = instance }
        instance.startLoading()
      }
      return try await channel.response(cancel: { self.stop() })
    }

    func urlProtocol(
      _ sender: URLProtocol, didReceive response: URLResponse,
      cacheStoragePolicy policy: URLCache.StoragePolicy
    ) {
      channel.receiveHead(of: response)
    }

    func urlProtocol(_ sender: URLProtocol, didLoad data: Data) {
      data.withUnsafeBytes(channel.receive)
    }

    func urlProtocolDidFinishLoading(_ sender: URLProtocol) {
      channel.receiveHead(status: 200, headers: [:])  // For a mock that sends only data.
      finish(nil)
    }

    func urlProtocol(_ sender: URLProtocol, didFailWithError error: any Error) {
      finish(URLError.redacting(error, at: url))
    }

    func urlProtocol(
      _ sender: URLProtocol, wasRedirectedTo request: URLRequest, redirectResponse: URLResponse
    ) {
      let status: Int = (redirectResponse as? HTTPURLResponse)?.statusCode ?? 302
      channel.receiveHead(status: status, headers: ["Location": request.url?.absoluteString ?? ""])
      finish(nil)
    }

    func urlProtocol(_ sender: URLProtocol, cachedResponseIsValid cached: CachedURLResponse) {
      channel.receiveHead(of: cached.response)
      cached.data.withUnsafeBytes(channel.receive)
      finish(nil)
    }

    func urlProtocol(_ sender: URLProtocol, didReceive challenge: URLAuthenticationChallenge) {
      finish(URLError(.userAuthenticationRequired, "the protocol asks for credentials", at: url))
    }

    func urlProtocol(_ sender: URLProtocol, didCancel challenge: URLAuthenticationChallenge) {
      finish(URLError(.userCancelledAuthentication, "the protocol gave up a challenge", at: url))
    }

    private func finish(_ error: (any Error)?) {
      channel.finish(throwing: error)
      stop()
    }

    /// Letting go of the protocol also ends its hold on this client.
    private func stop() {
      queue.async { self.running.withValue { $0.take() }?.stopLoading() }
    }
  }
#endif
