import Foundation

/// Reads the frames of a streamed response, and connects again where that repeats no element:
/// before the first one by the retry policy, and after it by `Last-Event-ID`.
final class ResponseFrameReader: FrameReader {
  /// What the stream starts with.
  enum Source {
    case request(APIRequest<Never>)
    /// A response, and the request that it answers.
    case opened(ResponseBody, PreparedRequest)
  }

  private enum Connection {
    case none
    case open(ResponseBody)
    /// The body has ended, perhaps inside an event.
    case closed(fault: URLError?, mayReopen: Bool)
  }

  private let client: APIClient
  /// Nil once it has been used.
  private var source: Source?
  private let format: StreamFormat?
  /// Nil if the elements are events as they are.
  private let checker: (any FrameChecker)?
  private var first: PreparedRequest?
  /// A request that is not idempotent is never sent again.
  private var maxReconnections: Int = 0
  /// False once the caller has seen a response's headers, which another response would not match.
  private var mayRetry: Bool = true
  private var connection: Connection = .none
  @exclusivity(unchecked) private var framer: StreamFramer = StreamFramer()
  private var replays: ReplayFilter = ReplayFilter()
  private var isEventStream: Bool = false
  private var requestedDelay: Duration?
  @exclusivity(unchecked) private var delivered: Int = 0
  /// The connections since the last new element.
  @exclusivity(unchecked) private var connectionsSinceElement: Int = 0

  init(client: APIClient, source: Source, format: StreamFormat?, checker: (any FrameChecker)? = nil)
  {
    self.checker = checker
    self.client = client
    self.source = source
    self.format = format
  }

  func nextFrame(of events: EventFilter, scanLimits: JSONLimits?, into frame: inout StreamFrame)
    throws -> Bool
  {
    (framer.eventFilter, framer.scanLimits) = (events, scanLimits)
    framer.passesErrorEvents = checker != nil
    do {
      while try framer.next(into: &frame) {
        if frame.mayBeError, let json: JSONValue = checker?.error(in: frame) {
          throw ReportedError(json: json, answering: first)
        }
        guard try maxReconnections <= 0 || replays.isNew(frame, at: url) else { continue }
        delivered += 1
        connectionsSinceElement = 0
        frame.number = delivered
        return true
      }
    } catch let error as FramingError where error.kind == .tooLarge {
      throw URLError(.dataLengthExceedsMaximum, "element \(delivered + 1): \(error)", at: url)
    } catch let error as FramingError where framer.format == .serverSentEvents {
      guard error.kind == .truncated else { throw error }
      let fault = URLError(.networkConnectionLost, error.description, at: url)
      connection = .closed(fault: fault, mayReopen: true)
    }
    return false
  }

  nonisolated(nonsending) func readMore() async throws -> Bool {
    guard !framer.isDone else { return false }
    do {
      switch connection {
      case .none:
        return try await connect()
      case .open(let body):
        if let chunk: Data = try await body.next() {
          framer.push(chunk)
        } else {
          framer.finish()
          connection = .closed(fault: nil, mayReopen: body.status != 204 && url?.isHTTP == true)
        }
      case .closed(let fault?, _):
        throw fault
      case .closed(nil, let mayReopen):
        guard mayReopen, framer.lastEventID != nil, let delay: Duration = resumptionDelay() else {
          return false
        }
        try await disconnect(for: delay)
      }
    } catch {
      guard let delay: Duration = retryDelay(after: error) ?? resumptionDelay(after: error) else {
        throw client.mapped(error)
      }
      try await disconnect(for: delay)
    }
    return true
  }

  var credentials: KnownCredentials { first?.credentials ?? KnownCredentials() }

  private var url: URL? { first?.request.url }

  /// Returns false for a response that has no elements, though it is no error.
  private nonisolated(nonsending) func connect() async throws -> Bool {
    var opened: ResponseBody?
    switch source.take() {
    case .request(let request):
      begin(with: try await client.prepare(request, accepting: APIClient.streams).streamed)
    case .opened(let body, let prepared):
      try body.claim()
      begin(with: prepared)
      (opened, mayRetry) = (body, false)
    case nil: break
    }
    guard var prepared: PreparedRequest = first else { return false }
    prepared.request.streamFormat = format
    let resumedID: String? = maxReconnections > 0 ? framer.lastEventID : nil
    if let id: String = resumedID { prepared.request.headers["Last-Event-ID"] = id }
    replays.reconnect(after: resumedID)
    connectionsSinceElement += 1
    let body: ResponseBody
    if let opened {
      body = opened
    } else {
      body = try await client.deadlineLimit(for: prepared).run { [client, prepared] in
        try await client.attempt(prepared).body
      }
    }
    guard body.isSuccess else { return false }
    framer = StreamFramer(
      format: format, declared: body.declaredFormat, maxElementBytes: client.maxResponseBytes,
      lastEventID: prepared.request.headers["Last-Event-ID"])
    framer.requiresClosedEvents = prepared.request.url.isHTTP
    if (format ?? body.declaredFormat) == .serverSentEvents { isEventStream = true }
    connection = .open(body)
    return true
  }

  private func begin(with prepared: PreparedRequest) {
    first = prepared
    maxReconnections = prepared.request.isIdempotent ? prepared.maxReconnections : 0
    framer = StreamFramer(lastEventID: prepared.request.headers["Last-Event-ID"])
  }

  private nonisolated(nonsending) func disconnect(for delay: Duration) async throws {
    connection = .none
    try await client.retry.clock.sleep(for: delay)
  }

  private func retryDelay(after error: any Error) -> Duration? {
    guard mayRetry, delivered == 0, let request: TransportRequest = first?.request,
      connectionsSinceElement < client.retry.maxAttempts
    else { return nil }
    return client.retry.delay(after: error, attempt: connectionsSinceElement, of: request)
  }

  /// The wait before resuming after a fault or a plain end, or nil if the stream cannot resume.
  private func resumptionDelay(after error: (any Error)? = nil) -> Duration? {
    if let format: StreamFormat = framer.format { isEventStream = format == .serverSentEvents }
    if let asked: Int = framer.reconnectionDelay { requestedDelay = .milliseconds(asked) }
    guard isEventStream, connectionsSinceElement < maxReconnections,
      let request: TransportRequest = first?.request,
      delivered == 0 || framer.lastEventID != nil
    else { return nil }
    let retry: RetryPolicy = client.retry
    let attempt: Int = connectionsSinceElement + 1
    if let error, (error as? URLError)?.code != .timedOut {
      let delay: Duration? = retry.delay(after: error, attempt: attempt, of: request)
      if delay == nil || error is HTTPStatusError { return delay }
    }
    return requestedDelay.map { min($0, retry.maxDelay).clamped } ?? retry.backoff(attempt: attempt)
  }
}
