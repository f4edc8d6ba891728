import DiscernJSON

/// A key or a tag as lowercase ASCII words, from which Swift names are made.
package struct Words: Hashable {
  /// The longest name, so that a declaration fits a line.
  package static let maxLength: Int = 40

  private static let acronyms: Set<String> = [
    "api", "html", "http", "id", "ip", "json", "sha", "ssh", "svn", "uri", "url", "utc", "uuid",
  ]
  private static let symbols: [Unicode.Scalar: String] = [
    "+": "plus", "-": "minus", "*": "star", "/": "slash", "=": "equal", "<": "less", ">": "greater",
    "!": "not", "&": "and", "|": "or", "%": "percent", "@": "at", "$": "dollar", "#": "hash",
    ".": "dot", "?": "question", "^": "caret", "~": "tilde", "_": "underscore", ":": "colon",
  ]

  package var parts: [String]

  package init(parts: [String]) { self.parts = parts }

  /// Splits at punctuation and at capitals: `avatar_url`, `avatarURL` and `Avatar URL` are equal.
  package init(_ text: String) {
    let bytes: [UInt8] = Array(Self.romanized(String(text.unicodeScalars.prefix(200))).utf8)
    var words: [[UInt8]] = []
    for (index, byte) in bytes.enumerated() where byte.isAlphanumeric {
      let previous: UInt8 = index > 0 ? bytes[index - 1] : 0
      let next: [UInt8] = Array(bytes[(index + 1)...].prefix(2).prefix(while: \.isLowercase))
      let endsCapitals: Bool = !next.isEmpty && next != [UInt8(ascii: "s")]
      if !previous.isAlphanumeric || (byte.isUppercase && (!previous.isUppercase || endsCapitals)) {
        words.append([])
      }
      words[words.count - 1].append(byte.isUppercase ? byte | 0x20 : byte)
    }
    parts = words.map { String(decoding: $0, as: UTF8.self) }
  }

  /// Words that can start a name and are short enough, for any text.
  ///
  /// - Parameter filler: Stands in for a text without words, and before a leading digit.
  package init(naming text: String, filler: String, limit: Int = maxLength) {
    self.init(text)
    let leadingSymbol: String? = Self.leadingSymbol(of: text)
    if parts.isEmpty { parts = text.unicodeScalars.prefix(4).compactMap { Self.symbols[$0] } }
    if parts.first?.utf8.first?.isLetter != true { parts.insert(leadingSymbol ?? filler, at: 0) }
    while parts.count > 1, parts.joined().utf8.count > limit { parts.removeLast() }
    parts[0] = String(parts[0].prefix(limit))
  }

  /// A name for a type. Text that is fit for one keeps its spelling.
  package static func typeName(
    from text: String, limit: Int = maxLength, allowsUnderscores: Bool = false
  ) -> String {
    let isFit: Bool =
      text.utf8.first?.isUppercase == true && text.utf8.count <= limit
      && text.utf8.allSatisfy { $0.isAlphanumeric || (allowsUnderscores && $0.isOne(of: "_")) }
    return isFit ? text : Words(naming: text, filler: "model", limit: limit).pascalCase
  }

  /// The word for the symbol that a text starts with, as in `@type`.
  static func leadingSymbol(of text: String) -> String? {
    text.unicodeScalars.first.flatMap { symbols[$0] }
  }

  /// The text with a word for each symbol, as in `UTC minus 2`. An underscore between words stays.
  static func spellingSymbols(in text: String) -> String {
    text.unicodeScalars.prefix(200).enumerated().map { position, scalar in
      (scalar == "_" && position > 0 ? nil : symbols[scalar]).map { " \($0) " } ?? String(scalar)
    }.joined()
  }

  /// `avatarURL`, or `avatarUrl` without acronyms.
  package func camelCase(withAcronyms: Bool = true) -> String {
    (parts.first ?? "") + parts.dropFirst().map { Self.capitalized($0, withAcronyms) }.joined()
  }

  package var pascalCase: String { parts.map { Self.capitalized($0, true) }.joined() }

  /// With the last word in the singular.
  package var singular: Words {
    Words(parts: parts.dropLast() + parts.suffix(1).map(Inflection.singular))
  }

  private static func capitalized(_ word: String, _ withAcronyms: Bool) -> String {
    if withAcronyms, acronyms.contains(word) { return word.uppercased() }
    if withAcronyms, word == "ids" || word == "urls" { return word.dropLast().uppercased() + "s" }
    return word.prefix(1).uppercased() + word.dropFirst()
  }

  private static func romanized(_ text: String) -> String {
    if text.utf8.allSatisfy({ $0 < 0x80 }) { return text }
    return text.applyingTransform(StringTransform("Any-Latin; Latin-ASCII"), reverse: false) ?? text
  }
}
