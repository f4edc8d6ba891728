extension NameStyle {
  private static let byPreference: [NameStyle] = [
    .asWritten, .snakeCase, .pascalCase, .kebabCase, .screamingSnakeCase,
  ]

  /// The first style with the highest score, which cannot be above `perfect`.
  static func best(upTo perfect: Int, by score: (NameStyle) -> Int) -> NameStyle {
    var best: (style: NameStyle, score: Int) = (.asWritten, -1)
    for style in byPreference where best.score < perfect {
      let score: Int = score(style)
      if score > best.score { best = (style, score) }
    }
    return best.style
  }

  /// The argument, if one is needed.
  var arguments: [String] { self == .asWritten ? [] : ["names: .\(rawValue)"] }
}
