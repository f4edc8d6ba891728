import Foundation

/// Runs one interceptor. What it reads of a response that it passes on is read again by the client.
struct InterceptedTransport: HTTPTransport {
  let interceptor: any RequestInterceptor
  let next: any HTTPTransport
  /// How many bytes of a body are kept for that.
  let limit: Int
  let timeLimit: TimeLimit

  var readsStreamedBodies: Bool { true }

  func send(_ request: TransportRequest) async throws -> TransportResponse {
    let recorder = Recorder(original: request, next: next, limit: limit, timeLimit: timeLimit)
    defer { recorder.isOn.withValue { $0 = false } }
    var response: TransportResponse = try await interceptor.intercept(request, next: recorder)
    // A body that the interceptor has replaced does not have the length of the server's.
    if response.isBodyInMemory, recorder.hasRead.withValue({ $0 }) {
      response.headers["Content-Length"] = nil
    }
    return response.rewound
  }
}

/// What an interceptor gets as `next`.
private struct Recorder: HTTPTransport {
  let original: TransportRequest
  let next: any HTTPTransport
  let limit: Int
  let timeLimit: TimeLimit
  let isOn: Locked<Bool> = Locked(true)
  let hasRead: Locked<Bool> = Locked(false)

  var readsStreamedBodies: Bool { true }

  func send(_ request: TransportRequest) async throws -> TransportResponse {
    if original.streamedBody != nil, request.streamedBody == nil, request.body == nil,
      request.method == original.method, request.url.path == original.url.path
    {
      let cause = "an interceptor has dropped the file in the body; it must pass `streamedBody` on"
      throw URLError(.requestBodyStreamExhausted, cause, at: request.url)
    }
    var response: TransportResponse = try await next.send(request)
    let source: TransportResponse.ChunkSource = response.nextChunk
    /// Nil once there is too much.
    let recorded: Locked<Data?> = Locked(Data())
    response.nextChunk = { [isOn, hasRead, limit, timeLimit] in
      guard isOn.withValue({ $0 }) else { return try await source() }
      let chunk: Data? = try await timeLimit.run(source)
      hasRead.withValue { $0 = true }
      recorded.withValue {
        $0?.append(chunk ?? Data())
        if $0?.count ?? 0 > limit { $0 = nil }
      }
      return chunk
    }
    response.rewind = { [url = request.url] in
      let isReplayed: Locked<Bool> = Locked(false)
      return {
        let isFirst: Bool = isReplayed.withValue { isReplayed in
          defer { isReplayed = true }
          return !isReplayed
        }
        guard isFirst else { return try await source() }
        guard let start: Data = recorded.withValue({ $0 }) else {
          let cause = "an interceptor has read more of the body than maxResponseBytes"
          throw URLError(.dataLengthExceedsMaximum, cause, at: url)
        }
        return start.isEmpty ? try await source() : start
      }
    }
    return response
  }
}
