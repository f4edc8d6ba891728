/// A type or an extension, as far as the macros need to know it.
struct Declaration {
  let attributes: [Attribute]
  let modifiers: [Token]
  /// `struct`, `enum`, `class`, `actor`, `protocol` or `extension`.
  let keyword: Token
  let name: String
  /// The generic parameters that stand for one type. Packs and values are left out.
  let genericParameters: [String]
  let inheritedTypes: [InheritedType]
  let members: [Member]

  /// Parses a declaration. Nil if it declares something other than a type or an extension.
  init?(parsing source: SourceText) throws(Diagnostic) {
    var rest: Tokens = try Lexer.tokens(of: source)
    var attributes: [Attribute] = try Attribute.list(taking: &rest)
    while let directive: Token = rest.first, Keywords.directives.contains(directive.text) {
      _ = ConditionTracker.takeDirective(&rest)
      attributes += try Attribute.list(taking: &rest)
    }
    self.attributes = attributes
    modifiers = Keywords.takeModifiers(&rest)
    guard let keyword: Token = rest.takeWord(), Keywords.types.contains(keyword.text) else {
      return nil
    }
    self.keyword = keyword
    name = rest.take(before: "<", ":", "where", "{").spelling
    genericParameters = (rest.takeGroup("<") ?? []).parts().compactMap { parameter in
      var rest: Tokens = parameter
      let name: Tokens = rest.take(before: ":")
      return name.count == 1 ? name.spelling : nil
    }
    inheritedTypes = rest.take(":") ? try InheritedType.list(rest.take(before: "where", "{")) : []
    _ = rest.take(before: "{")
    guard let body: Tokens = rest.takeGroup("{") else {
      throw Diagnostic("expected the body of this \(keyword.text)", at: keyword)
    }
    members = try MemberParser.members(in: body)
  }

  var isClass: Bool { keyword.text == "class" }

  func hasModifier(_ text: String) -> Bool { modifiers.contains { $0.text == text } }
}

/// One name in the list after a declaration's colon.
struct InheritedType {
  /// The name without its module.
  let name: String
  let isNonisolated: Bool
  /// The attribute of an isolated conformance, such as `@MainActor`.
  let globalActor: String?

  fileprivate static func list(_ tokens: Tokens) throws(Diagnostic) -> [InheritedType] {
    var types: [InheritedType] = []
    for var entry: Tokens in tokens.parts() {
      var attributes: [Attribute] = try Attribute.list(taking: &entry)
      let isNonisolated: Bool = entry.take("nonisolated")
      attributes += try Attribute.list(taking: &entry)
      let actor: Attribute? = attributes.first { $0.name.first?.isUppercase == true }
      for var type: Tokens in entry.parts(separatedBy: "&") {
        guard let name: Token = type.take(before: "<").last else { continue }
        types.append(
          InheritedType(
            name: name.name, isNonisolated: isNonisolated, globalActor: actor?.tokens.spelling))
      }
    }
    return types
  }
}
