/// An enum marked `@Union`, checked and reduced to what generation needs.
struct Union {
  /// An associated value that has a label, or a place in a row.
  struct Field {
    let label: Token?
    let key: Key
    let hasDefault: Bool
    /// Whether a nil has to be written, because leaving it out would read back as the default.
    let keepsNull: Bool
    let container: ContainerCall?
  }

  enum Payload {
    case none
    /// One value that is the whole payload. Only that of `@Otherwise` can have a label.
    case value(label: Token?)
    case fields([Field])
  }

  struct Case {
    let name: Token
    /// The tags that select the case, each with the place where it is written.
    let tags: [(value: _UnionTag, place: Token)]
    /// Whether `names:` or `@When` spelled the tags.
    let hasWireName: Bool
    let isOtherwise: Bool
    let payload: Payload
    /// The types of the associated values.
    let types: [Tokens]
    let condition: Condition
    let documentation: String?
  }

  let form: _UnionForm
  private let style: NameStyle?
  private(set) var cases: [Case] = []

  init(_ declaration: Declaration, macro: Attribute, _ diagnostics: Diagnostics) throws(Diagnostic)
  {
    form = try _UnionForm(of: macro)
    style = try NameStyle(of: macro)
    guard declaration.members.contains(where: { $0.keyword.text == "case" }) else {
      throw Diagnostic("a union needs at least one case", at: declaration.keyword)
    }
    for member: Member in declaration.members {
      cases += diagnostics.attempt { () throws(Diagnostic) in try cases(of: member) } ?? []
    }
    checkClaims(diagnostics)
  }

  private func cases(of member: Member) throws(Diagnostic) -> [Case] {
    let declared: [EnumCase] = try member.cases()
    let marked: (marker: Marker, attribute: Attribute)? = try Marker.of(
      member, declaring: declared.count, inUnion: true)
    let isOtherwise: Bool = marked?.marker == .otherwise
    let when: Attribute? = isOtherwise ? nil : marked?.attribute
    return try declared.map { element throws(Diagnostic) in
      if member.attributes.contains(where: { $0.isAvailability("unavailable") }) {
        throw Diagnostic(
          "an unavailable case cannot be decoded; remove it, or put it in an '#if'",
          at: element.name)
      }
      return Case(
        name: element.name, tags: isOtherwise ? [] : try tags(of: element, when: when),
        hasWireName: when != nil || style != nil, isOtherwise: isOtherwise,
        payload: isOtherwise ? try keptPayload(of: element) : try payload(of: element),
        types: element.values.map(\.type), condition: member.condition,
        documentation: member.documentation(of: element.name))
    }
  }

  private func tags(
    of element: EnumCase, when: Attribute?
  ) throws(Diagnostic) -> [(value: _UnionTag, place: Token)] {
    var tags: [(value: _UnionTag, place: Token)] = []
    if let when {
      for argument: Attribute.Argument in when.arguments ?? [] {
        tags.append((try _UnionTag(argument), argument.start))
      }
      if tags.isEmpty { throw Diagnostic("@When needs a tag, as in @When(\"a\")", at: when.start) }
    } else if let rawValue: Tokens = element.rawValue {
      throw Diagnostic(
        "a raw value is not a tag; write @When(\(rawValue.spelling)) in front of this case",
        at: rawValue.first ?? element.name)
    } else if form != .untagged {
      tags = [(.string((style ?? .asWritten).spell(element.name.name)), element.name)]
    }
    for (tag, place): (_UnionTag, Token) in tags {
      if let problem: String = tag.problem(in: form, hasPayload: !element.values.isEmpty) {
        throw Diagnostic(problem, at: place)
      }
    }
    return tags
  }

  private func keptPayload(of element: EnumCase) throws(Diagnostic) -> Payload {
    guard element.values.count <= 1 else {
      throw Diagnostic(
        "the @Otherwise case keeps the whole value; give it one payload, such as JSONValue, or none",
        at: element.name)
    }
    return element.values.first.map { .value(label: $0.label) } ?? .none
  }

  private func payload(of element: EnumCase) throws(Diagnostic) -> Payload {
    guard let first: EnumCase.Value = element.values.first else { return .none }
    guard form != .scalar else {
      throw Diagnostic(
        "a scalar union is only its tag; remove the payload, or mark the case @Otherwise",
        at: element.name)
    }
    if form == .row {
      return .fields(
        element.values.map { Field($0, key: Key(name: $0.label ?? element.name, style: style)) })
    }
    if element.values.count == 1, first.label == nil { return .value(label: nil) }
    var keys: Set<[_PathStep]> = []
    return .fields(
      try element.values.map { value throws(Diagnostic) in
        guard let label: Token = value.label else {
          throw Diagnostic(
            "this value has no key; label every value of '\(element.name.name)'",
            at: value.type.first ?? element.name)
        }
        let key = Key(name: label, style: style)
        let path: [_PathStep] = key.writtenPath
        guard path != form.tagAmongLabels, keys.insert(path).inserted else {
          let owner: String = path == form.tagAmongLabels ? "the tag" : "another label"
          throw Diagnostic(
            "\(owner) already has the key \(path.shortSource); rename this label", at: label)
        }
        return Field(value, key: key)
      })
  }

  private func checkClaims(_ diagnostics: Diagnostics) {
    var tags: Owners<_UnionTag> = Owners()
    var otherwise: Owners<Marker> = Owners()
    for element: Case in cases {
      if element.isOtherwise,
        let rival: String = otherwise.rival(
          for: .otherwise, of: element.name, if: element.condition)
      {
        diagnostics.add(
          "'\(rival)' already takes the unknown tags; keep one @Otherwise", at: element.name)
      }
      for (tag, place): (_UnionTag, Token) in element.tags {
        guard let rival: String = tags.rival(for: tag, of: element.name, if: element.condition)
        else { continue }
        diagnostics.add(
          "the tag \(tag.literal) already selects '\(rival)'; remove it, or choose another with @When",
          at: place)
      }
    }
  }
}

extension Union.Field {
  fileprivate init(_ value: EnumCase.Value, key: Key) {
    self.init(
      label: value.label, key: key, hasDefault: value.defaultValue != nil,
      keepsNull: value.defaultValue?.isNil == false,
      container: ContainerCall(forType: value.type, value: nil))
  }
}
