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
    var result = String.UnicodeScalarView()
    var isInCapitals = false
    // The last scalar is held back: if a small letter follows a run of capitals, it starts a word.
    var held: Unicode.Scalar?
    var heldStartsWord = false
    for scalar in key.unicodeScalars {
      var startsWord = false
      if isInCapitals && isSmall(scalar) {
        heldStartsWord = true
        isInCapitals = false
      } else if !isInCapitals && held != nil && isCapital(scalar) {
        startsWord = true
        isInCapitals = true
      }
      if heldStartsWord { result.append("_") }
      if let held { appendLowercase(held, to: &result) }
      (held, heldStartsWord) = (scalar, startsWord)
    }
    if heldStartsWord { result.append("_") }
    if let held { appendLowercase(held, to: &result) }
    return String(result)
  }

  private static func isSmall(_ scalar: Unicode.Scalar) -> Bool {
    scalar.isASCII
      ? scalar.value &- 0x61 < 26 : scalar.properties.generalCategory == .lowercaseLetter
  }

  private static func isCapital(_ scalar: Unicode.Scalar) -> Bool {
    if scalar.isASCII { return scalar.value &- 0x41 < 26 }
    return [.uppercaseLetter, .titlecaseLetter].contains(scalar.properties.generalCategory)
  }

  private static func appendLowercase(
    _ scalar: Unicode.Scalar, to text: inout String.UnicodeScalarView
  ) {
    guard scalar.isASCII else {
      return text.append(contentsOf: scalar.properties.lowercaseMapping.unicodeScalars)
    }
    text.append(isCapital(scalar) ? Unicode.Scalar(UInt8(scalar.value) + 0x20) : scalar)
  }
}
