import Foundation

/// How one parameter is spelled, in OpenAPI's terms. The examples are for `id` with `[1, 2]`.
public enum ParameterStyle: Sendable, Hashable {
  /// `id=1&id=2` in a query, or without `explode`, `id=1,2`.
  case form
  /// `id=1%202` in a query.
  case spaceDelimited
  /// `id=1%7C2` in a query.
  case pipeDelimited
  /// `id[]=1&id[]=2` in a query, and `id[a]=1` for an object.
  case deepObject
  /// `1,2` in a path or a header.
  case simple
  /// `.1,2` in a path, or with `explode`, `.1.2`.
  case label
  /// `;id=1,2` in a path, or with `explode`, `;id=1;id=2`.
  case matrix
  /// The value as JSON, anywhere.
  case json
}

extension APIRequest {
  /// Adds a query parameter, unless the value is nil. Dates are ISO 8601.
  ///
  /// `explode` is true for `.form` unless it is given. `setParameters` replaces what this has added.
  public mutating func addQuery(
    _ name: String, _ value: (some Encodable)?, style: ParameterStyle = .form, explode: Bool? = nil
  ) {
    guard let value else { return }
    let parameter = Parameter(name, value, style: style, explode: explode ?? (style == .form))
    append(
      Result { try parameter.text(escaping: { PercentEncoding.encode($0) }, isInQuery: true) ?? "" }
    )
  }

  /// Sets a header to a value of any type, unless it is nil. An array is joined by commas.
  public mutating func addHeader(
    _ name: String, _ value: (some Encodable)?, style: ParameterStyle = .simple,
    explode: Bool = false
  ) {
    guard let value else { return }
    let parameter = Parameter(name, value, style: style, explode: explode)
    do {
      if let text: String = try parameter.text(escaping: { $0 }) { headers[name] = text }
    } catch {
      append(.failure(error))
    }
  }

  /// A value that cannot be spelled makes the request throw when it is sent.
  private mutating func append(_ pairs: Result<String, any Error>) {
    parameters = { [earlier = parameters] in
      try await [earlier?($0) ?? "", pairs.get()].filter { !$0.isEmpty }.joined(separator: "&")
    }
  }
}

/// One value with its style, which expands as in RFC 6570.
struct Parameter {
  private static let encoder: JSONEncoder = {
    let encoder = DiscernEncoder()
    encoder.dateEncodingStrategy = .custom { try ISO8601(wrappedValue: $0).encode(to: $1) }
    return encoder
  }()

  private let name: String
  private let value: Result<JSONValue, any Error>
  private let style: ParameterStyle
  private let explode: Bool

  init(_ name: String, _ value: some Encodable, style: ParameterStyle, explode: Bool) {
    (self.name, self.style, self.explode) = (name, style, explode)
    self.value = Result { try JSONValue(encoding: value, using: Self.encoder) }
  }

  /// Nil if there is nothing to send.
  func text(escaping escape: (String) -> String, isInQuery: Bool = false) throws -> String? {
    let json: JSONValue = try value.get()
    guard !json.isNull else { return nil }
    if style == .json { return (isInQuery ? escape(name) + "=" : "") + escape(json.description) }
    let members: [(key: String, value: JSONValue)]? = json.members
    let values: [JSONValue] = members?.map(\.value) ?? json.array ?? [json]
    // The other styles have no spelling for a collection inside another.
    if style == .deepObject
      || (isInQuery && values.contains { $0.kind == .array || $0.kind == .object })
    {
      return try BodyContext(encoder: Self.encoder, arrayStyle: .brackets).formEncoded([
        name: json
      ])
    }
    guard !values.isEmpty else { return nil }
    return expand(
      values.map { escape($0.formText) }, keys: members?.map { escape($0.key) },
      name: escape(name))
  }

  private func expand(_ texts: [String], keys: [String]?, name: String) -> String {
    let isNamed: Bool = style != .simple && style != .label
    let lead: String = style == .label ? "." : style == .matrix ? ";" : ""
    guard explode else {
      let items: [String] = keys.map { zip($0, texts).flatMap { [$0, $1] } } ?? texts
      let separator: String =
        style == .spaceDelimited ? "%20" : style == .pipeDelimited ? "%7C" : ","
      return lead + (isNamed ? name + "=" : "") + items.joined(separator: separator)
    }
    let items: [String] =
      keys.map { zip($0, texts).map { "\($0)=\($1)" } }
      ?? texts.map { isNamed ? "\(name)=\($0)" : $0 }
    return lead + items.joined(separator: style == .simple ? "," : lead.isEmpty ? "&" : lead)
  }
}
