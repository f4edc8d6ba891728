import Foundation

/// A transport for tests, which answers from a closure and remembers what it was asked.
///
///     let stub = StubTransport(json: #"{"id": 1}"#)
///     let client = APIClient(baseURL: base, transport: stub)
public struct StubTransport: HTTPTransport {
  private let respond: @Sendable (TransportRequest) async throws -> TransportResponse
  private let received: Locked<[TransportRequest]> = Locked([])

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

  /// Records the request and answers it.
  public func send(_ request: TransportRequest) async throws -> TransportResponse {
    received.withValue { $0.append(request) }
    return try await respond(request).rewound
  }
}
