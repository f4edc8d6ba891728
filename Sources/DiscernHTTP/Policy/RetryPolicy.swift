import Foundation

/// When and how often a client repeats an idempotent request.
///
///     client.retry = RetryPolicy(maxAttempts: 5, initialDelay: .seconds(1))
///
/// A request is repeated after a network fault or one of `statuses`. It is not repeated after a
/// time-out, or when the wait would pass `maxDelay` or the client's deadline.
public struct RetryPolicy: Sendable {
  /// One attempt only.
  public static let never: RetryPolicy = RetryPolicy(maxAttempts: 1)

  /// How often a request is sent at most, the first time included.
  public var maxAttempts: Int
  /// The wait before the second attempt. It doubles with each further one, and a random part of up
  /// to half is taken off.
  public var initialDelay: Duration
  /// The longest wait. If `Retry-After` asks for more, the response's error is thrown at once.
  public var maxDelay: Duration
  /// The statuses that are worth another attempt.
  public var statuses: Set<Int>
  /// The statuses by which the server says that it did not act, so that even a POST is repeated.
  public var refusedStatuses: Set<Int> = []
  /// The clock that waits. Replace it in tests.
  public var clock: any Clock<Duration>

  /// Makes a policy. The defaults are those of a new client.
  public init(
    maxAttempts: Int = 3, initialDelay: Duration = .milliseconds(250),
    maxDelay: Duration = .seconds(60), statuses: Set<Int> = [408, 429, 502, 503, 504],
    clock: any Clock<Duration> = ContinuousClock()
  ) {
    self.maxAttempts = maxAttempts
    self.initialDelay = initialDelay
    self.maxDelay = maxDelay
    self.statuses = statuses
    self.clock = clock
  }

  /// The wait after an attempt (from 1) has failed, or nil if the error is not worth another.
  func delay(after error: any Error, attempt: Int, of request: TransportRequest) -> Duration? {
    if let failure = error as? HTTPStatusError {
      // Where a redirect has turned a POST into a GET, the server has acted on the POST. Nor does
      // the status of another request count, such as one for a token.
      let isRefusal: Bool = refusedStatuses.contains(failure.status)
      guard
        request.isIdempotent
          ? isRefusal || statuses.contains(failure.status)
          : isRefusal && failure.refusedCall != nil && failure.refusedCall === request.call
      else { return nil }
      if let asked: Duration = RetryAfter.delay(in: failure.headers) {
        return asked <= maxDelay ? asked : nil
      }
    } else if !request.isIdempotent || (error as? URLError)?.isNetworkFault != true {
      return nil
    }
    return backoff(attempt: attempt)
  }

  func backoff(attempt: Int) -> Duration {
    let doubled: Duration = initialDelay.clamped * (1 << min(max(attempt - 1, 0), 30))
    return min(doubled, maxDelay).clamped * Double.random(in: 0.5...1)
  }

  /// Runs an operation until it succeeds or may not be repeated, and throws its last error.
  func run<Value>(
    for request: TransportRequest, within deadline: TimeLimit,
    _ operation: () async throws -> Value
  ) async throws -> Value {
    var attempt = 1
    while true {
      do {
        return try await operation()
      } catch {
        guard attempt < maxAttempts,
          let wait: Duration = delay(after: error, attempt: attempt, of: request),
          wait < deadline.remaining
        else { throw error }
        try await clock.sleep(for: wait)
        attempt += 1
      }
    }
  }
}

extension URLError {
  var isNetworkFault: Bool {
    [
      .networkConnectionLost, .cannotConnectToHost, .cannotFindHost, .dnsLookupFailed,
      .notConnectedToInternet,
    ].contains(code)
  }
}
