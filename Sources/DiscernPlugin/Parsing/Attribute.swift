/// An attribute such as `@When("a", "b")` or `@Polymorph<Kind, [any Card]>`.
struct Attribute {
  /// One argument of an attribute.
  struct Argument {
    let label: String?
    let value: Tokens
    /// Where to report a mistake in the value.
    let start: Token
  }

  private static let ownModules: Set<String> = ["Discern", "DiscernMacros", "DiscernModels"]

  /// The `@`.
  let start: Token
  /// The name without its module.
  let name: String
  /// The name, unless it is qualified with a module or type that is not Discern's.
  let ownName: String?
  let genericArguments: Tokens
  /// Nil when there are no parentheses.
  let arguments: [Argument]?
  let tokens: Tokens

  init(parsing source: SourceText) throws(Diagnostic) {
    var tokens: Tokens = try Lexer.tokens(of: source)
    guard let attribute = try Attribute(taking: &tokens) else {
      throw Diagnostic(message: "expected an attribute", offset: source.offset)
    }
    self = attribute
  }

  /// Takes an attribute off `rest`, if one is next.
  init?(taking rest: inout Tokens) throws(Diagnostic) {
    let all: Tokens = rest
    guard let start: Token = rest.first, rest.take("@") else { return nil }
    var path: [String] = []
    var generics: Tokens?
    repeat {
      guard let word: Token = rest.takeWord() else {
        throw Diagnostic("expected the name of an attribute after '@'", at: start)
      }
      path.append(word.name)
      generics = rest.takeGroup("<")
    } while rest.take(".") || (rest.take(":") && rest.take(":"))

    self.start = start
    name = path.removeLast()
    ownName = path.allSatisfy(Self.ownModules.contains) ? name : nil
    genericArguments = generics ?? []
    let list: Tokens? = rest.first?.trivia.isEmpty == true ? rest.takeGroup("(") : nil
    arguments = list?.parts().map { part in
      var value: Tokens = part
      let label: Token? = value.takeWord()
      if label == nil || !value.take(":") {
        return Argument(label: nil, value: part, start: part.first ?? start)
      }
      return Argument(label: label?.name, value: value, start: value.first ?? start)
    }
    tokens = all[..<rest.startIndex]
  }

  /// Takes all the attributes at the front of `rest`.
  static func list(taking rest: inout Tokens) throws(Diagnostic) -> [Attribute] {
    var attributes: [Attribute] = []
    while let attribute = try Attribute(taking: &rest) { attributes.append(attribute) }
    return attributes
  }

  /// The argument with this label, or the first without one.
  func argument(_ label: String?) -> Argument? { arguments?.first { $0.label == label } }

  /// Whether this is an `@available` that says `word`, such as `deprecated`.
  func isAvailability(_ word: String) -> Bool {
    name == "available" && tokens.contains { $0.text == word }
  }
}
