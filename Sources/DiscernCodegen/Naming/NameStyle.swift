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

  /// The first style with the highest score.
  static func best(by score: (NameStyle) -> Int) -> NameStyle {
    allCases.map { (style: $0, score: score($0)) }.max { $0.score < $1.score }?.style ?? .asWritten
  }

  /// The argument, if one is needed.
  var arguments: [String] { self == .asWritten ? [] : ["names: .\(rawValue)"] }
}
