/// One result, handed from any thread to one waiting task. The first to arrive counts.
package final class Promise<Value: Sendable>: Sendable {
  private enum State {
    case empty
    case awaited(CheckedContinuation<Value, any Error>)
    case resolved(Result<Value, any Error>)
    case delivered
  }

  private let state: Locked<State> = Locked(.empty)

  package init() {}

  /// Whether no result has arrived yet.
  package var isPending: Bool {
    state.withValue { state in
      switch state {
      case .empty, .awaited: true
      case .resolved, .delivered: false
      }
    }
  }

  package func resolve(_ result: Result<Value, any Error>) {
    let waiter: CheckedContinuation<Value, any Error>? = state.withValue { state in
      switch state {
      case .empty:
        state = .resolved(result)
      case .awaited(let waiter):
        state = .delivered
        return waiter
      case .resolved, .delivered:
        break
      }
      return nil
    }
    waiter?.resume(with: result)
  }

  /// Waits for the result, or throws `CancellationError` as soon as the task is cancelled.
  /// It may be called once.
  package func value() async throws -> Value {
    try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { (waiter: CheckedContinuation<Value, any Error>) in
        let ready: Result<Value, any Error>? = state.withValue { state in
          guard case .resolved(let result) = state else {
            state = .awaited(waiter)
            return nil
          }
          state = .delivered
          return result
        }
        if let ready { waiter.resume(with: ready) }
      }
    } onCancel: {
      resolve(.failure(CancellationError()))
    }
  }
}
