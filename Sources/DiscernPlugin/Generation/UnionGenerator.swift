/// Writes the extensions of a union: its description, and a `switch` for each direction.
///
/// A case is known to the runtime by its number in the declaration. `@Otherwise` is -1.
struct UnionGenerator {
  let type: CodableType
  let union: Union

  var source: String {
    let types: [Tokens] = union.cases.flatMap(\.types)
    let decoding: Code = type.decodingExtension(coding: types, others: makers, body: decodingBody)
    let encoding: Code = type.encodingExtension(
      coding: types,
      body: Code("var union = _UnionWriter(output, Self.self)", "switch self {")
        + forEachCase(encodingCase) + Code("}"))
    let describing: Code =
      union.form == .scalar
      ? type.describingExtension(body: description, adopting: ["_ScalarUnion"], with: scalarCase)
      : type.describingExtension(body: description)
    return (describing + decoding + encoding).text
  }

  private func forEachCase(_ code: (Int, Union.Case) -> Code) -> Code {
    Code(conditional: union.cases.enumerated().map { ($1.condition, code($0, $1)) })
  }

  private var description: Code {
    Code("let union = _UnionDescription(\(union.form.source))") + forEachCase(descriptionEntry)
      + type.documenting("union", members: union.cases.map { ($0.condition, $0.documentation) })
      + Code("return .union(union)")
  }

  private func descriptionEntry(_ number: Int, _ element: Union.Case) -> Code {
    if element.isOtherwise { return Code("union.addOtherwise()") }
    var arguments: [String] = [String(number), element.name.name.quoted]
    if union.form != .untagged {
      arguments.append("tags: [\(element.tags.map(\.value.source).commaSeparated)]")
    }
    if union.form.isKeyed && !element.hasWireName { arguments.append("isWireName: false") }
    if case .fields(let fields) = element.payload, fields.count == 1 {
      arguments.append("key: \(fields[0].key.source), hasDefault: \(fields[0].hasDefault)")
    } else if case .fields(let fields) = element.payload {
      arguments.append("keys: [\(fields.map(\.key.source).commaSeparated)]")
      let defaults: [String] = fields.indices.filter { fields[$0].hasDefault }.map(String.init)
      if !defaults.isEmpty { arguments.append("defaults: [\(defaults.commaSeparated)]") }
    }
    let call = "union.add(\(arguments.commaSeparated))"
    guard !element.types.isEmpty else { return Code(call) }
    return Code(
      "\(call) { (value: Self) in",
      "  guard case \(element.pattern) = value else { throw _UnionDescription.OtherCase() }",
      "  return (\(element.valueNames.commaSeparated))", "}")
  }

  private var scalarCase: Code {
    let cases: Code = forEachCase { number, element in
      let kept: String = element.valueNames.first ?? "nil"
      return Code(
        "case \(element.pattern): \(element.isOtherwise ? ".otherwise(\(kept))" : ".known(\(number))")"
      )
    }
    return type.namingMembers(
      Code("\(type.access)var _case: _ScalarCase", body: Code("switch self {") + cases + Code("}")))
  }

  // MARK: - Decoding

  private var decodingBody: Code {
    Code(
      union.form == .untagged
        ? "self = try _UnionReader.bestFit(for: input) { try Self._make($0) }"
        : "self = try Self._make(_UnionReader(input, Self.self))")
  }

  /// The function that builds the case which the runtime has selected, and its other users.
  private var makers: Code {
    let make = Code(
      "private static func _make(_ union: _UnionReader) throws -> Self",
      body: Code("switch union.caseNumber {") + forEachCase(decodingCase)
        + Code("default:", "  throw union.unlistedCase()", "}"))
    guard union.form.isKeyed else { return type.namingMembers(make) }
    let named = Code(
      "\(type.access)static var _named: _NamedDecoding<Self>? { _UnionReader.named { try Self._make($0) } }"
    )
    return type.namingMembers(make) + type.namingMembers(named)
  }

  private func decodingCase(_ number: Int, _ element: Union.Case) -> Code {
    let name: String = element.name.text
    let body: Code
    switch element.payload {
    case .none:
      let check: String = element.isOtherwise ? "otherwiseWithoutPayload" : "noPayload"
      body = Code("try union.\(check)()", "return .\(name)")
    case .value(let label):
      let method: String = element.isOtherwise ? "otherwise" : "value"
      body = Code("return .\(name)(\(label?.argumentLabel ?? "")try union.\(method)())")
    case .fields(let fields):
      body = Code("var fields = try union.fields()") + decoding(fields, ofCase: name)
    }
    return Code("case \(element.isOtherwise ? -1 : number):") + body.indented
  }

  /// To learn a case's defaults, it is first built without those values and taken apart again.
  private func decoding(_ fields: [Union.Field], ofCase name: String) -> Code {
    let required: String = fields.enumerated().filter { !$1.hasDefault }
      .map { "\($1.label?.argumentLabel ?? "")try \($1.calls(as: $0).decode)" }.commaSeparated
    guard fields.contains(where: \.hasDefault) else { return Code("return .\(name)(\(required))") }
    let pattern: String = fields.enumerated()
      .map { "\($1.hasDefault ? "var" : "let") value\($0)" }.commaSeparated
    let updates: [String] = fields.enumerated().filter(\.element.hasDefault)
      .map { $1.calls(as: $0).update("value\($0)") }
    let all: String = fields.enumerated().map { "\($1.label?.argumentLabel ?? "")value\($0)" }
      .commaSeparated
    return Code(
      "guard case .\(name)(\(pattern)) = Self.\(name)(\(required)) else",
      body: Code("throw union.unlistedCase()"))
      + Code(lines: updates) + Code("return .\(name)(\(all))")
  }

  // MARK: - Encoding

  private func encodingCase(_ number: Int, _ element: Union.Case) -> Code {
    let body: Code
    switch (element.payload, element.isOtherwise) {
    case (.none, true): body = Code("throw union.nothingKept()")
    case (.none, false): body = Code("try union.encodeWithoutPayload(\(number))")
    case (.value, true): body = Code("try union.encodeOtherwise(value0)")
    case (.value, false): body = Code("try union.encode(\(number), value: value0)")
    case (.fields(let fields), _):
      let isRow: Bool = union.form == .row
      body =
        Code("var fields = try union.\(isRow ? "beginRow" : "beginFields")(\(number))")
        + Code(
          lines: fields.enumerated().map { $1.calls(as: $0).encode("value\($0)", inRow: isRow) })
        + Code(isRow ? "fields.finish()" : "try union.endFields(\(number), fields)")
    }
    return Code("case \(element.pattern):") + body.indented
  }
}

extension Union.Case {
  fileprivate var valueNames: [String] { types.indices.map { "value\($0)" } }

  /// The pattern that matches the case and binds `valueNames`.
  fileprivate var pattern: String {
    ".\(name.text)" + (types.isEmpty ? "" : "(\(valueNames.map { "let \($0)" }.commaSeparated))")
  }
}

extension Union.Field {
  fileprivate func calls(as number: Int) -> FieldCalls {
    FieldCalls(number: number, container: container, keepsNull: keepsNull)
  }
}

extension UnionForm {
  fileprivate var source: String {
    switch self {
    case .tagged(let tag): ".tagged(\(tag.source))"
    case .adjacent(let tag, let content):
      ".adjacent(tag: \(tag.source), content: \(content.source))"
    case .namedByTag(let tag): ".namedByTag(\(tag.source))"
    case .keyed: ".keyed"
    case .keyedOrScalar: ".keyedOrScalar"
    case .row: ".row"
    case .scalar: ".scalar"
    case .untagged: ".untagged"
    }
  }
}

extension Tag {
  fileprivate var source: String {
    switch self {
    case .string: ".string(\(self))"
    case .integer: ".integer(\(self))"
    case .bool: ".bool(\(self))"
    case .null, .absent: description
    }
  }
}

extension Token {
  /// The word as a label in a call, where the compiler warns of backticks that are not needed.
  fileprivate var argumentLabel: String {
    let isPlain: Bool =
      name.utf8.allSatisfy { $0.isWordPart && $0 < 0x80 } && name.utf8.first?.isDigit == false
    return "\(isPlain && name != "inout" ? name : text): "
  }
}
