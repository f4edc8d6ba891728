import Discern
import DiscernTestSupport
import Testing

/// Sends a request to a server on loopback that gives one answer, and tells what arrived there.
func call<Value: Decodable & Sendable>(
  _ request: APIRequest<Value>, status: Int = 200, answer: String = ""
) async throws -> (value: Value, sent: ServerRequest, body: String) {
  let server = try TestServer(status: status, body: Data(answer.utf8))
  defer { server.stop() }
  let value = try await APIClient(baseURL: server.baseURL).send(request).value
  let sent = try #require(server.requests.first)
  return (value, sent, String(decoding: sent.body, as: UTF8.self))
}

/// The elements of a stream that a server on loopback sends.
func elements<Value: Decodable & Sendable>(
  of request: APIRequest<Value>, contentType: String = "text/event-stream", answer: String
) async throws -> [Value] {
  let server = try TestServer(headers: ["Content-Type": contentType], body: Data(answer.utf8))
  defer { server.stop() }
  var all: [Value] = []
  for try await element in APIClient(baseURL: server.baseURL).stream(request) {
    all.append(element)
  }
  return all
}
