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
  private var taken: Set<String> = ReservedNames.unusableMembers

  package init() {}

  /// Names for the arguments of a function.
  package mutating func claim(labels texts: [String]) -> [MemberName] {
    claim(texts, style: .asWritten, filler: "value")
  }

  /// A name that is made already, with a number if it is taken.
  package mutating func claim(name: String) -> MemberName {
    let isUsable: Bool = !ReservedNames.unusableMembers.contains(name)
    return MemberName(text: claim(firstOf: [isUsable ? name : name + "Value"]), spellsItself: false)
  }

  /// Names for keys or string tags. Those that spell themselves choose first, so that of `type` and
  /// `@type` it is the second that becomes `atType`.
  mutating func claim(
    _ texts: [String], style: NameStyle, filler: String, forEmpty empty: String? = nil
  ) -> [MemberName] {
    let natural: [String?] = texts.map { text in
      Self.naturalName(for: text, style: style).flatMap { taken.insert($0).inserted ? $0 : nil }
    }
    return zip(texts, natural).map { text, natural in
      if let natural { return MemberName(text: natural, spellsItself: true) }
      let words = Words(naming: text.isEmpty ? empty ?? "" : text, filler: filler)
      var wishes: [String] = [Self.isPlain(text) ? text : words.camelCase()]
      if let symbol: String = Words.leadingSymbol(of: text) {
        wishes.append(Words(parts: [symbol] + words.parts).camelCase())
      }
      if ReservedNames.unusableMembers.contains(wishes[0]) { wishes.append(wishes[0] + "Value") }
      return MemberName(text: claim(firstOf: wishes), spellsItself: false)
    }
  }

  /// The first free name, or else the first with a number.
  package mutating func claim(firstOf wishes: [String]) -> String {
    taken.claim(firstOf: wishes)
  }

  /// The name that `style` spells as `text`, if there is one.
  static func naturalName(for text: String, style: NameStyle) -> String? {
    guard text.utf8.count <= Words.maxLength * 2, text.utf8.allSatisfy({ $0 < 0x80 }) else {
      return nil
    }
    if style == .asWritten { return isPlain(text) ? text : nil }
    let words = Words(text)
    let lowered: String = text.prefix(1).lowercased() + text.dropFirst()
    let wishes: [String] = [words.camelCase(), words.camelCase(withAcronyms: false)]
    return (Words(lowered) == words ? wishes + [lowered] : wishes).first {
      isPlain($0) && style.spell($0) == text
    }
  }

  private static func isPlain(_ text: String) -> Bool {
    text.utf8.first?.isLowercase == true && text.utf8.count <= Words.maxLength
      && text.utf8.allSatisfy(\.isAlphanumeric)
  }
}

extension Set<String> {
  /// Inserts and returns the first name that is not yet here, or else the first with a number.
  package mutating func claim(firstOf wishes: [String]) -> String {
    if let free: String = wishes.first(where: { insert($0).inserted }) { return free }
    var number = 2
    while !insert("\(wishes.first ?? "value")\(number)").inserted {
      number += Swift.max(1, number / 64)  // Keeps thousands of equal names from taking long.
    }
    return "\(wishes.first ?? "value")\(number)"
  }
}
