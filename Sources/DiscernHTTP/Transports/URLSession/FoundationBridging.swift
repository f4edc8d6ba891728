import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

extension URLRequest {
  /// Converts a request, and keeps the other settings of the caller's `URLRequest` if there is one.
  init(_ request: TransportRequest) {
    self = request.original ?? URLRequest(url: request.url)
    if request.original == nil { timeoutInterval = Duration.practicallyForever.inSeconds }
    url = request.url
    httpMethod = request.method
    httpBodyStream = nil
    httpBody = request.body
    for name: String in (allHTTPHeaderFields ?? [:]).keys {
      setValue(nil, forHTTPHeaderField: name)
    }
    for (name, value) in request.headers { addValue(value, forHTTPHeaderField: name) }
  }

  /// To guess a content type, Apple's URLSession may hold back a response until it has 512 bytes, and
  /// with them a stream's first events. Apple's own open-source client turns that off by this property.
  var withoutSniffing: URLRequest {
    #if !canImport(FoundationNetworking)
      if let copy = (self as NSURLRequest).mutableCopy() as? NSMutableURLRequest {
        URLProtocol.setProperty(false, forKey: "_kCFURLConnectionPropertyShouldSniff", in: copy)
        return copy as URLRequest
      }
    #endif
    return self
  }
}

extension HTTPHeaders {
  init(foundationFields fields: [AnyHashable: Any]) {
    self.init(Dictionary(fields.map { ("\($0.key.base)", "\($0.value)") }) { "\($0), \($1)" })
  }
}

extension ResponseChannel {
  /// A response that is not HTTP, as a mock may send, counts as status 200.
  func receiveHead(of response: URLResponse) {
    let http: HTTPURLResponse? = response as? HTTPURLResponse
    receiveHead(
      status: http?.statusCode ?? 200,
      headers: HTTPHeaders(foundationFields: http?.allHeaderFields ?? [:]))
  }
}

extension URLError {
  /// The error without the failing URL and the underlying errors, which hold the whole query.
  /// Errors of other domains come from a `URLProtocol`, and stay as they are.
  static func redacting(_ error: any Error, at url: URL) -> any Error {
    guard let fault = error as? URLError else { return error }
    let text: String? = fault.userInfo[NSLocalizedDescriptionKey] as? String
    let isSafe: Bool = text?.contains(where: { $0 == "?" || $0 == "@" }) == false
    let cause: String? = isSafe ? text : nil
    return URLError(fault.code, cause ?? "the request failed (\(fault.code.rawValue))", at: url)
  }
}
