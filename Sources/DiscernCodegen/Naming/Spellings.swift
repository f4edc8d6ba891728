/// How a record's members are written.
struct RecordSpelling {
  let style: NameStyle
  let properties: [MemberName]
  let flattened: String?
  let extras: String?

  init(_ record: Record, in model: Model) {
    let keys: [String] = record.properties.map(\.key)
    let style: NameStyle = .best(upTo: keys.count) { style in
      keys.count { MemberNames.naturalName(for: $0, style: style) != nil }
    }
    var names = MemberNames()
    self.style = style
    properties = names.claim(keys, given: record.properties.map(\.name), style: style)
    flattened = record.flattened.map { index in
      var candidates: [String] = ["kind", "content", "details"]
      if case .union(let union) = model.declarations[index] {
        if union.form == .keyed { candidates.swapAt(0, 1) }
        if let key: String = union.form.contentKey(for: .absent) {
          candidates.insert(
            key.count > 2 ? Words(naming: key, filler: "value").camelCase() : "payload", at: 0)
        }
      }
      return names.claim(firstOf: candidates.filter { !ReservedNames.keywords.contains($0) })
    }
    extras = record.hasExtras ? names.claim(firstOf: ["others", "otherKeys"]) : nil
  }
}

/// How a union's cases are written.
struct UnionSpelling {
  struct Case {
    let name: MemberName
    /// The names of the payload's properties, if it is so small that they stand in the case itself.
    let labels: [String]?
  }

  private static let maxLabels: Int = 2

  let style: NameStyle
  let cases: [Case]
  /// The case for unknown tags.
  let otherwise: String?

  init(_ union: Union, in model: Model) {
    let isUntagged: Bool = union.form == .untagged
    let texts: [String] = union.cases.filter { $0.name == nil }.compactMap(\.tag.text)
    let perfect: Int =
      texts.count * 2 + (union.mayInlinePayloads && union.form != .scalar ? union.cases.count : 0)
    let style: NameStyle = .best(upTo: perfect) { style in
      isUntagged
        ? 0
        : texts.count { MemberNames.naturalName(for: $0, style: style) != nil } * 2
          + union.cases.count { Self.labels(for: $0, of: union, in: model, style: style) != nil }
    }
    let tagWords = Words(naming: union.innerTagKey ?? union.form.tagKey ?? "", filler: "value")
    var names = MemberNames()
    if union.form == .scalar { _ = ["allCases", "rawValue"].map { names.take($0) } }
    var named: ArraySlice<MemberName> = names.claim(
      texts, style: style, filler: tagWords.camelCase(), forEmpty: "empty")[...]

    self.style = style
    cases = union.cases.map { unionCase in
      let name: MemberName =
        (unionCase.tag.text == nil || unionCase.name != nil ? nil : named.popFirst())
        ?? names.claim(
          name: (unionCase.name ?? unionCase.title).map {
            Words(naming: $0, filler: "value").camelCase()
          } ?? Self.name(for: unionCase.tag, under: tagWords))
      return Case(
        name: MemberName(text: name.text, spellsItself: name.spellsItself || isUntagged),
        labels: Self.labels(for: unionCase, of: union, in: model, style: style))
    }
    otherwise = union.isOpen ? names.claim(firstOf: ["unknown", "unrecognized"]) : nil
  }

  private static func name(for tag: Tag, under key: Words) -> String {
    let isOutcome: Bool = Tag.outcomeKeys.contains(key.parts.joined())
    return switch tag {
    case .integer(let value): "\(key.camelCase())\(value < 0 ? "Minus" : "")\(value.magnitude)"
    case .bool(true): isOutcome ? "success" : "yes"
    case .bool(false): isOutcome ? "failure" : "no"
    case .null: "null"
    case .absent, .string: "plain"
    }
  }

  private static func labels(
    for unionCase: Union.Case, of union: Union, in model: Model, style: NameStyle
  )
    -> [String]?
  {
    guard union.mayInlinePayloads, case .tagged = union.form,
      let index: Int = unionCase.payload?.declaration,
      case .record(let record) = model.declarations[index], record.flattened == nil,
      !record.hasExtras, record.properties.count <= maxLabels,
      !record.properties.contains(where: {
        $0.type.wrapperName != nil || $0.isEmbedded || $0.key == union.form.tagKey
      })
    else { return nil }
    var names = MemberNames()
    let labels: [MemberName] = names.claim(
      record.properties.map(\.key), style: style, filler: "value")
    return labels.allSatisfy { $0.spellsItself && !$0.isKeyword } ? labels.map(\.text) : nil
  }
}
