/// Finds the generic parameters that have to be Codable for a type to be.
enum GenericUse {
  /// The parameters, or members of them such as `Item.ID`, that `types` mention.
  ///
  /// A parameter that only marks the type is left out. A nested type or alias that is mentioned
  /// counts with everything that it mentions.
  static func parameters(
    usedBy types: [Tokens], in declaration: Declaration, enclosing: [Declaration]
  ) -> [String] {
    let parameters: Set<String> = Set(([declaration] + enclosing).flatMap(\.genericParameters))
    guard !parameters.isEmpty else { return [] }
    var nested: [String: Tokens] = [:]
    for member: Member in declaration.members
    where member.keyword.text == "typealias" || Keywords.types.contains(member.keyword.text) {
      if let name: Token = member.tokens.first { nested[name.text] = member.tokens.dropFirst() }
    }

    var used: Set<String> = []
    var pending: [Tokens] = types
    while var rest: Tokens = pending.popLast() {
      while let token: Token = rest.popFirst() {
        if let body: Tokens = nested.removeValue(forKey: token.text) { pending.append(body) }
        guard token.kind == .word else { continue }
        var path: String = token.text
        while rest.first?.text == ".", let member: Token = rest.dropFirst().first,
          member.text.first?.isUppercase == true, nested[member.text] == nil
        {
          path += "." + member.text
          rest.removeFirst(2)
        }
        if parameters.contains(token.text), !path.hasSuffix(".Type") { used.insert(path) }
      }
    }
    return used.sorted()
  }
}
