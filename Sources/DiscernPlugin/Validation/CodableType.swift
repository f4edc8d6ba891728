/// What the extensions of a union or a record have in common: which there are, and their headers.
struct CodableType {
  /// Decoding or encoding. The raw value is the standard protocol.
  enum Direction: String, CaseIterable {
    case decoding = "Decodable"
    case encoding = "Encodable"

    var coder: String { self == .decoding ? "Decoder" : "Encoder" }
  }

  let name: String
  /// The directions to generate.
  let directions: [Direction]
  /// The `@available` attributes of the type and of those around it.
  let availability: [String]
  /// Whether generated code has to name a case or a property that is deprecated.
  let hasDeprecatedMembers: Bool
  let declaration: Declaration
  private let enclosing: [Declaration]
  private let missing: Set<String>

  /// The declaration, if it is of the kind that the macro is for.
  static func requireKind(
    of declaration: Declaration?, isUnion: Bool, attribute: Attribute
  ) throws(Diagnostic) -> Declaration {
    if let declaration, declaration.keyword.text == (isUnion ? "enum" : "struct") {
      return declaration
    }
    guard !isUnion else {
      throw Diagnostic(
        "@Union needs an enum; for a struct or a class, use @Record", at: attribute.start)
    }
    guard let declaration, declaration.isClass else {
      throw Diagnostic(
        "@Record needs a struct or a final class; for an enum, use @Union", at: attribute.start)
    }
    guard declaration.hasModifier("final") else {
      throw Diagnostic(
        "@Record needs a final class; make it final, or for a class hierarchy, use plain Codable",
        at: declaration.keyword,
        fixIt: Diagnostic.FixIt(
          message: "add 'final'", range: declaration.keyword.range, replacement: "final class"))
    }
    return declaration
  }

  init(
    _ declaration: Declaration, named name: String, macro: Attribute, enclosing: [Declaration],
    missing: [InheritedType], _ diagnostics: Diagnostics
  ) {
    self.name = name
    self.declaration = declaration
    self.enclosing = enclosing
    self.missing = Set(missing.map(\.name))
    let listed: [Direction] = Direction.allCases.filter { declaration.listing(of: $0) != nil }
    directions = listed.isEmpty ? Direction.allCases : listed
    availability = ([declaration] + enclosing).flatMap(\.attributes)
      .filter { $0.name == "available" }.map(\.tokens.verbatim)
    hasDeprecatedMembers = declaration.members.contains { member in
      ["var", "let", "case"].contains(member.keyword.text)
        && member.attributes.contains { $0.isAvailability("deprecated") }
    }
    checkReachable(diagnostics)
    for member: Member in declaration.members { check(member, macro: macro, diagnostics) }
  }

  /// What goes in front of a witness so that it is as visible as the type, with its space.
  var access: String {
    let chain: [Declaration] = [declaration] + enclosing
    let levels: [String] = chain.indices.filter { !chain[$0].isExtension }.flatMap { index in
      let parent: Declaration? = chain.dropFirst(index + 1).first
      let inherited: [String]? = parent?.isExtension == true ? parent?.access : nil
      return chain[index].access ?? inherited ?? ["internal"]
    }
    guard levels.allSatisfy(["open", "public", "package", "@usableFromInline"].contains) else {
      return ""
    }
    let narrowings: [String] = ["@usableFromInline", "package"].filter(levels.contains)
    return (narrowings.isEmpty ? ["public"] : narrowings).map { $0 + " " }.joined()
  }

  /// The protocols that the extension for `direction` adds.
  func conformances(for direction: Direction) -> [String] {
    let standard: [String] =
      missing.contains(direction.rawValue) ? ["Swift.\(direction.rawValue)"] : []
    return (standard + ["_\(direction.coder)Providing"]).map { actor(for: direction) + $0 }
  }

  /// The global actor of a conformance, with its space. A class's properties are its actor's alone.
  func actor(for direction: Direction) -> String {
    let listed: String? = declaration.listing(of: direction)?.globalActor
    return (listed ?? (isClass && isOnMainActor ? "@MainActor" : nil)).map { $0 + " " } ?? ""
  }

  var simpleName: String { declaration.name }
  var isGeneric: Bool { ([declaration] + enclosing).contains { !$0.genericParameters.isEmpty } }
  var isClass: Bool { declaration.isClass }

  private var isOnMainActor: Bool { declaration.attributes.contains { $0.name == "MainActor" } }

  /// The `where` clause of the extension for `direction`, given the types that are coded.
  ///
  /// A conformance that the declaration lists has no conditions, so its extension has none.
  func requirements(for direction: Direction, coding types: [Tokens]) -> [String] {
    guard declaration.listing(of: direction) == nil else { return [] }
    return GenericUse.parameters(usedBy: types, in: declaration, enclosing: enclosing)
      .map { "\($0): Swift.\(direction.rawValue)" }
  }

  /// Whether the conformance is free of any actor, as a synthesized one would be.
  ///
  /// Under default MainActor isolation an extension is isolated unless it says otherwise, even if
  /// its type is not. Saying so without cause would lock out payloads that are isolated.
  /// Protocols that refine `Sendable` free a type too. A macro can only know the common ones, and
  /// knows those that refine `Polymorphic` by their requirement.
  func isNonisolated(for direction: Direction) -> Bool {
    if let listing: InheritedType = declaration.listing(of: direction) {
      if listing.isNonisolated || listing.globalActor != nil { return listing.isNonisolated }
    }
    let freeing: Set<String> = ["Error", "LocalizedError", "CodingKey", "Polymorphic"]
    if isOnMainActor { return !isClass }
    return declaration.inheritedTypes.contains { freeing.contains($0.name) }
      || declaration.members.contains { $0.tokens.first?.text == "typeExtractor" }
      || ([declaration] + enclosing).contains { $0.hasModifier("nonisolated") }
  }

  /// Generated extensions stand at the top of the file, where a nested private type has no name.
  private func checkReachable(_ diagnostics: Diagnostics) {
    for nested: Declaration in ([declaration] + enclosing).dropLast() {
      guard let word: Token = nested.modifiers.first(where: { $0.text == "private" }) else {
        continue
      }
      diagnostics.add(
        "a macro cannot extend a nested private type; make '\(nested.name)' fileprivate", at: word,
        fixIt: Diagnostic.FixIt(
          message: "use 'fileprivate'", range: word.range, replacement: "fileprivate"))
    }
  }

  private func check(_ member: Member, macro: Attribute, _ diagnostics: Diagnostics) {
    if let direction: Direction = member.handwrittenDirection, directions.contains(direction) {
      let other: Direction = direction == .decoding ? .encoding : .decoding
      diagnostics.add(
        "@\(macro.name) generates this; remove it, or list only '\(other.rawValue)' on the type "
          + "and add '\(direction.rawValue)' in an extension", at: member.keyword)
    } else if member.keyword.text == "enum", member.tokens.first?.text == "CodingKeys",
      directions.count == 2
    {
      let marker: String = declaration.keyword.text == "enum" ? "@When" : "@WireKey"
      diagnostics.add(
        "@\(macro.name) does not read CodingKeys; remove it, and use \(marker) or 'names:'",
        at: member.keyword)
    } else if member.keyword.kind == .poundWord,
      !["#warning", "#error", "#sourceLocation"].contains(member.keyword.text)
    {
      diagnostics.add(
        "@\(macro.name) cannot see what '\(member.keyword.text)' declares; move it to an extension",
        at: member.keyword)
    }
  }
}

extension Declaration {
  fileprivate var isExtension: Bool { keyword.text == "extension" }

  /// The words that set the declaration's visibility, or nil if it has none.
  fileprivate var access: [String]? {
    if attributes.contains(where: { $0.name == "usableFromInline" }) {
      return ["@usableFromInline"] + ["package"].filter(hasModifier)
    }
    return ["open", "public", "package", "internal", "fileprivate", "private"]
      .first(where: hasModifier).map { [$0] }
  }

  /// The entry after the colon that names the direction's protocol, or `Codable`.
  fileprivate func listing(of direction: CodableType.Direction) -> InheritedType? {
    inheritedTypes.first { $0.name == direction.rawValue || $0.name == "Codable" }
  }
}

extension Member {
  /// The direction that this member implements, if it is `init(from:)` or `encode(to:)`.
  fileprivate var handwrittenDirection: CodableType.Direction? {
    var rest: Tokens = tokens
    let isEncode: Bool = keyword.text == "func" && !hasModifier("static") && rest.take("encode")
    guard isEncode || keyword.text == "init", let parameters: Tokens = rest.takeGroup("("),
      parameters.parts().count == 1, parameters.first?.text == (isEncode ? "to" : "from"),
      parameters.last?.text == (isEncode ? "Encoder" : "Decoder")
    else { return nil }
    return isEncode ? .encoding : .decoding
  }
}
