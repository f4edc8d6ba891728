import Foundation

/// Ends an operation with `URLError.timedOut` when too much time passes after the last `restart()`.
///
/// The operation runs in a task of its own, so that a time-out or a cancellation returns at once,
/// even when a transport or an interceptor is slow to notice.
final class TimeLimit: Sendable {
  private let duration: Duration
  private let makeError: @Sendable () -> URLError
  private let start: Locked<DispatchTime> = Locked(.now())

  init(_ duration: Duration, error: @escaping @Sendable () -> URLError) {
    self.duration = duration
    makeError = error
  }

  /// The time that is left. It is negative once the limit has passed.
  var remaining: Duration {
    let started: UInt64 = start.withValue { $0.uptimeNanoseconds }
    return duration.clamped - .nanoseconds(DispatchTime.now().uptimeNanoseconds - started)
  }

  func restart() { start.withValue { $0 = .now() } }

  func run<Value: Sendable>(
    restarting: Bool = true, _ operation: @escaping @Sendable () async throws -> Value
  ) async throws -> Value {
    try Task.checkCancellation()
    if restarting { restart() }
    let promise: Promise<Value> = Promise()
    let timer: any DispatchSourceTimer = startTimer { promise.resolve(.failure($0)) }
    let task: Task<Void, Never> = Task {
      do {
        promise.resolve(.success(try await operation()))
      } catch {
        promise.resolve(.failure(error))
      }
    }
    defer {
      timer.cancel()
      task.cancel()
    }
    return try await promise.value()
  }

  /// A dispatch timer, because a cancelled `Task.sleep` holds memory until its time is up.
  private func startTimer(expire: @escaping @Sendable (URLError) -> Void)
    -> any DispatchSourceTimer
  {
    let timer: any DispatchSourceTimer = DispatchSource.makeTimerSource(queue: .global())
    // Cancelling the timer releases this handler, and with it the handler's hold on the timer.
    timer.setEventHandler {
      let remaining: Duration = self.remaining
      if remaining > .zero {
        timer.schedule(deadline: .now() + remaining.inSeconds)
      } else {
        expire(self.makeError())
      }
    }
    timer.schedule(deadline: .now() + remaining.inSeconds)
    timer.activate()
    return timer
  }
}

extension Duration {
  /// Longer than any wait that is meant to end, and short enough for every timer.
  static let practicallyForever: Duration = .seconds(20 * 24 * 3600)

  /// Takes any interval, even an infinite one or NaN.
  init(clampingSeconds seconds: Double) {
    let isBounded: Bool = seconds < Duration.practicallyForever.inSeconds
    self = isBounded ? .seconds(Swift.max(seconds, 0)) : .practicallyForever
  }

  var clamped: Duration { Swift.min(Swift.max(self, .zero), .practicallyForever) }

  var inSeconds: Double { clamped / .seconds(1) }
}
