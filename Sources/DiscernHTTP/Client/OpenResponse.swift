import Foundation

/// A response whose headers have arrived, so that you can choose how to read its body.
///
///     let response = try await client.open(request)
///     if response.headers["Content-Type"] == "text/event-stream" {
///       for try await event in response.events { print(event.data) }
///     }
///
/// The body can be read once. Releasing the response closes its connection.
public struct OpenResponse: Sendable {
  package let body: ResponseBody
  /// The request before any redirect.
  private let first: PreparedRequest
  private let client: APIClient

  init(_ body: ResponseBody, to first: PreparedRequest, from client: APIClient) {
    self.body = body
    self.first = first
    self.client = client
  }

  /// The status code: from 200 to 299, or one of the request's `acceptedStatuses`.
  public var status: Int { body.status }

  /// The header fields.
  public var headers: HTTPHeaders { body.headers }

  /// The URL that answered, after all redirects.
  public var url: URL { body.prepared.request.url }

  /// The whole body, up to the client's `maxResponseBytes`.
  public func data() async throws -> Data { try await collected().body }

  /// The body as a value, decoded off the caller's actor.
  public nonisolated(nonsending) func decode<Value: Decodable & Sendable>(
    _ type: Value.Type = Value.self
  )
    async throws -> Value
  {
    try await collected().decodedConcurrently(by: client.decoder).value
  }

  /// The body as a value, decoded on the caller's actor, which the model may belong to.
  public nonisolated(nonsending) func decode<Value: Decodable>(_ type: Value.Type = Value.self)
    async throws -> Value
  {
    try await collected().decoded(by: client.decoder).value
  }

  /// The elements of the body as they arrive: server-sent events, JSON Lines or one big array.
  public func stream<Element: Decodable>(
    _ type: Element.Type = Element.self, format: StreamFormat? = nil
  )
    -> DecodedSequence<Element>
  {
    client.elements(from: .opened(body, first), format: format)
  }

  /// The server-sent events of the body as they arrive, with their data as text.
  public var events: DecodedSequence<ServerSentEvent> {
    DecodedSequence {
      ResponseFrameReader(client: client, source: .opened(body, first), format: .serverSentEvents)
    }
  }

  func collected() async throws -> RawResponse {
    try body.claim()
    let (data, fault): (Data, (any Error)?) = await body.collect(limit: client.maxResponseBytes)
    if let fault { throw fault }
    return RawResponse(prepared: body.prepared, status: status, headers: headers, body: data)
  }
}
