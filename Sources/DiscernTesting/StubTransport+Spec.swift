import DiscernOpenAPI
import Foundation

extension StubTransport {
  /// Answers every operation of a spec with its example, or else with a sample.
  ///
  ///     let client = APIClient(baseURL: base, transport: StubTransport(spec: spec))
  ///
  /// A list has one page, and a stream has one element of each kind. The answers that you add with
  /// `answer` go first. A request that is no operation throws `UnansweredRequest`.
  public init(spec: APISpec) {
    self.init { request in
      try spec.reading { try Self.reply(to: request, from: $0.replies()) }.response(to: request)
    }
  }

  private static func reply(to request: TransportRequest, from replies: SpecReplies) throws
    -> StubReply
  {
    let base: String? = request.sender?.baseURL?.path(percentEncoded: true)
    guard
      let operation: Int = replies.operation(
        named: request.name, method: request.method, path: request.url.path(percentEncoded: true),
        under: base)
    else {
      let prefix: String = base.map { $0.hasSuffix("/") ? String($0.dropLast()) : $0 } ?? ""
      throw UnansweredRequest(
        request, among: replies.routes.map { RequestLine(method: $0, path: prefix + $1) })
    }
    let isLaterPage: Bool =
      request.isLaterPage
      || replies.isLaterPage(of: operation) { name in
        let member: JSONValue? = request.body.flatMap(JSONValue.init(parsing:))?[name]
        return request.url.queryValue(name) ?? member?.string ?? member?.numberText
      }
    let reply: SpecReplies.Reply = try replies.reply(
      to: operation, accepting: request.headers["Accept"] ?? "", isStreamed: request.isStreamed,
      isLaterPage: isLaterPage)
    var headers: HTTPHeaders = [:]
    headers["Content-Type"] = reply.mediaType
    return switch reply.body {
    case .json(let json): StubReply(status: reply.status, headers: headers, json: json)
    case .elements(let events): StubReply(status: reply.status, headers: headers, events: events)
    case .bytes(let bytes): StubReply(status: reply.status, headers: headers, bytes: bytes)
    }
  }
}
