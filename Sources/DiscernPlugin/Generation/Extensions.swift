/// The extensions that unions and records have in common.
///
/// They stand at the top of the file, where the names around the declaration are out of reach. So
/// they repeat none of its types, and no expression but a check's rules. Standard names are qualified, since users have
/// their own `Decoder`.
extension CodableType {
  /// The body of a description that codes in these directions.
  typealias Describing = ([Direction]) -> Code

  /// The extensions of a model.
  ///
  /// Its one description hands over the conformances of its properties. Where those hold for only one
  /// direction or only some generic arguments, each direction gets a description of its own.
  ///
  /// - Parameters:
  ///   - kind: The name of the functions that make its coders.
  ///   - types: The types that are coded in a direction.
  ///   - hasProperties: Whether the description has any such conformances.
  ///   - hasChecks: Whether it has checks, which are fast only if the optimizer specializes them.
  ///     Without any, it is not optimized, since it runs once and that would only slow down the build.
  ///   - closures: What follows the call that makes the coder of a direction.
  ///   - members: The other members of a direction's extension.
  func extensions(
    of kind: String, coding types: (Direction) -> [Tokens], hasProperties: Bool,
    hasChecks: Bool = false,
    describing: Describing, adopting protocols: [String] = [], with described: Code = Code(),
    closures: (Direction) -> Code, members: (Direction) -> Code
  ) -> Code {
    let isSplit: Bool =
      hasProperties
      && (directions.contains { !requirements(for: $0, coding: types($0)).isEmpty }
        || Set(directions.map { "\(isNonisolated(for: $0))\(actor(for: $0))" }).count > 1)
    let attribute: String = hasChecks ? "" : "@_optimize(none) "
    var all: Code = describingExtension(
      attribute: attribute, body: describing(isSplit ? [] : directions), adopting: protocols,
      with: described)
    for direction in directions {
      let own = Code(
        "\(attribute)private static var \(direction.descriptionName): _Description",
        body: describing([direction]))
      let maker: Code = maker(
        of: kind, for: direction, isSplit: isSplit, closure: closures(direction))
      all += conformance(
        direction, coding: types(direction),
        members: standardMembers(for: direction) + namingMembers(maker) + members(direction)
          + (isSplit ? namingMembers(own) : Code()))
    }
    return all
  }

  /// How generated code names the type. In a class, a key path that starts with `Self` traps.
  var selfName: String { isClass ? "_Model" : "Self" }

  private func standardMembers(for direction: Direction) -> Code {
    guard direction == .encoding else {
      return Code(
        "\(access)\(isClass ? "convenience " : "")init(from decoder: any Swift.Decoder) throws",
        body: Code("try self.init(_decoder: decoder)"))
    }
    // A macro cannot see the type's other extensions, so a clash has to show `CodingKeys` in one.
    let unread: Code =
      directions.count == 2
      ? Code("enum CodingKeys {}  // Not read: remove yours, and use @WireKey, @When or 'names:'.")
      : Code()
    return Code(
      "\(access)func encode(to encoder: any Swift.Encoder) throws",
      body: Code("try self._encode(with: encoder)")) + unread
  }

  private func maker(of kind: String, for direction: Direction, isSplit: Bool, closure: Code)
    -> Code
  {
    let model: String =
      direction == .encoding
      ? "\(selfName).self" : "_Validator(\(isGeneric ? "generic: " : "")\(selfName).self)"
    let description: String =
      isSplit ? ", description: \(selfName).\(direction.descriptionName)" : ""
    let call = "_Value\(direction.coder).\(kind)(\(model), caches\(description))"
    return Code(
      "\(access)static func _make\(direction.coder)(_ caches: _ThreadCaches) -> _Value\(direction.coder)",
      body: closure.lines.isEmpty ? Code(call) : Code(call, body: closure))
  }

  private func describingExtension(
    attribute: String, body: Code, adopting protocols: [String], with others: Code
  )
    -> Code
  {
    let property = Code(
      "\(attribute)\(access)static var _modelDescription: _Description", body: body)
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

extension CodableType.Direction {
  fileprivate var descriptionName: String {
    self == .decoding ? "_decodedDescription" : "_encodedDescription"
  }
}
