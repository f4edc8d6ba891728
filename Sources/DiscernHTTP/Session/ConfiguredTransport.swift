#if canImport(FoundationNetworking)
  import Foundation
  import FoundationNetworking

  /// Does what a session's configuration asks for, without the session: cookies, and the
  /// `URLProtocol` classes that the user has added.
  struct ConfiguredTransport: HTTPTransport {
    private let protocols: [URLProtocol.Type]
    private let cookies: HTTPCookieStorage?
    private let acceptsCookies: Bool

    init(_ configuration: URLSessionConfiguration) {
      protocols = (configuration.protocolClasses ?? [])
        .filter { !String(reflecting: $0).hasPrefix("FoundationNetworking.") }
        .compactMap { $0 as? URLProtocol.Type }
      cookies = configuration.httpShouldSetCookies ? configuration.httpCookieStorage : nil
      acceptsCookies = configuration.httpCookieAcceptPolicy != .never
    }

    func send(_ request: TransportRequest) async throws -> TransportResponse {
      let jar: HTTPCookieStorage? =
        request.original?.httpShouldHandleCookies == false ? nil : cookies
      var wire: TransportRequest = request
      if wire.headers["Cookie"] == nil, let sent: [HTTPCookie] = jar?.cookies(for: wire.url) {
        wire.headers["Cookie"] = HTTPCookie.requestHeaderFields(with: sent)["Cookie"]
      }
      if wire.method == "POST", wire.body?.isEmpty == false, wire.headers["Content-Type"] == nil {
        wire.headers["Content-Type"] = "application/x-www-form-urlencoded"  // As URLSession does.
      }
      let response: TransportResponse = try await route(wire)
      for field: String in acceptsCookies ? response.headers.values(for: "Set-Cookie") : [] {
        let received: [HTTPCookie] = HTTPCookie.cookies(
          withResponseHeaderFields: ["Set-Cookie": field], for: wire.url)
        jar?.setCookies(received, for: wire.url, mainDocumentURL: nil)
      }
      return response
    }

    private func route(_ request: TransportRequest) async throws -> TransportResponse {
      if !protocols.isEmpty {
        let bridged = URLRequest(request)
        if let handler: URLProtocol.Type = protocols.first(where: { $0.canInit(with: bridged) }) {
          return try await ProtocolLoader(request).load(bridged, with: handler)
        }
      }
      return try await platformTransport.send(request)
    }
  }
#endif
