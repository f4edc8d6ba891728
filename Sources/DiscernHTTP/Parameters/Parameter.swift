import Foundation

/// A named value in a path, a query, a header, a cookie or a form, with the style that serializes
/// it.
///
///     id: [1, 2]          .form     id=1&id=2           .matrix    ;id=1,2
///     at: {x: 1, y: 2}    .form     x=1&y=2             .simple    x,1,y,2
///     at: {x: [1]}        .indexed  at[x][0]=1
struct Parameter: Sendable, Hashable {
  /// Where a parameter stands, which decides what is escaped.
  enum Location {
    case path, query, header, cookie, part
  }

  typealias Pair = (name: String, text: String)

  let name: String
  let value: ParameterValue
  var encoding: ParameterEncoding = ParameterEncoding()

  /// The escaped names and values for a query, a form, a cookie or the fields of a multipart body.
  func pairs(in location: Location, context: EncodingContext) throws -> [Pair] {
    try ParameterSerializer(self, in: location, context: context).pairs()
  }

  /// The escaped text for a path or a header, or nil if there is nothing to send.
  func text(in location: Location, context: EncodingContext) throws -> String? {
    try ParameterSerializer(self, in: location, context: context).text()
  }
}

extension [Parameter] {
  /// The parameters as a query or a form has them.
  func formEncoded(context: EncodingContext) throws -> String {
    try flatMap { try $0.pairs(in: .query, context: context) }.map { "\($0.name)=\($0.text)" }
      .joined(separator: "&")
  }

  /// A parameter for each property of a value.
  init(
    propertiesOf value: any Encodable, fields: [String: ParameterEncoding] = [:],
    context: EncodingContext
  ) throws {
    self = try context.parameters.members(of: value).map {
      Parameter(name: $0.key, value: $0.value, encoding: fields[$0.key] ?? ParameterEncoding())
    }
  }

  /// A parameter for each item that is not nil, ordered by name.
  init(_ items: [String: Any?]) throws {
    self = try items.sorted { $0.key < $1.key }.compactMap { name, item in
      let value: ParameterValue? = try item.map(ParameterValue.init(any:))
      return value.flatMap { $0.isNull ? nil : Parameter(name: name, value: $0) }
    }
  }
}

/// How the client that sends a request wants its values spelled.
struct EncodingContext: Sendable {
  /// For a value that needs no strategies, and has a style of its own.
  static let standard: EncodingContext = EncodingContext(
    json: DiscernEncoder(), arrayStyle: .repeated)

  let json: JSONEncoder
  let parameters: ParameterEncoder
  let arrayStyle: ParameterStyle
  let call: CallState?

  init(json: JSONEncoder, arrayStyle: ParameterStyle, call: CallState? = nil) {
    (self.json, self.arrayStyle, self.call) = (json, arrayStyle, call)
    parameters = ParameterEncoder(following: json)
  }
}

private struct ParameterSerializer {
  private let name: String
  private let value: ParameterValue
  private let style: ParameterStyle
  private let explode: Bool
  private let allowReserved: Bool
  private let location: Parameter.Location
  private let encoder: ParameterEncoder

  init(_ parameter: Parameter, in location: Parameter.Location, context: EncodingContext) throws {
    let encoding: ParameterEncoding = parameter.encoding
    (name, encoder, allowReserved) = (parameter.name, context.parameters, encoding.allowReserved)
    self.location = location
    style = encoding.style ?? (encoding.explode == nil ? context.arrayStyle : .form)
    explode = encoding.explode ?? (style == .form)
    value =
      encoding.isJSON
      ? .text(try encoder.json(of: parameter.value))
      : try encoder.applyingStrategies(to: parameter.value)
  }

  // MARK: - Names and values

  func pairs() throws -> [Parameter.Pair] {
    var pairs: [Parameter.Pair] = []
    if style.usesBrackets {
      try append(value, named: name, arrays: style, to: &pairs)
    } else if explode, let members: [ParameterValue.Member] = value.members {
      for member in members { try append(member.value, named: member.key, to: &pairs) }
    } else if explode || value.children?.contains(where: { $0.text == nil }) != false {
      try append(value, named: name, to: &pairs)
    } else if let joined: String = try joined(items(of: value), by: style.delimiter) {
      pairs.append((escaped(name: name), joined))
    }
    return pairs
  }

  /// Serializes nested values with brackets, since OpenAPI's styles define no syntax for them.
  private func append(
    _ value: ParameterValue, named name: String, arrays: ParameterStyle = .repeated,
    to pairs: inout [Parameter.Pair]
  ) throws {
    if let members: [ParameterValue.Member] = value.members {
      for member in members {
        // Servers look for brackets after they have undone percent-encoding, so nothing escapes one.
        guard !member.key.isEmpty, !member.key.utf8.contains(where: "[]".utf8.contains) else {
          throw EncodingError(
            parameter: "the key \(member.key.quotedForMessage()) in \(name.quotedForMessage()) is "
              + "empty or has a bracket, and would be read as another parameter")
        }
        try append(member.value, named: "\(name)[\(member.key)]", arrays: arrays, to: &pairs)
      }
    } else if let elements: [ParameterValue] = value.elements {
      let isIndexed: Bool = arrays == .indexed || elements.contains { $0.text == nil }
      if arrays == .commas, !isIndexed {
        pairs += try joined(items(of: value), by: ",").map { [(escaped(name: name), $0)] } ?? []
        return
      }
      for (index, element) in elements.enumerated() {
        let suffix: String = isIndexed ? "[\(index)]" : arrays == .brackets ? "[]" : ""
        try append(element, named: name + suffix, arrays: arrays, to: &pairs)
      }
    } else {
      pairs.append((escaped(name: name), escaped(try text(of: value))))
    }
  }

  // MARK: - One text

  func text() throws -> String? {
    guard !value.isNull else { return nil }
    guard [.simple, .label, .matrix, .json].contains(style) else {
      guard location == .path else { return try joined(items(of: value), by: style.delimiter) }
      let texts: [String] = try pairs().map { "\($0.name)=\($0.text)" }
      return texts.isEmpty ? nil : texts.joined(separator: "&")
    }
    let lead: String = style == .label ? "." : style == .matrix ? ";" : ""
    let prefix: String = style == .matrix ? escaped(name: name) + "=" : ""
    guard explode, let children: [ParameterValue] = value.children else {
      return try joined(items(of: value), by: ",").map { lead + prefix + $0 }
    }
    let keys: [String] =
      value.members?.map { escaped(name: $0.key) + "=" } ?? children.map { _ in prefix }
    let items: [String] = try zip(keys, children).map { $0 + escaped(try text(of: $1)) }
    return try joined(items, by: lead.isEmpty ? "," : lead).map { lead + $0 }
  }

  // MARK: - Parts of both

  /// The escaped scalar, elements, or keys and values in turn.
  private func items(of value: ParameterValue) throws -> [String] {
    let all: [ParameterValue] =
      value.members?.flatMap { [.text($0.key), $0.value] } ?? value.elements ?? [value]
    return try all.map { escaped(try text(of: $0)) }
  }

  /// The text of a scalar, or the JSON of an array or an object.
  private func text(of value: ParameterValue) throws -> String {
    try value.text ?? encoder.json(of: value)
  }

  /// Nil if there are no items.
  private func joined(_ items: [String], by delimiter: String) throws -> String? {
    let separator: String = ",.;".contains(delimiter) ? delimiter : escaped(delimiter)
    let isList: Bool = value.children != nil
    guard !isList || !items.contains(where: { $0.range(of: separator, options: .literal) != nil })
    else {
      throw EncodingError(
        parameter:
          "an element of \(name.quotedForMessage()) holds \(delimiter.quotedForMessage()), "
          + "and would be read as two")
    }
    return items.isEmpty ? nil : items.joined(separator: separator)
  }

  private func escaped(name: String) -> String {
    switch location {
    case .path, .query: PercentEncoding.encode(name)
    case .cookie: PercentEncoding.encode(name) { $0[$1].isTokenByte }
    case .header, .part: name
    }
  }

  private func escaped(_ text: String) -> String {
    switch location {
    case .path: PercentEncoding.encode(text, sparing: allowReserved ? "/:@!$&'()*+,;=" : "")
    case .query: PercentEncoding.encode(text, sparing: allowReserved ? "/:@!$'()*,=?" : "")
    // Servers take a cookie as it is, so only what none may hold is escaped (RFC 6265, section 4.1.1).
    case .cookie: PercentEncoding.encode(text, sparing: "!#$%&'()*+/:<=>?@[]^`{|}")
    case .header, .part: text
    }
  }
}
