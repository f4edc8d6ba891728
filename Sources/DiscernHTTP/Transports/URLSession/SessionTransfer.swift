import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// One request in URLSession's hands.
final class SessionTransfer: Sendable {
  private struct State {
    var task: URLSessionDataTask?
    var isSuspended: Bool = false
    var isCancelled: Bool = false
  }

  let request: TransportRequest
  let channel: ResponseChannel
  private let state: Locked<State> = Locked(State())

  init(_ request: TransportRequest) {
    self.request = request
    channel = ResponseChannel(for: request)
  }

  var isCancelled: Bool { state.withValue { $0.isCancelled } }

  func start(_ task: URLSessionDataTask) {
    state.withValue { state in
      state.task = task
      if state.isCancelled { task.cancel() } else { task.resume() }
    }
  }

  func receive(_ data: Data) {
    request.noteActivity()
    data.withUnsafeBytes(channel.receive)
    #if canImport(FoundationNetworking)
      // Here a task that is suspended and resumed sends its request again, so it cannot be slowed.
      guard channel.unreadCount > max(256 << 20, request.readAhead) else { return }
      let cause = "the reader is more than 256 MB behind, and URLSession cannot wait"
      channel.finish(throwing: URLError(.dataLengthExceedsMaximum, cause, at: request.url))
      cancel()
    #else
      state.withValue { state in
        guard !state.isSuspended, channel.pauseIfFull() else { return }
        state.isSuspended = true
        state.task?.suspend()
      }
    #endif
  }

  func resume() {
    state.withValue { state in
      if state.isSuspended { state.task?.resume() }
      state.isSuspended = false
    }
  }

  func cancel() {
    state.withValue { state in
      state.isCancelled = true
      state.task.take()?.cancel()
    }
  }

  func finish(_ task: URLSessionTask, error: (any Error)?) {
    state.withValue { $0.task = nil }
    if error == nil, let response: URLResponse = task.response { channel.receiveHead(of: response) }
    channel.finish(throwing: error.map { URLError.redacting($0, at: request.url) })
  }
}
