import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// One request that URLSession is running.
final class SessionTransfer: Sendable {
  private struct State {
    var task: URLSessionDataTask?
    var isSuspended: Bool = false
    var isCancelled: Bool = false
  }

  /// How far the reader may fall behind. On Linux a task cannot be slowed: if it is suspended and
  /// resumed, it sends its request again. Elsewhere `suspend()` is only advice.
  #if canImport(FoundationNetworking)
    private static let mostUnreadMegabytes: Int = 256
  #else
    private static let mostUnreadMegabytes: Int = 64
  #endif

  let request: TransportRequest
  let channel: ResponseChannel
  let body: SessionBody?
  private let state: Locked<State> = Locked(State())

  init(_ request: TransportRequest) async throws {
    self.request = request
    channel = ResponseChannel(for: request)
    if let streamed: StreamedBody = request.streamedBody {
      body = try await SessionBody(streamed, of: request)
    } else {
      body = nil
    }
  }

  var isCancelled: Bool { state.withValue { $0.isCancelled } }

  func start(_ task: URLSessionDataTask) {
    state.withValue { state in
      state.task = task
      if state.isCancelled { task.cancel() } else { task.resume() }
    }
  }

  func noteUpload(sentBytes: Int64) {
    request.noteUpload(sentBytes: sentBytes)
    // Many files were copied into one body, and were whole then.
    guard let body: StreamedBody = request.streamedBody, body.hasFewFiles else { return }
    do { try body.checkIsUnchanged() } catch { fail(with: error) }
  }

  private func fail(with error: any Error) {
    channel.finish(throwing: error)
    cancel()
  }

  func receive(_ data: Data) {
    request.noteActivity()
    data.withUnsafeBytes(channel.receive)
    guard channel.unreadCount <= max(Self.mostUnreadMegabytes << 20, request.readAhead) else {
      let cause =
        "the reader is more than \(Self.mostUnreadMegabytes) MB behind, and URLSession does not wait"
      return fail(with: URLError(.dataLengthExceedsMaximum, cause, at: request.url))
    }
    #if !canImport(FoundationNetworking)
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
    if case .joined(let file) = body { file.remove() }
    // The session's own error for a file that has shrunk does not say so.
    if error != nil,
      case .failure(let cause) = Result(catching: { try request.streamedBody?.checkIsUnchanged() })
    {
      channel.finish(throwing: cause)
    }
    if error == nil, let response: URLResponse = task.response { channel.receiveHead(of: response) }
    // On Linux, a body that is cut short has no code of its own.
    if (error as? URLError)?.code == .unknown,
      task.countOfBytesReceived < task.response?.expectedContentLength ?? 0
    {
      channel.finish(
        throwing: URLError(.networkConnectionLost, "the body was cut short", at: request.url))
    }
    channel.finish(throwing: error.map { URLError.redacting($0, at: request.url) })
  }
}
