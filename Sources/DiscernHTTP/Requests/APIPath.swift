import Foundation

/// Where a request goes: a path to append to the client's base URL, or a whole URL.
///
/// Write it as a string literal. Whatever is interpolated is percent-encoded, so that it stays one
/// segment (or, after a literal `?`, one query value):
///
///     let path: APIPath = "/users/\(name)/repos"  // "a/b" gives /users/a%2Fb/repos
///
/// An interpolated segment that is empty, `.` or `..` makes the request throw `URLError.badURL`.
public struct APIPath: Sendable, Hashable, ExpressibleByStringInterpolation {
  private enum Storage: Hashable {
    case encoded(String)
    case absolute(URL)
    case refused(cause: String)
  }

  private let storage: Storage

  /// A whole URL, used as it is.
  public init(_ url: URL) { storage = .absolute(url) }

  /// A path from text that you trust: its slashes and its `?` keep their meaning.
  public init(verbatim text: String) {
    storage = .encoded(PercentEncoding.encodingIllegalBytes(inReference: text))
  }

  /// A path from a literal.
  public init(stringLiteral text: String) { self.init(verbatim: text) }

  /// A path from a literal with interpolations.
  public init(stringInterpolation parts: StringInterpolation) {
    storage =
      parts.refusal.map { .refused(cause: $0) } ?? .encoded(parts.text)
  }

  /// A path that makes its request throw.
  init(refusedBecause cause: String) { storage = .refused(cause: cause) }

  /// Builds a path from a literal with interpolations.
  public struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var text: String = ""
    /// Why the path cannot be sent.
    fileprivate var refusal: String?

    /// Starts with no text.
    public init(literalCapacity: Int, interpolationCount: Int) {}

    /// Adds literal text.
    public mutating func appendLiteral(_ literal: String) {
      text += PercentEncoding.encodingIllegalBytes(inReference: literal)
    }

    /// Adds a string, a number, a `UUID` or the like, percent-encoded.
    public mutating func appendInterpolation(_ value: some CustomStringConvertible) {
      append(value, orElse: value.description)
    }

    /// Adds the raw value of an enum or an identifier, percent-encoded.
    @_disfavoredOverload
    public mutating func appendInterpolation<Value: RawRepresentable>(_ value: Value)
    where Value.RawValue: CustomStringConvertible {
      append(value, orElse: value.rawValue.description)
    }

    /// Adds a scalar union as the wire spells it, percent-encoded.
    public mutating func appendInterpolation(_ value: some _ScalarUnion) {
      append(value, orElse: "")
    }

    /// Adds a scalar union as the wire spells it, and not as it describes itself.
    public mutating func appendInterpolation(_ value: some _ScalarUnion & CustomStringConvertible) {
      append(value, orElse: "")
    }

    /// Adds a value of any type as one segment, in one of OpenAPI's styles. Dates are ISO 8601.
    public mutating func appendInterpolation(
      _ value: some Encodable, named name: String, style: ParameterStyle = .simple,
      explode: Bool = false
    ) {
      let parameter = Parameter(name, value, style: style, explode: explode)
      do {
        let segment: String = try parameter.text(escaping: { PercentEncoding.encode($0) }) ?? ""
        check(segment)
        text += segment
      } catch {
        refusal = "the path's parameter \(name.quotedForMessage()) cannot be encoded: \(error)"
      }
    }

    /// A scalar union has one spelling, also where generic code does not know that it is one.
    private mutating func append(_ value: Any, orElse description: @autoclosure () -> String) {
      let segment: String = (value as? any _ScalarUnion)?.wireText ?? description()
      if !text.contains("?") { check(segment) }
      text += PercentEncoding.encode(segment)
    }

    private mutating func check(_ segment: String) {
      if ["", ".", ".."].contains(segment) {
        refusal = "a segment of the path is empty, '.' or '..'"
      }
    }
  }

  var redacted: String {
    switch storage {
    case .encoded(let text) where text.contains("://"): URL(string: text)?.redacted ?? ""
    case .encoded(let text): Self.splitQuery(text).0
    case .absolute(let url): url.redacted
    case .refused: ""
    }
  }

  /// The URL to ask for. The base's query comes first, then the path's, then `query`, and then the
  /// `parameters`, which are encoded already.
  func url(base: URL?, query: [URLQueryItem], parameters: String) throws -> URL {
    let items: String = [
      PercentEncoding.encode(pairs: query.map { ($0.name, $0.value) }), parameters,
    ]
    .filter { !$0.isEmpty }.joined(separator: "&")
    switch storage {
    case .refused(let cause):
      throw URLError(.badURL, cause, at: base)
    case .absolute(let url):
      return items.isEmpty ? url.absoluteURL : try Self.join(url.absoluteString, "", [items])
    case .encoded(let text) where ["http://", "https://"].contains(where: text.hasPrefix):
      return try Self.join(text, "", [items])
    case .encoded(let text):
      guard let base else {
        throw URLError(.badURL, "the request has only a path, and the client no baseURL", at: nil)
      }
      let (path, literalQuery): (String, String) = Self.splitQuery(text)
      return try Self.join(base.absoluteString, path, [literalQuery, items])
    }
  }

  private static func join(_ base: String, _ path: String, _ queries: [String]) throws -> URL {
    var (text, baseQuery): (String, String) = splitQuery(String(base.prefix { $0 != "#" }))
    if !path.isEmpty {
      text += (text.hasSuffix("/") ? "" : "/") + path.dropFirst(path.hasPrefix("/") ? 1 : 0)
    }
    let query: String = ([baseQuery] + queries).filter { !$0.isEmpty }.joined(separator: "&")
    guard let url = URL(string: query.isEmpty ? text : "\(text)?\(query)") else {
      throw URLError(.badURL, "the base URL and the path make no valid URL", at: nil)
    }
    return url
  }

  private static func splitQuery(_ text: String) -> (String, String) {
    let path: Substring = text.prefix { $0 != "?" }
    return (String(path), String(text[path.endIndex...].dropFirst()))
  }
}
