/// Writes the extensions of a union: a table of its tags, and a `switch` for each direction.
///
/// A case is known to the runtime by its number in the declaration. `@Otherwise` is -1.
struct UnionGenerator {
  let type: CodableType
  let union: Union

  var source: String {
    let types: [Tokens] = union.cases.flatMap(\.types)
    let decoding: Code = type.decodingExtension(
      coding: types,
      traits: union.form == .keyed ? "[.seesClaims, .takesOutsideTag]" : ".seesClaims",
      body: decodingBody)
    let encoding: Code = type.encodingExtension(
      coding: types,
      body: Code("let union = _UnionWriter(Self.self, to: output, layout: Self._layout)")
        + Code("switch self {") + forEachCase(encodingCase) + Code("}"))
    return (type.sharedExtension(members: type.namingMembers(layout)) + decoding + encoding).text
  }

  private func forEachCase(_ code: (Int, Union.Case) -> Code) -> Code {
    Code(conditional: union.cases.enumerated().map { ($1.condition, code($0, $1)) })
  }

  private var layout: Code {
    Code(
      "private static var _layout: _UnionLayout",
      body: Code("let layout = _UnionLayout(\(union.form.source))") + forEachCase(layoutEntry)
        + Code("return layout"))
  }

  private func layoutEntry(_ number: Int, _ element: Union.Case) -> Code {
    if element.isOtherwise { return Code("layout.addOtherwise()") }
    var arguments: [String] = [String(number), element.name.name.quoted]
    if union.form != .untagged {
      arguments.append("tags: [\(element.tags.map(\.value.source).commaSeparated)]")
    }
    if union.form == .keyed {
      if !element.hasWireName { arguments.append("isWireName: false") }
      if case .value = element.payload {
        arguments.append("payload: _UnionLayout.payload(of: Self.\(element.name.text))")
      }
    }
    return Code("layout.add(\(arguments.commaSeparated))")
  }

  private var decodingBody: Code {
    let cases: Code =
      Code("switch union.caseNumber {") + forEachCase(decodingCase)
      + Code("default:", "  throw union.unlistedCase()", "}")
    return Code(
      "self = try _UnionReader.decode(Self.self, from: input, layout: Self._layout)",
      body: Code("(union: _UnionReader) throws -> Self in") + cases)
  }

  private func decodingCase(_ number: Int, _ element: Union.Case) -> Code {
    let name: String = element.name.text
    let body: Code
    switch element.payload {
    case .none:
      let check: String = element.isOtherwise ? "otherwiseWithoutPayload" : "noPayload"
      body = Code("try union.\(check)()", "return .\(name)")
    case .value(let label):
      let method: String = element.isOtherwise ? "otherwise" : "payload"
      body = Code("return .\(name)(\(label?.argumentLabel ?? "")try union.\(method)())")
    case .fields(let fields):
      body = Code("var fields = try union.fields()") + decoding(fields, ofCase: name)
    }
    return Code("case \(element.isOtherwise ? -1 : number):") + body.indented
  }

  /// To learn a case's defaults, it is first built without those values and taken apart again.
  private func decoding(_ fields: [Union.Field], ofCase name: String) -> Code {
    let required: String = fields.filter { !$0.hasDefault }
      .map { "\($0.label.argumentLabel)try fields.decode(\($0.key.readingSource))" }.commaSeparated
    guard fields.contains(where: \.hasDefault) else { return Code("return .\(name)(\(required))") }
    let pattern: String = fields.enumerated()
      .map { "\($1.hasDefault ? "var" : "let") value\($0)" }.commaSeparated
    let updates: [String] = fields.enumerated().filter(\.element.hasDefault)
      .map { "try fields.update(&value\($0), \($1.key.readingSource))" }
    let all: String = fields.enumerated().map { "\($1.label.argumentLabel)value\($0)" }
      .commaSeparated
    return Code(
      "guard case .\(name)(\(pattern)) = Self.\(name)(\(required)) else",
      body: Code("throw union.unlistedCase()"))
      + Code(lines: updates) + Code("return .\(name)(\(all))")
  }

  private func encodingCase(_ number: Int, _ element: Union.Case) -> Code {
    let values: [String] = element.types.indices.map { "let value\($0)" }
    let pattern: String = values.isEmpty ? "" : "(\(values.commaSeparated))"
    let body: Code
    switch (element.payload, element.isOtherwise) {
    case (.none, true): body = Code("throw union.nothingKept()")
    case (.none, false): body = Code("try union.encodeWithoutPayload(\(number))")
    case (.value, true): body = Code("try union.encodeOtherwise(value0)")
    case (.value, false): body = Code("try union.encode(\(number), payload: value0)")
    case (.fields(let fields), _):
      let statements: [String] = fields.enumerated().map { index, field in
        let method: String = field.keepsNull ? "encodeKeepingNull" : "encode"
        return "  try fields.\(method)(value\(index), \(field.key.writingSource))"
      }
      body =
        Code("try union.encodeFields(\(number)) { (fields: inout _RecordWriter) throws in")
        + Code(lines: statements) + Code("}")
    }
    return Code("case .\(element.name.text)\(pattern):") + body.indented
  }
}

extension UnionForm {
  fileprivate var source: String {
    switch self {
    case .tagged(let tag): ".tagged(\(tag.quoted))"
    case .adjacent(let tag, let content):
      ".adjacent(tag: \(tag.quoted), content: \(content.quoted))"
    case .namedByTag(let tag): ".namedByTag(\(tag.quoted))"
    case .keyed: ".keyed"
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
