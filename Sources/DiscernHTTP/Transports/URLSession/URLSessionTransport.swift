import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// The default transport on Apple platforms. Prefer `CurlTransport` on Linux, where some faults of
/// a server make URLSession end the process.
public final class URLSessionTransport: HTTPTransport {
  private let session: URLSession
  private let delegate: SessionDelegate = SessionDelegate()
  private let ownsSession: Bool

  /// Runs on a session of its own that keeps no cache, cookies or credentials.
  public convenience init() {
    let configuration: URLSessionConfiguration = .ephemeral
    configuration.urlCache = nil
    configuration.urlCredentialStorage = nil
    configuration.httpCookieStorage = nil
    configuration.httpShouldSetCookies = false
    configuration.httpMaximumConnectionsPerHost = 1024  // Open streams must not block requests.
    self.init(configuration: configuration)
  }

  /// Runs on a session of its own with the given configuration. On Linux its cache is not used.
  public init(configuration: URLSessionConfiguration) {
    let own: URLSessionConfiguration =
      configuration.copy() as? URLSessionConfiguration ?? configuration
    #if canImport(FoundationNetworking)
      own.urlCache = nil  // With a cache, a cancellation that races the response traps.
    #endif
    let queue = OperationQueue()
    queue.maxConcurrentOperationCount = 1
    session = URLSession(configuration: own, delegate: delegate, delegateQueue: queue)
    ownsSession = true
  }

  #if !canImport(FoundationNetworking)
    /// Runs on your session, whose delegate still answers authentication challenges.
    public init(session: URLSession) {
      self.session = session
      ownsSession = false
    }
  #endif

  deinit {
    if ownsSession { session.finishTasksAndInvalidate() }
  }

  /// True. A multipart body is put together in a temporary file first, and on Linux every body in memory.
  public var readsStreamedBodies: Bool { true }

  /// Sends a request, and returns as soon as the response's headers have arrived.
  public func send(_ request: TransportRequest) async throws -> TransportResponse {
    try Task.checkCancellation()
    try request.validate()
    // A background session would raise an exception for a task's own delegate.
    guard ownsSession || session.configuration.identifier == nil else {
      throw URLError(
        .unsupportedURL, "a background session cannot run this request", at: request.url)
    }
    guard request.method != "GET" || request.bodyLength == 0 else {
      throw URLError(
        .badURL, "URLSession cannot send a GET request that has a body", at: request.url)
    }
    let transfer = try await SessionTransfer(request)
    // Tasks are started and cancelled only on the delegate queue: on Linux, anything else races
    // the callbacks and can hang all networking in the process.
    session.delegateQueue.addOperation { [self] in
      let bridged: URLRequest = URLRequest(request).withoutSniffing
      let task: URLSessionDataTask =
        transfer.body?.task(for: bridged, in: session)
        ?? session.dataTask(with: bridged)
      if !ownsSession { task.delegate = delegate }
      delegate.start(task, for: transfer)
    }
    return try await transfer.channel.response(
      resume: { [self] in session.delegateQueue.addOperation { transfer.resume() } },
      cancel: { [self] in session.delegateQueue.addOperation { transfer.cancel() } })
  }
}
