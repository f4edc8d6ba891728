import Foundation

/// The way of a request, from the outside in: error mapping, deadline, retries, redirects,
/// interceptors, time-out, transport.
extension APIClient {
  static let json: String = "application/json"
  static let streams: String = "text/event-stream, application/x-ndjson, application/json"

  func prepare<Value>(_ request: APIRequest<Value>, accepting mediaTypes: String?) async throws
    -> Hop
  {
    let context = BodyContext(encoder: encoder, arrayStyle: request.arrayStyle)
    let url: URL = try await request.path.url(
      base: baseURL, query: request.query, parameters: request.parameters?(context) ?? "")
    var wire = TransportRequest(
      method: request.method.uppercased(), url: url, headers: request.headers)
    switch try await request.body?.encode(context) {
    case .bytes(let data): wire.body = data
    case .streamed(let body): wire.streamedBody = body
    case nil: break
    }
    wire.isIdempotent = request.isIdempotent ?? wire.isIdempotent
    (wire.onUploadProgress, wire.call) = (request.onUploadProgress, Call())
    // Without its boundary, no server could read the parts.
    if wire.headers["Content-Type"]?.lowercased() == "multipart/form-data",
      request.body?.contentType?.hasPrefix("multipart/") == true
    {
      wire.headers["Content-Type"] = nil
    }
    let isTrusted: Bool = baseURL?.hasSameOrigin(as: url) ?? true
    let defaults: [(name: String, value: String?)] = [
      ("Accept", mediaTypes), ("Content-Type", request.body?.contentType),
    ]
    for (name, value) in defaults where wire.headers[name] == nil {
      // A client's `Content-Type` names its kind of JSON, and says nothing about a form or a file.
      let yields: Bool = isTrusted && (name == "Accept" || value == Self.json)
      if !yields || headers[name] == nil { wire.headers[name] = value }
    }
    return Hop(
      request: wire, isTrusted: isTrusted, onProgress: request.onProgress, timeout: request.timeout,
      acceptedStatuses: request.acceptedStatuses, maxReconnections: request.maxReconnections)
  }

  /// Opens a response and lets `read` take its body. A fault in either is retried as the policy allows.
  ///
  /// The deadline covers it all. If the body is streamed, it covers each wait for the headers.
  func exchange<Result: Sendable>(
    _ first: Hop, reading read: @escaping @Sendable (OpenResponse) async throws -> Result
  ) async throws -> Result {
    let limit: TimeLimit = deadlineLimit(for: first)
    do {
      guard first.request.isStreamed else {
        return try await limit.run {
          try await retry.run(for: first.request, within: limit) { try await read(attempt(first)) }
        }
      }
      return try await retry.run(for: first.request, within: limit) {
        let response: OpenResponse = try await limit.run(restarting: false) {
          try await attempt(first)
        }
        defer { limit.restart() }
        return try await read(response)
      }
    } catch {
      throw mapped(error)
    }
  }

  func fetch<Value>(_ request: APIRequest<Value>) async throws -> RawResponse {
    try await fetch(prepare(request, accepting: RawBody.stands(for: Value.self) ? nil : Self.json))
  }

  func fetch(_ hop: Hop) async throws -> RawResponse {
    var first: Hop = hop
    first.request.readAhead = max(maxResponseBytes, 0)
    return try await exchange(first) { try await $0.collected() }
  }

  /// One attempt: follows redirects up to a response that is no error, whose body is still unread.
  func attempt(_ first: Hop) async throws -> OpenResponse {
    var hop: Hop = first
    var redirects = 0
    while true {
      let (response, limit): (TransportResponse, TimeLimit) = try await transmit(hop)
      guard maxRedirects > 0, let next: Hop = try hop.redirected(by: response) else {
        let body = ResponseBody(response, to: hop, timeLimit: limit)
        try await checkStatus(of: body, first: first)
        return OpenResponse(body, to: first, from: self)
      }
      guard redirects < maxRedirects else {
        let cause = "there are more than \(maxRedirects) redirects"
        throw URLError(.httpTooManyRedirects, cause, at: first.request.url)
      }
      redirects += 1
      hop = next
    }
  }

  func deadlineLimit(for hop: Hop) -> TimeLimit {
    TimeLimit(deadline) { [deadline] in
      URLError(.timedOut, "the request passed its deadline of \(deadline)", at: hop.request.url)
    }
  }

  /// What `mapError` makes of an error. If it cannot, the status says more than its failure would.
  func mapped(_ error: any Error) -> any Error {
    guard let failure = error as? HTTPStatusError, let mapError else { return error }
    return (try? mapError(failure)) ?? failure
  }

  private func checkStatus(of body: ResponseBody, first: Hop) async throws {
    guard !body.isAccepted else { return }
    let (data, fault): (Data, (any Error)?) = await body.collect(limit: maxResponseBytes)
    let last: TransportRequest = body.hop.request
    throw HTTPStatusError(
      status: body.status, headers: body.headers, body: data, isBodyComplete: fault == nil,
      request: "\(last.method) \(last.url.redacted)",
      refusedCall: last.method == first.request.method ? first.request.call : nil, decoder: decoder)
  }

  /// Sends one hop, and returns its response with the time limit that also guards its body.
  private func transmit(_ hop: Hop) async throws -> (TransportResponse, TimeLimit) {
    let (url, timeout): (URL, Duration) = (hop.request.url, hop.timeout ?? timeout)
    let limit = TimeLimit(timeout) {
      URLError(.timedOut, "nothing arrived for \(timeout)", at: url)
    }
    guard !LocalTransport.handles(url) else {
      return (try await LocalTransport().send(hop.request), limit)
    }
    var chain: any HTTPTransport = GuardedTransport(base: transport, limit: limit)
    var request: TransportRequest = hop.request
    if hop.isTrusted {
      if request.headers["Authorization"] == nil {
        request.clientsAuthorization = headers["Authorization"]
      }
      request.headers = headers.overridden(by: request.headers)
      for interceptor in interceptors.reversed() {
        chain = InterceptedTransport(
          interceptor: interceptor, next: chain, limit: maxResponseBytes, timeLimit: limit)
      }
    }
    return (try await chain.send(request), limit)
  }
}

/// Checks a request after the last interceptor, and sends it under the time-out.
private struct GuardedTransport: HTTPTransport {
  let base: any HTTPTransport
  let limit: TimeLimit

  var readsStreamedBodies: Bool { true }

  func send(_ request: TransportRequest) async throws -> TransportResponse {
    var wire: TransportRequest = request
    // Only the transport knows how the body is framed.
    wire.headers = request.headers.keeping { $0 != "content-length" && $0 != "transfer-encoding" }
    wire.onActivity = { limit.restart() }
    try wire.validate()
    if !base.readsStreamedBodies, let streamed: StreamedBody = wire.streamedBody {
      wire.body = try await streamed.loaded()
    }
    return try await limit.run { [wire] in try await base.send(wire).rewound }
  }
}
