/// Stands between a client and its transport, to adapt or observe requests.
///
/// It sees every attempt and every redirect within the request's origin, and nothing that goes to
/// another origin, so the credentials that it adds stay where they belong.
public protocol RequestInterceptor: Sendable {
  /// Answers a request, usually by sending it, or a changed copy, on to `next`.
  func intercept(_ request: TransportRequest, next: any HTTPTransport) async throws
    -> TransportResponse
}
