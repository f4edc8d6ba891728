import Foundation

/// Carries one response from a transport's callbacks to the task that reads it.
///
/// Bytes that arrive while the reader is busy are joined into one chunk, and bytes that arrived
/// before a fault are read before it is thrown.
final class ResponseChannel: Sendable {
  private struct State {
    var unread: Data = Data()
    var outcome: Result<Void, any Error>?
    var reader: Promise<Void>?
    var isPaused: Bool = false
  }

  private let head: Promise<(status: Int, headers: HTTPHeaders)> = Promise()
  private let state: Locked<State> = Locked(State())
  private let url: URL
  private let readAhead: Int

  init(for request: TransportRequest) { (url, readAhead) = (request.url, request.readAhead) }

  // MARK: The producer's side

  func receiveHead(status: Int, headers: HTTPHeaders) { head.resolve(.success((status, headers))) }

  /// Whether the producer should pause. If so, `resume` is called once the reader has caught up.
  func pauseIfFull() -> Bool {
    state.withValue {
      $0.isPaused = $0.unread.count > readAhead
      return $0.isPaused
    }
  }

  var unreadCount: Int { state.withValue { $0.unread.count } }

  func receive(_ bytes: UnsafeRawBufferPointer) {
    update { $0.unread.append(contentsOf: bytes) }
  }

  func finish(throwing error: (any Error)? = nil) {
    update { $0.outcome = error.map { .failure($0) } ?? .success(()) }
    guard head.isPending else { return }
    let cut = "the connection was closed before the response's headers were complete"
    head.resolve(.failure(error ?? URLError(.networkConnectionLost, cut, at: url)))
  }

  private func update(_ change: (inout State) -> Void) {
    let reader: Promise<Void>? = state.withValue {
      if $0.outcome == nil { change(&$0) }
      return $0.reader.take()
    }
    reader?.resolve(.success(()))
  }

  // MARK: The reader's side

  /// Waits for the headers. `cancel` is called if the response is released before it is complete.
  func response(
    resume: @escaping @Sendable () -> Void = {}, cancel: @escaping @Sendable () -> Void
  ) async throws -> TransportResponse {
    let lease: Lease = Lease { [state] in
      let isOpen: Bool = state.withValue { state in
        defer { state = State(outcome: .failure(CancellationError())) }
        return state.outcome == nil
      }
      if isOpen { cancel() }
    }
    let (status, headers): (Int, HTTPHeaders) = try await head.value()
    return TransportResponse(status: status, headers: headers) {
      defer { withExtendedLifetime(lease) {} }
      return try await self.nextChunk(resume: resume)
    }
  }

  private func nextChunk(resume: () -> Void) async throws -> Data? {
    while true {
      let wakeUp: Promise<Void> = Promise()
      let taken: State = state.withValue { state in
        let taken: State = state
        state = State(outcome: taken.outcome, reader: taken.unread.isEmpty ? wakeUp : nil)
        return taken
      }
      if taken.isPaused { resume() }
      if !taken.unread.isEmpty { return taken.unread }
      if try taken.outcome?.get() != nil { return nil }
      try await wakeUp.value()
    }
  }

  private final class Lease: Sendable {
    private let end: @Sendable () -> Void

    init(end: @escaping @Sendable () -> Void) { self.end = end }

    deinit { end() }
  }
}
