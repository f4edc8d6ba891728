import Foundation

/// A transport for tests and previews, which answers from memory and remembers what it was asked.
///
///     let stub = StubTransport()
///     try stub.answer(Shop.orders.get(id: 7), with: order)
///     let client = APIClient(baseURL: base, transport: stub)
///
/// An answer is for the requests with the same method, path and query, and the latest one counts.
/// One whose request also has the same body goes first.
/// Copies of a stub share its answers and its requests.
public struct StubTransport: HTTPTransport {
  private struct Answer: Sendable {
    let request: APIRequest<Never>
    let reply: @Sendable (TransportRequest) -> StubReply
  }

  /// Answers the requests that have no answer of their own.
  private let respond: @Sendable (TransportRequest) async throws -> TransportResponse
  private let answers: Locked<[Answer]> = Locked([])
  private let received: Locked<[TransportRequest]> = Locked([])

  /// Has no answers yet. A request that has none throws ``UnansweredRequest``.
  public init() { self.init { throw UnansweredRequest($0) } }

  /// Answers each request with what the closure returns or throws.
  public init(_ respond: @escaping @Sendable (TransportRequest) async throws -> TransportResponse) {
    self.respond = respond
  }

  /// Gives every request the same answer.
  public init(status: Int = 200, headers: HTTPHeaders = [:], json: String) {
    self.init { _ in TransportResponse(status: status, headers: headers, body: Data(json.utf8)) }
  }

  /// Every request so far, in order.
  public var requests: [TransportRequest] { received.withValue { $0 } }

  /// Answers a request with a value.
  ///
  /// Dates are written as the client's decoder reads them. Pass an `encoder` if that decoder has a
  /// strategy of your own.
  public func answer<Value: Encodable>(
    _ request: APIRequest<Value>, with value: Value, headers: HTTPHeaders = [:],
    using encoder: JSONEncoder? = nil
  ) throws {
    let body = try StubBody(encoding: [value], using: encoder)
    let statuses: [Int: String] = request.responseTags
    add(request) { sent in
      guard !sent.isStreamed else {
        // A server's array is streamed element by element.
        let elements: [StubReply.Event]? = body.documents(sent)[0].array?.map { (nil, $0) }
        return StubReply(headers: headers, events: elements ?? body.events(sent))
      }
      // The status says which case of a union the body is.
      guard let (tag, payload) = body.events(sent).first, let tag, statuses.values.contains(tag)
      else { return StubReply(headers: headers, json: body.documents(sent)[0]) }
      let status: Int? = statuses.filter { $0 != 0 && $1 == tag }.keys.min()
      return StubReply(
        status: status ?? (200..<300).first { statuses[$0] == nil } ?? 200, headers: headers,
        json: payload)
    }
  }

  /// Answers a request for a stream with its elements.
  @_disfavoredOverload
  public func answer<Element: Encodable>(
    _ request: APIRequest<Element>, with elements: [Element], headers: HTTPHeaders = [:],
    using encoder: JSONEncoder? = nil
  ) throws {
    let body = try StubBody(encoding: elements, using: encoder)
    add(request) { StubReply(headers: headers, events: body.events($0)) }
  }

  /// Answers a request with a status and any body, such as that of an error.
  public func answer<Value>(
    _ request: APIRequest<Value>, status: Int, with value: some Encodable,
    headers: HTTPHeaders = [:], using encoder: JSONEncoder? = nil
  ) throws {
    let body = try StubBody(encoding: [value], using: encoder)
    add(request) { StubReply(status: status, headers: headers, json: body.documents($0)[0]) }
  }

  /// Answers a request with a status, and with bytes as they are. By default there are none.
  public func answer<Value>(
    _ request: APIRequest<Value>, status: Int = 200, body: Data = Data(), headers: HTTPHeaders = [:]
  ) {
    add(request) { _ in StubReply(status: status, headers: headers, bytes: body) }
  }

  /// Records the request and answers it.
  public func send(_ request: TransportRequest) async throws -> TransportResponse {
    received.withValue { $0.append(request) }
    var known: [(line: RequestLine, answer: Answer)] = []
    var fault: (any Error)?
    for answer in answers.withValue({ $0 }).reversed() {
      do {
        known.append((try await RequestLine(answer.request, byClientOf: request), answer))
      } catch {
        // An answer to a request that has no URL matters only if no other answer fits.
        fault = error
      }
    }
    // An answer need not have what credentials and interceptors add to the query.
    let asked: [RequestLine] = [request.url, request.sender?.url].compactMap { $0 }.map {
      RequestLine(method: request.method, url: $0)
    }
    for line in asked {
      let all: [Answer] = known.filter { $0.line == line }.map(\.answer)
      if let answer: Answer = try await answer(among: all, withBodyOf: request) ?? all.first {
        return answer.reply(request).response(to: request)
      }
    }
    do {
      return try await respond(request).rewound
    } catch let unanswered as UnansweredRequest {
      let lines: [RequestLine] = known.map(\.line) + [unanswered.nearestLine].compactMap(\.self)
      throw fault ?? UnansweredRequest(request, among: lines)
    }
  }

  private func answer(among all: [Answer], withBodyOf request: TransportRequest) async throws
    -> Answer?
  {
    guard all.count > 1 else { return nil }
    let json: JSONValue? = request.body.flatMap(JSONValue.init(parsing:))
    for answer in all {
      let body: Data? = try await answer.request.body?.encode(
        EncodingContext(for: answer.request, byClientOf: request)
      ).bytes
      if body == request.body || (json != nil && body.flatMap(JSONValue.init(parsing:)) == json) {
        return answer
      }
    }
    return nil
  }

  private func add<Value>(
    _ request: APIRequest<Value>, reply: @escaping @Sendable (TransportRequest) -> StubReply
  ) {
    let answer = Answer(request: request.untyped, reply: reply)
    answers.withValue { $0.append(answer) }
  }
}
