/// Changes or observes each request of a client and its response, as middleware does.
///
///     struct Tracer: RequestInterceptor {
///       func intercept(_ request: TransportRequest, next: any HTTPTransport) async throws
///         -> TransportResponse
///       {
///         var traced = request
///         traced.headers["X-Trace"] = UUID().uuidString
///         return try await next.send(traced)
///       }
///     }
///
/// An interceptor sees every attempt, and every redirect within the request's origin. It sees
/// nothing that goes to another origin, so the credentials that it adds do not leak.
///
/// It may read up to `maxResponseBytes` of a response's body. The client still gets the whole body,
/// unless the interceptor replaces `nextChunk`.
public protocol RequestInterceptor: Sendable {
  /// Answers a request, usually by sending it, or a changed copy, on to `next`.
  func intercept(_ request: TransportRequest, next: any HTTPTransport) async throws
    -> TransportResponse
}
