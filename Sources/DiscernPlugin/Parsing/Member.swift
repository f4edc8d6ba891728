/// One declaration in the body of a type.
struct Member {
  let attributes: [Attribute]
  /// Whether some of its attributes stand in an `#if` of their own.
  let hasConditionalAttributes: Bool
  let modifiers: [Token]
  /// `var`, `case`, `func` and so on, or the name of a freestanding macro.
  let keyword: Token
  /// Everything after the keyword.
  let tokens: Tokens
  let condition: Condition

  func hasModifier(_ text: String) -> Bool { modifiers.contains { $0.text == text } }

  /// The stored instance properties that the member declares, as synthesized `Codable` sees them.
  func storedProperties() throws(Diagnostic) -> [Property] {
    guard keyword.text == "var" || keyword.text == "let" else { return [] }
    guard !hasModifier("static"), !hasModifier("lazy") else { return [] }
    var properties: [Property] = []
    for binding: Tokens in tokens.parts() {
      if let property = try Property(binding, keyword: keyword) {
        properties.append(property)
      }
    }
    return properties
  }

  /// The enum cases that the member declares.
  func cases() throws(Diagnostic) -> [EnumCase] {
    guard keyword.text == "case" else { return [] }
    return try tokens.parts().map { element throws(Diagnostic) in
      try EnumCase(element, keyword: keyword)
    }
  }
}

/// A stored property.
struct Property {
  let name: Token
  /// Empty when the type is inferred, or shared with the next property as in `var a, b: Int`.
  let type: Tokens
  let initialValue: Tokens?
  /// Whether it has a `willSet` or a `didSet`.
  let hasObservers: Bool

  /// Nil if the property is computed.
  fileprivate init?(_ binding: Tokens, keyword: Token) throws(Diagnostic) {
    var rest: Tokens = binding
    guard let name: Token = rest.takeWord(), name.text != "_" else {
      throw Diagnostic(
        "this pattern is not supported; declare each property by its name, as in 'let x: Int'",
        at: binding.first ?? keyword)
    }
    self.name = name
    type = rest.take(":") ? rest.take(before: "=", "{") : []
    initialValue = rest.take("=") ? rest.take(until: Self.startsObservers) : nil
    hasObservers = Self.startsObservers(rest)
    if rest.isEmpty || hasObservers { return }
    guard rest.first?.text == "{" else { throw .notUnderstood(rest.first ?? name) }
    return nil
  }

  private static func startsObservers(_ tokens: Tokens) -> Bool {
    var rest: Tokens = tokens
    guard var block: Tokens = rest.takeGroup("{") else { return false }
    while block.take("@"), block.takeWord() != nil { _ = block.takeGroup("(") }
    _ = Keywords.takeModifiers(&block)
    return block.take("willSet") || block.take("didSet")
  }
}

/// A case of an enum.
struct EnumCase {
  /// An associated value.
  struct Value {
    let label: Token?
    let type: Tokens
    let defaultValue: Tokens?
  }

  let name: Token
  let values: [Value]
  let rawValue: Tokens?

  fileprivate init(_ element: Tokens, keyword: Token) throws(Diagnostic) {
    var rest: Tokens = element
    guard let name: Token = rest.takeWord() else { throw .notUnderstood(element.first ?? keyword) }
    self.name = name
    values = (rest.takeGroup("(") ?? []).parts().map { part in
      var rest: Tokens = part
      let label: Token? = rest.takeWord()
      _ = rest.takeWord()
      let isLabelled: Bool = rest.take(":") && rest.first?.text != ":"
      if !isLabelled { rest = part }
      return Value(
        label: isLabelled && label?.text != "_" ? label : nil, type: rest.take(before: "="),
        defaultValue: rest.take("=") ? rest : nil)
    }
    rawValue = rest.take("=") ? rest : nil
    if rawValue == nil, let extra: Token = rest.first { throw .notUnderstood(extra) }
  }
}

extension Diagnostic {
  static func notUnderstood(_ token: Token) -> Diagnostic {
    Diagnostic(
      "Discern does not understand '\(token.text.prefix(40))' here; "
        + "if it is valid Swift, move the member to an extension or write it more plainly",
      at: token)
  }
}
