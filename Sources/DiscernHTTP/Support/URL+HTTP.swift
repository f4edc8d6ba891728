import Foundation

extension URL {
  var lowercasedScheme: String { scheme?.lowercased() ?? "" }

  var isHTTP: Bool { lowercasedScheme == "http" || lowercasedScheme == "https" }

  /// Whether scheme, host and port are the same (RFC 6454).
  func hasSameOrigin(as other: URL) -> Bool {
    lowercasedScheme == other.lowercasedScheme && host?.lowercased() == other.host?.lowercased()
      && effectivePort == other.effectivePort
  }

  /// The URL as errors may show it: without user, password, query and fragment.
  package var redacted: String {
    guard lowercasedScheme != "data",
      var parts = URLComponents(url: self, resolvingAgainstBaseURL: true),
      parts.host != nil || isFileURL
    else { return scheme == nil ? "a URL with no scheme" : "\(lowercasedScheme):…" }
    (parts.user, parts.password, parts.query, parts.fragment) = (nil, nil, nil, nil)
    return parts.string ?? "\(lowercasedScheme):…"
  }

  /// Resolves a reference that a server sent, and refuses one that is not safe to follow.
  func following(_ reference: String) throws -> URL {
    let escaped: String = PercentEncoding.encodingIllegalBytes(
      inReference: String(reference.prefix { $0 != "#" }))
    guard let target = URL(string: escaped, relativeTo: self)?.absoluteURL else {
      throw URLError(.badServerResponse, "the server points to something that is no URL", at: self)
    }
    guard target.isHTTP else {
      throw URLError(.unsupportedURL, "the server points to a URL that is not HTTP", at: self)
    }
    guard lowercasedScheme != "https" || target.lowercasedScheme == "https" else {
      throw URLError(.secureConnectionFailed, "the server points from https to http", at: self)
    }
    return target
  }

  var encodedQueryItems: [URLQueryItem] {
    URLComponents(url: self, resolvingAgainstBaseURL: true)?.percentEncodedQueryItems ?? []
  }

  /// The decoded value of the last query item with this name.
  package func queryValue(_ name: String) -> String? {
    encodedQueryItems.last { $0.name.removingPercentEncoding == name }?.value?
      .removingPercentEncoding
  }

  /// The URL with those of the percent-encoded items whose names it lacks, in front of its own.
  func addingMissing(_ items: [URLQueryItem]) -> URL {
    let own: [URLQueryItem] = encodedQueryItems
    let missing: [URLQueryItem] = items.lackingNames(of: own)
    return missing.isEmpty ? self : with(missing + own)
  }

  /// The URL with the percent-encoded items in place of those that have their names.
  func replacing(_ items: [URLQueryItem]) -> URL {
    with(encodedQueryItems.lackingNames(of: items) + items)
  }

  private func with(_ items: [URLQueryItem]) -> URL {
    var parts = URLComponents(url: self, resolvingAgainstBaseURL: true)
    parts?.percentEncodedQueryItems = items
    return parts?.url ?? self
  }

  private var effectivePort: Int { port ?? (lowercasedScheme == "https" ? 443 : 80) }
}

extension [URLQueryItem] {
  fileprivate func lackingNames(of others: [URLQueryItem]) -> [URLQueryItem] {
    let names = Set(others.map(\.name.removingPercentEncoding))
    return filter { !names.contains($0.name.removingPercentEncoding) }
  }
}

extension URLError {
  /// An error that names its cause and its URL, but no credential and nothing of the query.
  init(_ code: Code, _ cause: String, at url: URL?) {
    let text: String = url.map { "\($0.redacted): \(cause)" } ?? cause
    self.init(code, userInfo: [NSLocalizedDescriptionKey: text])
  }
}
