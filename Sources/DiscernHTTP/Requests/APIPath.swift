import Foundation

/// Where a request goes: a path to append to the client's base URL, or a whole URL.
///
/// Write it as a string literal. Whatever is interpolated is percent-encoded, so that it stays one
/// segment (or, after a literal `?`, one query value):
///
///     let path: APIPath = "/users/\(name)/repos"  // "a/b" gives /users/a%2Fb/repos
///
/// A value that leaves its segment empty, `.` or `..` makes the request throw `URLError.badURL`.
public struct APIPath: Sendable, Hashable, ExpressibleByStringInterpolation {
  fileprivate enum Piece: Hashable {
    /// Text that is percent-encoded.
    case literal(String)
    case value(Parameter)
    /// A value that cannot be sent, and why.
    case refused(String)
  }

  private enum Storage: Hashable {
    case pieces([Piece])
    case absolute(URL)
  }

  private let storage: Storage

  /// A whole URL, used as it is.
  public init(_ url: URL) { storage = .absolute(url) }

  /// A path from text that you trust: its slashes and its `?` keep their meaning.
  public init(verbatim text: String) {
    storage = .pieces([.literal(PercentEncoding.encodingIllegalBytes(inReference: text))])
  }

  /// A path from a literal.
  public init(stringLiteral text: String) { self.init(verbatim: text) }

  /// A path from a literal with interpolations.
  public init(stringInterpolation parts: StringInterpolation) { storage = .pieces(parts.pieces) }

  /// Whether two paths ask for the same, however they were written.
  public static func == (left: APIPath, right: APIPath) -> Bool { left.identity == right.identity }

  /// Hashes what the path asks for.
  public func hash(into hasher: inout Hasher) { hasher.combine(identity) }

  /// Builds a path from a literal such as `"/users/\(name)"`. It takes strings, numbers, dates, raw
  /// values and scalar unions. The compiler calls it for you.
  public struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var pieces: [Piece] = []

    /// Starts with no text.
    public init(literalCapacity: Int, interpolationCount: Int) {}

    /// Adds literal text.
    public mutating func appendLiteral(_ literal: String) {
      pieces.append(.literal(PercentEncoding.encodingIllegalBytes(inReference: literal)))
    }

    /// Adds a string, a number, a `UUID`, a date or the like, percent-encoded.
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
    @_documentation(visibility: internal)
    public mutating func appendInterpolation(_ value: some _ScalarUnion) {
      append(value, orElse: "")
    }

    /// Adds a scalar union as the wire spells it, and not as it describes itself.
    @_documentation(visibility: internal)
    public mutating func appendInterpolation(_ value: some _ScalarUnion & CustomStringConvertible) {
      append(value, orElse: "")
    }

    /// Adds a value of any type in one of OpenAPI's styles.
    ///
    /// With `allowReserved` its slashes stay, so that it can stand for several segments.
    public mutating func appendInterpolation(
      _ value: some Encodable, named name: String, style: ParameterStyle = .simple,
      explode: Bool = false, allowReserved: Bool = false
    ) {
      append(named: name, .init(style: style, explode: explode, allowReserved: allowReserved)) {
        try ParameterEncoder().value(of: value)
      }
    }

    /// Adds a value by its wire spelling if it has one, and otherwise by its description. The test
    /// is made at run time, since generic code may not know the value's type.
    private mutating func append(_ value: Any, orElse description: @autoclosure () -> String) {
      var isEncoded: Bool = value is any _ScalarUnion || value is Date || value is Data
      switch _Description(of: type(of: value)) {
      case .wrapper, .optional, .array, .dictionary, .anyValue: isEncoded = true
      default: break
      }
      append(named: "", .init(style: .simple)) {
        isEncoded ? try ParameterValue(any: value) : .text(description())
      }
    }

    private mutating func append(
      named name: String, _ encoding: ParameterEncoding, _ value: () throws -> ParameterValue
    ) {
      do {
        pieces.append(.value(Parameter(name: name, value: try value(), encoding: encoding)))
      } catch let error as URLError {
        pieces.append(.refused(error.localizedDescription))
      } catch {
        pieces.append(
          .refused("the parameter \(name.quotedForMessage()) cannot be encoded: \(error)"))
      }
    }
  }

  /// The path with the default strategies, or as it is stored if it cannot be sent.
  private var identity: Storage {
    guard case .pieces(let pieces) = storage,
      case .success(let text) = Result(catching: { try Self.text(of: pieces, context: .standard) })
    else { return storage }
    return .pieces([.literal(text)])
  }

  var redacted: String {
    if case .absolute(let url) = storage { return url.redacted }
    guard case .pieces(let pieces) = identity, pieces.count == 1,
      case .literal(let text) = pieces[0]
    else { return "" }
    return text.contains("://") ? URL(string: text)?.redacted ?? "" : Self.splitQuery(text).0
  }

  /// The URL to ask for. The base's query comes first, then the path's, and then the `queries`, which
  /// are encoded already.
  func url(base: URL?, queries: [String], context: EncodingContext) throws -> URL {
    switch storage {
    case .absolute(let url):
      let isComplete: Bool = queries.allSatisfy(\.isEmpty) && url.scheme == url.scheme?.lowercased()
      return isComplete ? url.absoluteURL : try Self.join(url.absoluteString, "", queries)
    case .pieces(let pieces):
      let text: String = try Self.text(of: pieces, context: context)
      if ["http://", "https://"].contains(where: text.prefix(8).lowercased().hasPrefix) {
        return try Self.join(text, "", queries)
      }
      guard let base else {
        throw URLError(.badURL, "the request has only a path, and the client no baseURL", at: nil)
      }
      let (path, literalQuery): (String, String) = Self.splitQuery(text)
      return try Self.join(base.absoluteString, path, [literalQuery] + queries)
    }
  }

  private static func text(of pieces: [Piece], context: EncodingContext) throws -> String {
    var text: [UInt8] = []
    /// Where the values stand that come before the query.
    var places: [Range<Int>] = []
    for piece in pieces {
      switch piece {
      case .literal(let literal): text += literal.utf8
      case .refused(let cause): throw URLError(.badURL, cause, at: nil)
      case .value(let parameter):
        let start: Int = text.count
        // A value that keeps its slashes must not make a whole URL of the path.
        let spelled: String = try parameter.text(in: .path, context: context) ?? ""
        let isInQuery: Bool = text.contains(UInt8(ascii: "?"))
        text += spelled.replacingOccurrences(of: ":/", with: "%3A/").utf8
        if !isInQuery { places.append(start..<text.count) }
      }
    }
    for place in places { try checkSegments(around: place, in: text) }
    return String(decoding: text, as: UTF8.self)
  }

  /// Refuses a value that would make the request go to another resource.
  private static func checkSegments(around place: Range<Int>, in text: [UInt8]) throws {
    let start: Int = text[..<place.lowerBound].lastIndex(of: UInt8(ascii: "/")).map { $0 + 1 } ?? 0
    let end: Int = text[place.upperBound...].firstIndex(where: "/?".utf8.contains) ?? text.count
    let steps: [[UInt8]] = text[start..<end].split(separator: UInt8(ascii: "/")).map {
      PercentEncoding.decode(Substring(decoding: $0, as: UTF8.self))
    }
    guard !steps.isEmpty, !steps.contains([0x2E]), !steps.contains([0x2E, 0x2E]) else {
      throw URLError(.badURL, "a segment of the path is empty, '.' or '..'", at: nil)
    }
  }

  private static func join(_ base: String, _ path: String, _ queries: [String]) throws -> URL {
    var (text, baseQuery): (String, String) = splitQuery(String(base.prefix { $0 != "#" }))
    if !path.isEmpty {
      text += (text.hasSuffix("/") ? "" : "/") + path.dropFirst(path.hasPrefix("/") ? 1 : 0)
    }
    let scheme: Substring = text.prefix { $0.isLetter }
    if text[scheme.endIndex...].hasPrefix(":") {
      text = scheme.lowercased() + text[scheme.endIndex...]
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
