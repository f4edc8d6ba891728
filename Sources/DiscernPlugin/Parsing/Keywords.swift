/// The words that declarations start with.
enum Keywords {
  static let types: Set<String> = ["struct", "enum", "class", "actor", "protocol", "extension"]
  static let directives: Set<String> = ["#if", "#elseif", "#else", "#endif"]

  /// The words that say what kind of thing a member is.
  static let introducers: Set<String> = types.union([
    "var", "let", "case", "func", "init", "deinit", "subscript", "typealias", "associatedtype",
  ])

  private static let reservedModifiers: Set<String> = [
    "public", "internal", "fileprivate", "private", "static",
  ]

  /// Modifiers that are ordinary names anywhere else.
  private static let contextualModifiers: Set<String> = [
    "open", "package", "final", "lazy", "weak", "unowned", "indirect", "mutating", "nonmutating",
    "nonisolated", "isolated", "dynamic", "override", "required", "convenience", "optional",
    "prefix", "postfix", "infix", "consuming", "borrowing", "distributed", "__consuming", "_const",
  ]

  /// Takes the modifiers at the front of `rest`, dropping details such as `(set)`.
  static func takeModifiers(_ rest: inout Tokens) -> [Token] {
    var modifiers: [Token] = []
    while let word: Token = rest.first, isModifier(word.text) {
      rest.removeFirst()
      if rest.takeGroup("(")?.spelling != "set" { modifiers.append(word) }
    }
    return modifiers
  }

  /// Whether the word starts a declaration wherever it stands.
  static func isReserved(_ word: String) -> Bool {
    word != "actor" && (introducers.contains(word) || reservedModifiers.contains(word))
  }

  /// Whether the word can start a declaration.
  static func canStartDeclaration(_ word: String) -> Bool {
    introducers.contains(word) || isModifier(word)
  }

  private static func isModifier(_ word: String) -> Bool {
    reservedModifiers.contains(word) || contextualModifiers.contains(word)
  }
}
