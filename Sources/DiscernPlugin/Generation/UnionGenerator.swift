/// Writes the extensions of a union: its description, and a `switch` for each direction.
///
/// A case is known to the runtime by its number in the declaration. `@Otherwise` is -1.
struct UnionGenerator {
  let type: CodableType
  let union: Union

  var source: String {
    let isScalar: Bool = union.form == .scalar
    return type.extensions(
      of: "union", coding: { _ in union.cases.flatMap(\.types) },
      hasProperties: union.cases.contains { !$0.fields.isEmpty }, describing: description,
      adopting: isScalar ? ["_ScalarUnion"] : [],
      with: isScalar ? scalarCase + ScalarMembers(type: type, union: union).code : Code(),
      closures: { Code($0 == .decoding ? "try Self._make($0)" : "try $0._write(to: &$1)") },
      members: { type.namingMembers($0 == .decoding ? maker : writer) }
    ).text
  }

  private func forEachCase(_ code: (Int, Union.Case) -> Code) -> Code {
    Code(conditional: union.cases.enumerated().map { ($1.condition, code($0, $1)) })
  }

  private func description(for directions: [CodableType.Direction]) -> Code {
    Code("let union = _UnionDescription(\(union.form.source))")
      + forEachCase { descriptionEntry($0, $1, for: directions) }
      + type.documenting("union", members: union.cases.map { ($0.condition, $0.documentation) })
      + Code("return .union(union)")
  }

  private func descriptionEntry(
    _ number: Int, _ element: Union.Case, for directions: [CodableType.Direction]
  ) -> Code {
    if element.isOtherwise {
      guard let payload: Tokens = element.types.first else { return Code("union.addOtherwise()") }
      let keepsAnyKey: Bool = payload.contains { $0.text == "JSONValue" }
      return Code("union.addOtherwise(\(keepsAnyKey ? "keepsAnyKey" : "hasPayload"): true)")
    }
    var arguments: [String] = [String(number), element.name.name.quoted]
    if union.form != .untagged {
      arguments.append("tags: [\(element.tags.map(\.value.source).commaSeparated)]")
    }
    if union.form.isKeyed && !element.hasWireName { arguments.append("isWireName: false") }
    let (fields, builder): ([Union.Field], String) = (element.fields, "fields\(number)")
    let call: String =
      (fields.isEmpty ? "union.add" : "let \(builder) = union.addFields")
      + "(\(arguments.commaSeparated))"
    guard !element.types.isEmpty else { return Code(call) }
    return Code(
      "\(call) { (value: Self) in",
      "  guard case \(element.pattern) = value else { throw _UnionDescription.OtherCase() }",
      "  return (\(element.valueNames.commaSeparated))", "}")
      + Code(
        lines: fields.enumerated().map { index, field in
          PropertyEntry(
            number: index, role: field.key.source,
            keyPath: fields.count == 1 ? "\\.self" : "\\.\(index)", container: field.container,
            hasDefault: field.hasDefault, keepsNull: field.keepsNull
          ).source(addingTo: builder, for: directions)
        })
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

  /// The function that builds the case which the runtime has selected.
  private var maker: Code {
    Code(
      "private static func _make(_ union: _UnionReader) throws -> Self",
      body: Code("switch union.caseNumber {") + forEachCase(decodingCase)
        + Code("default:", "  throw union.unlistedCase()", "}"))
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
      body = Code(
        "return try union.fields",
        body: Code("(fields: _Fields) -> Self in") + decoding(fields, ofCase: name))
    }
    return Code("case \(element.isOtherwise ? -1 : number):") + body.indented
  }

  /// To learn a case's defaults, it is first built without those values and taken apart again.
  private func decoding(_ fields: [Union.Field], ofCase name: String) -> Code {
    let required: String = fields.enumerated().filter { !$1.hasDefault }
      .map { "\($1.label?.argumentLabel ?? "")fields.take(\($0))" }.commaSeparated
    guard fields.contains(where: \.hasDefault) else { return Code("return .\(name)(\(required))") }
    let pattern: String = fields.enumerated()
      .map { "\($1.hasDefault ? "var" : "let") value\($0)" }.commaSeparated
    let updates: [String] = fields.enumerated().filter(\.element.hasDefault)
      .map { "fields.update(&value\($0.offset), \($0.offset))" }
    let all: String = fields.enumerated().map { "\($1.label?.argumentLabel ?? "")value\($0)" }
      .commaSeparated
    return Code(
      "let bare = Self.\(name)(\(required))",
      "guard case .\(name)(\(pattern)) = bare else { return bare }")
      + Code(lines: updates) + Code("return .\(name)(\(all))")
  }

  // MARK: - Encoding

  /// The function that hands a value's case to the runtime.
  private var writer: Code {
    Code(
      "private func _write(to union: inout _UnionWriter) throws",
      body: Code("switch self {") + forEachCase(encodingCase) + Code("}"))
  }

  private func encodingCase(_ number: Int, _ element: Union.Case) -> Code {
    let body: Code
    switch (element.payload, element.isOtherwise) {
    case (.none, true): body = Code("throw union.nothingKept()")
    case (.none, false): body = Code("try union.encodeWithoutPayload(\(number))")
    case (.value, true): body = Code("try union.encodeOtherwise(value0)")
    case (.value, false): body = Code("try union.encode(\(number), value: value0)")
    case (.fields, _):
      body = Code("try union.encode(\(number), fields: (\(element.valueNames.commaSeparated)))")
    }
    return Code("case \(element.pattern):") + body.indented
  }
}

extension Union.Case {
  fileprivate var fields: [Union.Field] {
    if case .fields(let fields) = payload { fields } else { [] }
  }

  fileprivate var valueNames: [String] { types.indices.map { "value\($0)" } }

  /// The pattern that matches the case and binds `valueNames`.
  fileprivate var pattern: String {
    ".\(name.text)" + (types.isEmpty ? "" : "(\(valueNames.map { "let \($0)" }.commaSeparated))")
  }
}

extension _UnionForm {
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

extension _UnionTag {
  fileprivate var source: String {
    switch self {
    case .string: ".string(\(literal))"
    case .integer: ".integer(\(literal))"
    case .bool: ".bool(\(literal))"
    case .null, .absent: literal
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
