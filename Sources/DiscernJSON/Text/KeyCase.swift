import Foundation

/// The snake-case conversions of Foundation's key strategies, which it does not make public.
package enum KeyCase {
  /// What `.convertFromSnakeCase` makes of a key. Underscores at its ends stay.
  package static func fromSnakeCase(_ key: String) -> String {
    key.withByteView(fromPlainSnakeCase) ?? fromAnySnakeCase(key)
  }

  /// Converts the usual key, of lowercase ASCII words that may end in digits, and gives nil for others.
  private static func fromPlainSnakeCase(_ key: ByteView) -> String? {
    guard key.buffer.contains(0x5F) else { return key.string }
    var isPlain: Bool = key[0] != 0x5F && key[key.count - 1] != 0x5F
    let converted = String(unsafeUninitializedCapacity: key.count) { output in
      var written = 0
      var previous: UInt8 = 0
      for byte in key.buffer {
        defer { previous = byte }
        if byte == 0x5F { continue }
        let isLetter: Bool = byte &- 0x61 < 26
        guard isLetter ? previous &- 0x30 >= 10 : byte &- 0x30 < 10 else {
          isPlain = false
          return 0
        }
        output[written] = isLetter && previous == 0x5F ? byte - 0x20 : byte
        written += 1
      }
      return written
    }
    return isPlain ? converted : nil
  }

  private static func fromAnySnakeCase(_ key: String) -> String {
    let words: [Substring] = key.split(separator: "_")
    guard words.count > 1, let first: Substring = words.first, let last: Substring = words.last
    else { return key }
    let middle: String = words.dropFirst().map { $0.capitalized }.joined()
    return String(key[..<first.startIndex]) + first.lowercased() + middle + key[last.endIndex...]
  }

  /// What `.convertToSnakeCase` makes of a key: `imageURLPath` becomes `image_url_path`.
  package static func toSnakeCase(_ key: String) -> String {
    var result = ""
    var isInCapitals = false
    // The last character is held back: if a small letter follows a run of capitals, it starts a word.
    var held = ""
    var heldStartsWord = false
    for character in key {
      let category: Unicode.GeneralCategory? =
        character.unicodeScalars.first?.properties.generalCategory
      let isCapital: Bool = category == .uppercaseLetter || category == .titlecaseLetter
      let startsWord: Bool = !isInCapitals && !held.isEmpty && isCapital
      if isInCapitals && category == .lowercaseLetter {
        (heldStartsWord, isInCapitals) = (true, false)
      }
      isInCapitals = isInCapitals || startsWord
      result += (heldStartsWord ? "_" : "") + held
      (held, heldStartsWord) = (character.lowercased(), startsWord)
    }
    return result + (heldStartsWord ? "_" : "") + held
  }
}
