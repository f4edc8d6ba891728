/// The extensions that unions and records have in common.
///
/// They stand at the top of the file, where the names around the declaration are out of reach. So
/// they repeat none of its types, and no expression but a check's rules. Standard names are qualified, since users have
/// their own `Decoder`.
extension CodableType {
  /// The extension that decodes, if the type does.
  func decodingExtension(coding types: [Tokens], others: Code = Code(), body: Code) -> Code {
    let initializer = "\(access)\(isClass ? "convenience " : "")init"
    let standard = Code(
      "\(initializer)(from decoder: any Swift.Decoder) throws",
      body: Code("try self.init(_from: _Input(decoder))"))
    let validation: String =
      isGeneric
      ? "try input._validate(generic: self)"
      : "if _Input._validates(Self.self) { try input._validate(self) }"
    let direct = Code(
      "\(initializer)(_from input: __shared _Input) throws", body: body + Code(validation))
    return conformance(
      .decoding, coding: types,
      members: namingMembers(standard) + namingMembers(direct) + others)
  }

  /// The extension that encodes, if the type does.
  func encodingExtension(coding types: [Tokens], body: Code) -> Code {
    let standard = Code(
      "\(access)func encode(to encoder: any Swift.Encoder) throws",
      body: Code("try _Output.encode(self, to: encoder)"))
    let direct = Code("\(access)func _encode(to output: _Output) throws", body: body)
    // A macro cannot see the type's other extensions, so a clash has to show `CodingKeys` in one.
    let unread: Code =
      directions.count == 2
      ? Code("enum CodingKeys {}  // Not read: remove yours, and use @WireKey, @When or 'names:'.")
      : Code()
    return conformance(.encoding, coding: types, members: standard + namingMembers(direct) + unread)
  }

  /// The extension with the description, which both directions use.
  func describingExtension(
    body: Code, adopting protocols: [String] = [], with others: Code = Code()
  )
    -> Code
  {
    let property = Code("\(access)static var _modelDescription: _Description", body: body)
    let isolation: String = isClass ? directions.first.map(actor) ?? "" : ""
    return typeExtension(
      "\(name): \((["_Described"] + protocols).map { isolation + $0 }.commaSeparated)",
      isNonisolated: directions.contains(where: isNonisolated),
      members: namingMembers(property) + others)
  }

  /// The statements that put doc comments into the description called `name`, if the type asks.
  func documenting(_ name: String, members: [(condition: Condition, text: String?)]) -> Code {
    guard declaration.isDocumented else { return Code() }
    let summary: String? = declaration.documentation.map {
      "\(name).documentation.summary = \($0.quoted)"
    }
    return Code(lines: [summary].compactMap { $0 })
      + Code(
        conditional: members.enumerated().compactMap { number, member in
          member.text.map {
            (member.condition, Code("\(name).documentation.members[\(number)] = \($0.quoted)"))
          }
        })
  }

  /// A function that names the type's members. Only a deprecated one may name deprecated ones.
  func namingMembers(_ function: Code) -> Code {
    hasDeprecatedMembers ? Code("@available(*, deprecated)") + function : function
  }

  private func conformance(_ direction: Direction, coding types: [Tokens], members: Code) -> Code {
    guard directions.contains(direction) else { return Code() }
    let requirements: [String] = requirements(for: direction, coding: types)
    let header: String =
      "\(name): \(conformances(for: direction).commaSeparated)"
      + (requirements.isEmpty ? "" : " where \(requirements.commaSeparated)")
    return typeExtension(header, isNonisolated: isNonisolated(for: direction), members: members)
  }

  private func typeExtension(_ header: String, isNonisolated: Bool, members: Code) -> Code {
    Code(lines: availability)
      + Code("\(isNonisolated ? "nonisolated " : "")extension \(header)", body: members)
  }
}
