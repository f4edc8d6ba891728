extension NameStyle {
  /// The argument `names:` of a macro. Nil if there is none, which leaves names to the coder.
  init?(of macro: Attribute) throws(Diagnostic) {
    guard let argument: Attribute.Argument = macro.argument("names") else { return nil }
    guard case .member(let name) = Literal(argument.value),
      let style = NameStyle(rawValue: name)
    else {
      let styles: String = Self.allCases.map { ".\($0)" }.joined(separator: ", ")
      throw Diagnostic("write 'names:' as one of \(styles)", at: argument.start)
    }
    self = style
  }
}
