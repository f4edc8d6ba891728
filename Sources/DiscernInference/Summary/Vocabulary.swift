import DiscernJSON

/// The few words that strings have been, from which an enum can be made.
struct Vocabulary {
  static let maxWords: Int = 16

  /// In the order of first sight.
  private(set) var words: [String]
  private var count: Int = 1

  /// Nil unless the string is spelled like a constant.
  init?(_ string: JSONNode) throws {
    guard string.bytes.count <= Words.maxLength,
      try string.withText({ KeyPattern.isToken($0) && !KeyPattern.isIdentifier($0) })
    else { return nil }
    words = [try string.string()]
  }

  /// Whether there is a choice of words, and they repeat often.
  var isEnumeration: Bool { words.count > 1 && count >= words.count * 3 }

  /// Adds further strings. Once there are too many, `traits` says so.
  static func merge(_ other: Vocabulary?, into known: inout Vocabulary?, traits: inout Traits) {
    if let words: [String] = known?.words, let other {
      let new: [String] = other.words.filter { !words.contains($0) }
      if words.count + new.count > maxWords { traits.insert(.notWord) }
      if !new.isEmpty { known?.words += new }
      known?.count += other.count
    }
    known = traits.contains(.notWord) ? nil : known ?? other
  }
}
