/// Stands between a client and its transport, to adapt or observe requests.
///
/// It sees every attempt and every redirect within the request's origin, and nothing that goes to
/// another origin, so the credentials that it adds stay where they belong.
public protocol RequestInterceptor: Sendable {
  /// Answers a request, usually by calling `next` with it or a changed copy.
  func intercept(
    _ request: TransportRequest,
    next: @Sendable (TransportRequest) async throws -> TransportResponse
  ) async throws -> TransportResponse
}
