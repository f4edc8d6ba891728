/// The argument `names:` of `@Record` and `@Union`.
enum NameStyle: String, CaseIterable {
  case asWritten, snakeCase, pascalCase, kebabCase, screamingSnakeCase

  /// What the macros make of a name of ASCII letters and digits.
  func spell(_ name: String) -> String {
    switch self {
    case .asWritten: name
    case .pascalCase: name.prefix(1).uppercased() + name.dropFirst()
    case .snakeCase: Words(name).parts.joined(separator: "_")
    case .kebabCase: Words(name).parts.joined(separator: "-")
    case .screamingSnakeCase: Words(name).parts.joined(separator: "_").uppercased()
    }
  }

  /// The first style with the highest score, which cannot be above `perfect`.
  static func best(upTo perfect: Int, by score: (NameStyle) -> Int) -> NameStyle {
    var best: (style: NameStyle, score: Int) = (.asWritten, -1)
    for style in allCases where best.score < perfect {
      let score: Int = score(style)
      if score > best.score { best = (style, score) }
    }
    return best.style
  }

  /// The argument, if one is needed.
  var arguments: [String] { self == .asWritten ? [] : ["names: .\(rawValue)"] }
}
