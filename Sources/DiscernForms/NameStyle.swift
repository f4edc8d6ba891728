/// How Swift names are spelled on the wire. A name spelled so is exact under every key strategy.
@frozen public enum NameStyle: String, CaseIterable, Sendable {
  /// `imageURL` stays `imageURL`.
  case asWritten
  /// `imageURL` becomes `image_url`.
  case snakeCase
  /// `imageURL` becomes `image-url`.
  case kebabCase
  /// `imageURL` becomes `ImageURL`.
  case pascalCase
  /// `imageURL` becomes `IMAGE_URL`.
  case screamingSnakeCase

  /// The name in this style. Underscores at either end stay.
  package func spell(_ name: String) -> String {
    let leading: Substring = name.prefix { $0 == "_" }
    let rest: Substring = name.dropFirst(leading.count)
    let trailing = String(rest.reversed().prefix { $0 == "_" })
    let words: [String] = rest.split(separator: "_").flatMap { Self.words(in: Array($0)) }
    let spelled: String
    switch self {
    case .asWritten: return name
    case .snakeCase: spelled = words.joined(separator: "_").lowercased()
    case .kebabCase: spelled = words.joined(separator: "-").lowercased()
    case .screamingSnakeCase: spelled = words.joined(separator: "_").uppercased()
    case .pascalCase: spelled = words.map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
    }
    return leading + spelled + trailing
  }

  /// Splits `avatarURLString` into three words, and `userIDs` and `sha256Sum` into two.
  private static func words(in letters: [Character]) -> [String] {
    func isLowercase(_ index: Int) -> Bool { index < letters.count && letters[index].isLowercase }
    func startsWord(_ index: Int) -> Bool {
      guard letters[index].isUppercase else { return false }
      guard letters[index - 1].isUppercase else { return true }
      return isLowercase(index + 1) && (letters[index + 1] != "s" || isLowercase(index + 2))
    }
    let starts: [Int] = letters.indices.filter { $0 == 0 || startsWord($0) }
    return zip(starts, starts.dropFirst() + [letters.count]).map { String(letters[$0..<$1]) }
  }
}
