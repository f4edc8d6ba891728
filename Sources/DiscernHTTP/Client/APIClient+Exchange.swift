import Foundation

/// The way of a request, from the outside in: deadline, retries, redirects, interceptors, time-out,
/// transport.
extension APIClient {
  static let json: String = "application/json"

  /// The raw body of a successful response. It has no size limit.
  package func body<Value>(of request: APIRequest<Value>) async throws -> ResponseBody {
    var first: Hop = try await prepare(request)
    first.request.isStreamed = true
    return try await withRetries(first) { [first] in try await open(first) }
  }

  func fetch<Value>(_ request: APIRequest<Value>) async throws -> RawResponse {
    try await fetch(prepare(request, accepting: Self.json))
  }

  func fetch(_ hop: Hop) async throws -> RawResponse {
    var first: Hop = hop
    first.request.readAhead = max(maxResponseBytes, 0)
    return try await withRetries(first) { [first] in
      let body: ResponseBody = try await open(first)
      let (data, fault): (Data, (any Error)?) = await body.collect(limit: maxResponseBytes)
      if let fault { throw fault }
      return RawResponse(hop: body.hop, status: body.status, headers: body.headers, body: data)
    }
  }

  func prepare<Value>(_ request: APIRequest<Value>, accepting mediaTypes: String? = nil)
    async throws -> Hop
  {
    let url: URL = try request.path.url(base: baseURL, query: request.query)
    var wire = TransportRequest(
      method: request.method.uppercased(), url: url, headers: request.headers,
      body: try await request.body?.encode(encoder))
    wire.isIdempotent = request.isIdempotent ?? wire.isIdempotent
    let isTrusted: Bool = baseURL?.hasSameOrigin(as: url) ?? true
    let defaults: [(name: String, value: String?)] = [
      ("Accept", mediaTypes), ("Content-Type", request.body?.contentType),
    ]
    for (name, value) in defaults where wire.headers[name] == nil {
      // A client's `Content-Type` names its kind of JSON, and says nothing about a form or a file.
      let yields: Bool = isTrusted && (name == "Accept" || value == Self.json)
      if !yields || headers[name] == nil { wire.headers[name] = value }
    }
    return Hop(request: wire, isTrusted: isTrusted, onProgress: request.onProgress)
  }

  /// One attempt: follows redirects up to a successful response, whose body is still unread.
  func open(_ first: Hop) async throws -> ResponseBody {
    var hop: Hop = first
    var redirects = 0
    while true {
      let (response, limit): (TransportResponse, TimeLimit) = try await transmit(hop)
      guard maxRedirects > 0, let next: Hop = try hop.redirected(by: response) else {
        return try await checkingStatus(ResponseBody(response, to: hop, timeLimit: limit))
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

  private func withRetries<Value: Sendable>(
    _ first: Hop, _ attempt: @escaping @Sendable () async throws -> Value
  ) async throws -> Value {
    let limit: TimeLimit = deadlineLimit(for: first)
    return try await limit.run { try await retry.run(for: first.request, within: limit, attempt) }
  }

  private func checkingStatus(_ body: ResponseBody) async throws -> ResponseBody {
    guard !body.isSuccess else { return body }
    let (data, fault): (Data, (any Error)?) = await body.collect(limit: maxResponseBytes)
    throw HTTPStatusError(
      status: body.status, headers: body.headers, body: data, isBodyComplete: fault == nil,
      request: "\(body.hop.request.method) \(body.hop.request.url.redacted)")
  }

  /// Sends one hop, and returns its response with the time limit that also guards its body.
  private func transmit(_ hop: Hop) async throws -> (TransportResponse, TimeLimit) {
    let url: URL = hop.request.url
    let limit = TimeLimit(timeout) { [timeout] in
      URLError(.timedOut, "nothing arrived for \(timeout)", at: url)
    }
    guard !LocalTransport.handles(url) else {
      return (try await LocalTransport().send(hop.request), limit)
    }
    var chain: any HTTPTransport = GuardedTransport(base: transport, limit: limit)
    var request: TransportRequest = hop.request
    if hop.isTrusted {
      request.headers = headers.overridden(by: request.headers)
      for interceptor: any RequestInterceptor in interceptors.reversed() {
        chain = InterceptedTransport(interceptor: interceptor, next: chain)
      }
    }
    return (try await chain.send(request), limit)
  }
}

private struct InterceptedTransport: HTTPTransport {
  let interceptor: any RequestInterceptor
  let next: any HTTPTransport

  func send(_ request: TransportRequest) async throws -> TransportResponse {
    try await interceptor.intercept(request, next: next)
  }
}

/// Checks a request after the last interceptor, and sends it under the time-out.
private struct GuardedTransport: HTTPTransport {
  let base: any HTTPTransport
  let limit: TimeLimit

  func send(_ request: TransportRequest) async throws -> TransportResponse {
    var wire: TransportRequest = request
    // Only the transport knows how the body is framed.
    wire.headers = request.headers.keeping { $0 != "content-length" && $0 != "transfer-encoding" }
    wire.onActivity = { limit.restart() }
    try wire.validate()
    return try await limit.run { [wire] in try await base.send(wire) }
  }
}
