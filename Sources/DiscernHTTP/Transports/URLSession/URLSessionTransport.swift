import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// The default transport on Apple platforms, which runs requests on a `URLSession`.
///
///     let client = APIClient(baseURL: base, transport: URLSessionTransport(configuration: .default))
///
/// URLSession cannot send a GET that has a body, so such a request throws.
///
/// On Apple platforms, the transport turns off content sniffing, which would delay a stream's first
/// events. It fails if the session keeps receiving while the reader is 64 MB behind. That code has
/// only been type-checked.
///
/// On Linux, prefer `CurlTransport`, because URLSession has these faults there:
///
/// - It ends the process if a connection is cut in the headers, or if a response has trailers.
/// - It fails a request whose response has a header in Latin-1.
/// - It sends a POST twice if the server drops a reused connection, the second time without its
///   body.
/// - With libcurl 8.22 and later, it fails a POST just after the server has closed a connection.
/// - It may report a lost connection instead of the status when a server refuses an upload early.
/// - It cannot pause, so the transport fails when the reader is 256 MB behind.
/// - It ends the process if an upload from a file is cancelled, so files are loaded into memory.
/// - Rarely, it leaves a connection open when several streams are dropped at once on a busy
///   machine.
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

  /// True. A multipart body is first copied into a temporary file, and on Linux every body into
  /// memory.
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
      let bridged: URLRequest = URLRequest(hidingSessionHeaders(in: request)).withoutSniffing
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

  /// A session adds its `httpAdditionalHeaders` to every request that lacks them, so those that may
  /// hold a secret are sent empty to another origin.
  private func hidingSessionHeaders(in request: TransportRequest) -> TransportRequest {
    guard request.hasLeftOrigin else { return request }
    var hidden: TransportRequest = request
    for (name, _) in HTTPHeaders(
      foundationFields: session.configuration.httpAdditionalHeaders ?? [:])
    where !PreparedRequest.portableHeaders.contains(name.lowercased()) {
      hidden.headers[name] = ""
    }
    return hidden
  }
}
