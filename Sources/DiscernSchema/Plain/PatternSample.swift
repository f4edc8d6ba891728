extension Sample {
  /// A short text that a simple pattern matches: the first alternative, each part as seldom as
  /// allowed. For other patterns it is a guess, which decoding the sample then refuses.
  static func text(matching pattern: String) -> String {
    var rest: Substring = pattern[...]
    /// For each open group, its parts so far, and whether its first alternative has ended.
    var groups: [(parts: [String], isDone: Bool)] = [([], false)]
    while let character: Character = rest.popFirst() {
      let last: Int = groups.count - 1
      var part: String?
      switch character {
      case "^", "$", "+": break
      case "|": groups[last].isDone = true
      case "(":
        if rest.hasPrefix("?:") { rest.removeFirst(2) }
        groups.append(([], false))
      case ")" where last > 0: part = groups.removeLast().parts.joined()
      case "*", "?", "{":
        let times: Int = character == "{" ? Int(rest.prefix(while: \.isNumber)) ?? 0 : 0
        if character == "{" { rest = rest.drop { $0 != "}" }.dropFirst() }
        guard !groups[last].isDone, let repeated: String = groups[last].parts.popLast() else {
          break
        }
        part = String(String(repeating: repeated, count: min(times, longest)).prefix(longest))
      case "[":
        let isNegated: Bool = rest.first == "^"
        part = isNegated ? "a" : member(of: &rest)
        while let next: Character = rest.first, next != "]" { _ = member(of: &rest) }
        rest = rest.dropFirst()
      case ".": part = "a"
      case "\\": part = escaped(rest.popFirst())
      default: part = String(character)
      }
      if let part, groups.last?.isDone == false { groups[groups.count - 1].parts.append(part) }
    }
    return groups.flatMap(\.parts).joined()
  }

  /// Takes one character or escape of a class.
  private static func member(of rest: inout Substring) -> String {
    guard let character: Character = rest.popFirst() else { return "" }
    return character == "\\" ? escaped(rest.popFirst()) : String(character)
  }

  private static func escaped(_ letter: Character?) -> String {
    switch letter {
    case "d": "1"
    case "w", "S", "D": "a"
    case "s", "W": " "
    case "b", nil: ""
    case let other?: String(other)
    }
  }
}
