/// Splits the body of a type into its members.
///
/// It does not parse expressions or function bodies. A member ends at a semicolon, or at the next
/// line that starts a declaration.
enum MemberParser {
  static func members(in body: Tokens) throws(Diagnostic) -> [Member] {
    var rest: Tokens = body
    var conditions = ConditionTracker()
    var members: [Member] = []
    var attributes: [Attribute] = []
    var hasConditionalAttributes = false
    while let start: Token = rest.first {
      if rest.take(";") { continue }
      if try conditions.follow(&rest) {
        hasConditionalAttributes = !attributes.isEmpty
      } else if start.text == "@" {
        attributes += try Attribute.list(taking: &rest)
      } else {
        let modifiers: [Token] = Keywords.takeModifiers(&rest)
        let keyword: Token = rest.popFirst() ?? start
        guard Keywords.introducers.contains(keyword.text) || keyword.kind == .poundWord else {
          throw .notUnderstood(keyword)
        }
        members.append(
          Member(
            attributes: attributes, hasConditionalAttributes: hasConditionalAttributes,
            modifiers: modifiers, keyword: keyword, tokens: takeMember(&rest, after: keyword),
            condition: conditions.current))
        attributes = []
        hasConditionalAttributes = false
      }
    }
    try conditions.requireClosed()
    return members
  }

  private static func takeMember(_ rest: inout Tokens, after keyword: Token) -> Tokens {
    let all: Tokens = rest
    var openChains = 0
    while let next: Token = rest.first {
      if next.text == "#if", openChains > 0 || continuesChain(rest) {
        openChains += 1
      } else if openChains > 0 {
        if next.text == "#endif" { openChains -= 1 }
      } else if next.text == ";" || Keywords.directives.contains(next.text) {
        break
      } else if next.startsLine, startsMember(next, after: all[..<rest.startIndex], of: keyword) {
        break
      }
      rest.skip()
    }
    return all[..<rest.startIndex]
  }

  /// Whether an `#if` holds calls such as `.sorted()` that go on with the expression before it.
  private static func continuesChain(_ tokens: Tokens) -> Bool {
    var rest: Tokens = tokens
    _ = ConditionTracker.takeDirective(&rest)
    return rest.first?.text == "."
  }

  private static func startsMember(_ next: Token, after taken: Tokens, of keyword: Token) -> Bool {
    if Keywords.isReserved(next.text) { return true }
    guard next.text == "@" || next.kind == .poundWord || Keywords.canStartDeclaration(next.text)
    else { return false }
    guard let last: Token = taken.last else { return keyword.kind == .poundWord }
    return !expectsMore(after: last, in: taken)
  }

  /// Whether a type or an operand has to follow, so that `open` or `@Sendable` starts no member.
  private static func expectsMore(after last: Token, in taken: Tokens) -> Bool {
    guard last.kind == .punctuation else { return false }
    if [":", ",", "=", "->"].contains(last.text) { return true }
    if [")", "]", "}"].contains(last.text) { return false }
    if last.text == ">", taken.contains(where: { $0.closer == taken.endIndex - 1 }) { return false }
    // An operator with a space in front is binary. One without, as in `Int?`, is postfix.
    for token: Token in taken.reversed() {
      guard token.kind == .punctuation, !"()[]{}".contains(token.text) else { return false }
      if !token.trivia.isEmpty { return true }
    }
    return false
  }
}
