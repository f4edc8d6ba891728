/// The Swift name of a property, a case or a label.
package struct MemberName {
  package let text: String
  /// Whether the declaration's style spells it as the key or tag, so that it needs no attribute.
  let spellsItself: Bool

  var isKeyword: Bool { ReservedNames.keywords.contains(text) }
  package var escaped: String { isKeyword ? "`\(text)`" : text }
}

/// Hands out the names of one declaration's members, each once.
package struct MemberNames {
  private var taken: UniqueNames = UniqueNames(reserving: ReservedNames.unusableMembers)

  package init() {}

  /// Names for the arguments of a function.
  package mutating func claim(labels texts: [String], given: [String?] = []) -> [MemberName] {
    claim(texts, given: given, style: .asWritten)
  }

  /// Names for keys. Keys with a `given` name choose first.
  mutating func claim(_ texts: [String], given: [String?], style: NameStyle) -> [MemberName] {
    let own: [MemberName?] = texts.indices.map { index in
      (given.dropFirst(index).first ?? nil).map { claim(name: $0) }
    }
    var others: ArraySlice<MemberName> = claim(
      zip(texts, own).filter { $1 == nil }.map(\.0), style: style, filler: "value")[...]
    return own.compactMap { $0 ?? others.popFirst() }
  }

  /// A name that is made already, with a number if it is taken.
  package mutating func claim(name: String) -> MemberName {
    let isUsable: Bool = !ReservedNames.unusableMembers.contains(name)
    return MemberName(text: claim(firstOf: [isUsable ? name : name + "Value"]), spellsItself: false)
  }

  /// Exactly this name, unless it is taken.
  package mutating func take(_ name: String) -> MemberName? {
    guard !ReservedNames.unusableMembers.contains(name) else { return claim(name: name) }
    return taken.take(name) ? MemberName(text: name, spellsItself: false) : nil
  }

  /// Names for keys or string tags. Keys that need no `@WireKey` choose first, so `type` keeps its
  /// name and `@type` becomes `atType`.
  mutating func claim(
    _ texts: [String], style: NameStyle, filler: String, forEmpty empty: String? = nil
  ) -> [MemberName] {
    let natural: [String?] = texts.map { text in
      Self.naturalName(for: text, style: style).flatMap { taken.take($0) ? $0 : nil }
    }
    let plain: [String] = zip(texts, natural).map { text, natural in
      natural
        ?? (Self.isPlain(text)
          ? text : Words(naming: text.isEmpty ? empty ?? "" : text, filler: filler).camelCase())
    }
    let counts: [String: Int] = Dictionary(plain.map { ($0, 1) }, uniquingKeysWith: +)
    return texts.indices.map { index in
      if let name: String = natural[index] { return MemberName(text: name, spellsItself: true) }
      let (text, name): (String, String) = (texts[index], plain[index])
      var candidates: [String] = [name]
      if counts[name] ?? 0 > 1 || taken.contains(name) {
        let spelled: [String] = Self.distinctNames(for: text, named: name, filler: filler)
        // Of `UTC+2` and `UTC-2`, neither is plain `utc2`.
        let isMarked: Bool =
          text.hasPrefix("-") || text.utf8.contains { $0.isDigit || $0.isOne(of: "+#*<>=!") }
        candidates = isMarked ? spelled + candidates : candidates + spelled
        candidates.insert(
          contentsOf: ReservedNames.unusableMembers.contains(name) ? [name + "Value"] : [], at: 0)
      }
      return MemberName(
        text: candidates.first { taken.take($0) } ?? claim(firstOf: [name]), spellsItself: false)
    }
  }

  /// Names that say how a text differs from others with the same words: in its symbols or its capitals.
  private static func distinctNames(for text: String, named name: String, filler: String)
    -> [String]
  {
    let spelled: String = Words.spellingSymbols(in: text)
    guard spelled == text else { return [Words(naming: spelled, filler: filler).camelCase()] }
    guard text.utf8.contains(where: \.isUppercase), text.utf8.allSatisfy(\.isLetter) else {
      return []
    }
    return [name + (text.utf8.allSatisfy(\.isUppercase) ? "Uppercase" : "Capitalized")]
  }

  /// The first free name, or else the first with a number.
  package mutating func claim(firstOf candidates: [String]) -> String {
    taken.claim(firstOf: candidates)
  }

  /// The name that `style` spells as `text`, if there is one.
  static func naturalName(for text: String, style: NameStyle) -> String? {
    guard text.utf8.count <= Words.maxLength * 2, text.utf8.allSatisfy({ $0 < 0x80 }) else {
      return nil
    }
    if style == .asWritten { return isPlain(text) ? text : nil }
    let words = Words(text)
    let lowered: String = text.prefix(1).lowercased() + text.dropFirst()
    let candidates: [String] = [words.camelCase(), words.camelCase(withAcronyms: false)]
    return (Words(lowered) == words ? candidates + [lowered] : candidates).first {
      isPlain($0) && style.spell($0) == text
    }
  }

  private static func isPlain(_ text: String) -> Bool {
    text.utf8.first?.isLowercase == true && text.utf8.count <= Words.maxLength
      && text.utf8.allSatisfy(\.isAlphanumeric)
  }
}

extension String {
  /// Whether this can be the name of a member, if need be between backticks.
  package var canNameMember: Bool {
    utf8.first?.isLetter == true && utf8.count <= 72
      && !ReservedNames.unusableMembers.contains(self)
      && utf8.allSatisfy { $0.isAlphanumeric || $0.isOne(of: "_") }
  }
}
