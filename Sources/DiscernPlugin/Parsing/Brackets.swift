/// Pairs each opening bracket with the one that closes it.
enum Brackets {
  private static let openers: [String: String] = [")": "(", "]": "[", "}": "{"]

  /// Tokens that no generic list holds. A `<` that is still open at one of them was an operator.
  private static let notInGenerics: Set<String> = [
    "=", ";", "{", ")", "]", "}", "func", "var", "case", "#if", "#elseif", "#else", "#endif",
  ]

  static func pair(in tokens: inout [Token]) throws(Diagnostic) {
    var open: [Int] = []
    for index: Int in tokens.indices {
      let text: String = tokens[index].text
      if notInGenerics.contains(text) {
        while let last: Int = open.last, tokens[last].text == "<" { open.removeLast() }
      }
      switch text {
      case "(", "[", "{":
        open.append(index)
      case "<" where index > 0 && tokens[index - 1].kind == .word:
        open.append(index)
      case ">":
        guard let last: Int = open.last, tokens[last].text == "<" else { break }
        tokens[open.removeLast()].closer = index
      case ")", "]", "}":
        guard let last: Int = open.popLast(), tokens[last].text == openers[text] else {
          throw Diagnostic("this '\(text)' closes nothing", at: tokens[index])
        }
        tokens[last].closer = index
      default:
        break
      }
    }
    if let last: Int = open.last(where: { tokens[$0].text != "<" }) {
      throw Diagnostic("this '\(tokens[last].text)' is never closed", at: tokens[last])
    }
  }
}
