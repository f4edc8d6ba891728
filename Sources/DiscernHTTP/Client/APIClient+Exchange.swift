import Foundation

/// A request passes through these layers, from the outside in: error mapping, deadline, retries,
/// redirects, interceptors, time-out, transport.
extension APIClient {
  static let json: String = "application/json"
  static let streams: String = "text/event-stream, application/x-ndjson, application/json"

  func prepare<Value>(_ request: APIRequest<Value>, accepting mediaTypes: String?) async throws
    -> PreparedRequest
  {
    let context = EncodingContext(json: encoder, arrayStyle: request.arrayStyle, call: CallState())
    let url: URL = try await request.url(under: baseURL, context: context)
    let isTrusted: Bool = request.base(under: baseURL)?.hasSameOrigin(as: url) ?? true
    var wire = TransportRequest(
      method: request.method.uppercased(), url: url, headers: request.headers)
    for parameter in request.parameters[.header] {
      try wire.headers.reserialize(parameter, context: context)
    }
    let cookies: [Parameter.Pair] = try request.parameters[.cookie].flatMap {
      try $0.pairs(in: .cookie, context: context)
    }
    if !cookies.isEmpty {
      if isTrusted, wire.headers["Cookie"] == nil { wire.headers["Cookie"] = headers["Cookie"] }
      wire.headers.addCookies(cookies)
    }
    wire.name = request.name
    wire.content = try await request.body?.encode(context)
    wire.isIdempotent = request.isIdempotent ?? wire.isIdempotent
    (wire.onUploadProgress, wire.call) = (request.onUploadProgress, context.call)
    // Without its boundary, no server could read the parts.
    if wire.headers["Content-Type"]?.lowercased() == "multipart/form-data",
      request.body?.contentType?.hasPrefix("multipart/") == true
    {
      wire.headers["Content-Type"] = nil
    }
    let defaults: [(name: String, value: String?)] = [
      ("Accept", mediaTypes), ("Content-Type", request.body?.contentType),
    ]
    for (name, value) in defaults where wire.headers[name] == nil {
      // The client's `Content-Type` applies only to JSON bodies. A form or a file keeps its own.
      let clientDecides: Bool = isTrusted && (name == "Accept" || value == Self.json)
      if !clientDecides || headers[name] == nil { wire.headers[name] = value }
    }
    return PreparedRequest(
      request: wire, isTrusted: isTrusted, onProgress: request.onProgress, timeout: request.timeout,
      acceptedStatuses: request.acceptedStatuses, maxReconnections: request.maxReconnections,
      responseTags: request.responseTags, errorTypes: request.errorTypes,
      security: request.security ?? security)
  }

  /// Opens a response and lets `read` take its body. A fault in either is retried as the policy allows.
  ///
  /// The deadline covers it all. If the body is streamed, it covers each wait for the headers.
  func exchange<Result: Sendable>(
    _ first: PreparedRequest,
    reading read: @escaping @Sendable (OpenResponse) async throws -> Result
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

  func fetch(_ prepared: PreparedRequest) async throws -> RawResponse {
    var first: PreparedRequest = prepared
    first.request.readAhead = max(maxResponseBytes, 0)
    return try await exchange(first) { try await $0.collected() }
  }

  /// Makes one attempt and follows its redirects. It returns the response with its body unread, or
  /// throws `HTTPStatusError`.
  func attempt(_ first: PreparedRequest) async throws -> OpenResponse {
    var prepared: PreparedRequest = first
    var redirects = 0
    while true {
      let (response, limit): (TransportResponse, TimeLimit) = try await transmit(prepared)
      guard maxRedirects > 0, let next: PreparedRequest = try prepared.redirected(by: response)
      else {
        let body = ResponseBody(response, to: prepared, timeLimit: limit)
        try await checkStatus(of: body, first: first)
        return OpenResponse(body, to: first, from: self)
      }
      guard redirects < maxRedirects else {
        let cause = "there are more than \(maxRedirects) redirects"
        throw URLError(.httpTooManyRedirects, cause, at: first.request.url)
      }
      redirects += 1
      prepared = next
    }
  }

  func deadlineLimit(for prepared: PreparedRequest) -> TimeLimit {
    TimeLimit(deadline) { [deadline] in
      URLError(
        .timedOut, "the request passed its deadline of \(deadline)", at: prepared.request.url)
    }
  }

  /// Applies `mapError`. If that throws, the original error is more useful, so it is kept.
  func mapped(_ error: any Error) -> any Error {
    guard let failure = error as? HTTPStatusError, let mapError else { return error }
    return (try? mapError(failure)) ?? failure
  }

  private func checkStatus(of body: ResponseBody, first: PreparedRequest) async throws {
    guard !body.isAccepted else { return }
    let (data, fault): (Data, (any Error)?) = await body.collect(limit: maxResponseBytes)
    let last: TransportRequest = body.prepared.request
    let keys: [String] = ["\(body.status)", "\(body.status / 100)XX", "default"]
    throw HTTPStatusError(
      status: body.status, headers: body.headers, body: data, isBodyComplete: fault == nil,
      url: last.url, method: last.method,
      valueType: keys.compactMap { first.errorTypes[$0] }.first,
      credentials: body.prepared.credentials,
      refusedCall: last.method == first.request.method ? first.request.call : nil, decoder: decoder)
  }

  /// Sends one request without following redirects. It returns the response, and the time limit
  /// that also applies to its body.
  private func transmit(_ prepared: PreparedRequest) async throws -> (TransportResponse, TimeLimit)
  {
    let (url, timeout): (URL, Duration) = (prepared.request.url, prepared.timeout ?? timeout)
    let limit = TimeLimit(timeout) {
      URLError(.timedOut, "nothing arrived for \(timeout)", at: url)
    }
    guard !LocalTransport.handles(url) else {
      return (try await LocalTransport().send(prepared.request), limit)
    }
    var chain: any HTTPTransport = GuardedTransport(
      base: transport, limit: limit, call: prepared.request.call)
    var request: TransportRequest = prepared.request
    request.sender = .init(url: url, baseURL: baseURL, encoder: encoder, decoder: decoder)
    if prepared.isTrusted {
      request.defaultHeaders = headers.keeping { prepared.request.headers[$0] == nil }
      request.headers = headers.overridden(by: request.headers)
      let signers: [any RequestInterceptor] = credentials.chosen(for: prepared.security).map {
        $0.interceptor(for: self)
      }
      for interceptor in (signers + interceptors).reversed() {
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
  let call: CallState?

  var readsStreamedBodies: Bool { true }

  func send(_ request: TransportRequest) async throws -> TransportResponse {
    var wire: TransportRequest = request
    // Only the transport knows how the body is framed.
    wire.headers = request.headers.keeping { $0 != "content-length" && $0 != "transfer-encoding" }
    // A transport may keep the request, so the request must not hold the transport.
    wire.onActivity = { [limit] in limit.restart() }
    try wire.validate()
    call?.noteSending(wire)
    if !base.readsStreamedBodies, let streamed: StreamedBody = wire.streamedBody {
      wire.body = try await streamed.loaded()
    }
    return try await limit.run { [wire] in try await base.send(wire).rewound }
  }
}
