/// What the spelling of a key or a value says about it.
enum KeyPattern {
  /// Whether a string is spelled like a constant in a program: `push`, `charge.failed`, `tools/call`.
  static func isToken(_ text: UnsafeRawBufferPointer) -> Bool {
    text.first?.isLetter == true && text.allSatisfy { $0.isAlphanumeric || $0.isOne(of: "_-./:") }
  }

  /// Whether a key is data and not a name: a number, a date, a version, a UUID, a path, an address,
  /// or a generated id such as `U024BE7LH` or `cus_NffrFeUfNV2Hib`. So is a key that one
  /// letter marks as such, like `f:metadata`, and `.` beside it. `sha256` and `3d` are names.
  static func isIdentifier(_ key: UnsafeRawBufferPointer) -> Bool {
    if key.count > 2, key[0].isLowercase, key[1] == UInt8(ascii: ":") { return true }
    if key.count == 1, key[0] == UInt8(ascii: ".") { return true }
    var digits = 0
    var letters = 0
    var digitRuns = 0
    var longestRun = 0
    var run = 0
    var humps = 0
    var previous: UInt8 = 0
    let startsAsNumber: Bool = key.drop { $0 == UInt8(ascii: "v") }.first?.isDigit == true
    for byte in key {
      if byte == UInt8(ascii: " ") { return false }
      if byte == UInt8(ascii: "/") || (byte == UInt8(ascii: "@") && previous != 0) { return true }
      if startsAsNumber, byte == UInt8(ascii: "."), previous.isDigit { return true }
      run = byte.isDigit ? run + 1 : 0
      if run > 0 { digits += 1 }
      if run == 1 { digitRuns += 1 }
      if byte.isLetter || byte >= 0x80 { letters += 1 }
      if byte.isUppercase, !previous.isUppercase, previous != 0 { humps += 1 }
      longestRun = max(longestRun, run)
      previous = byte
    }
    // `+1` and `-1` are the names of reactions.
    if letters == 0 { return digits > 0 && !(key.count == 2 && key[0].isOne(of: "+-")) }
    if longestRun >= 5 || (longestRun == 4 && key.first?.isDigit == true && digitRuns > 1) {
      return true
    }
    guard key.count >= 8 else { return false }
    if digits > 0, key.allSatisfy({ $0.isHexDigit || $0 == UInt8(ascii: "-") }) { return true }
    if digitRuns >= 2, !key.contains(where: { $0.isLowercase || $0.isOne(of: "_-") }) {
      return true
    }
    let isPrefixed: Bool =
      key.first?.isLowercase == true && key.count { $0 == UInt8(ascii: "_") } == 1
    // Words are longer than the stretches between a random id's capitals and digits.
    return key.count >= 14 && humps >= 3 && (digits > 0 || isPrefixed)
      && (humps + digitRuns) * 10 >= key.count * 3
  }

  static func isIdentifier(text: String) -> Bool {
    var text: String = text
    return text.withUTF8 { isIdentifier(UnsafeRawBufferPointer($0)) }
  }

  /// Whether a key is a code for a currency, a country or a locale: `USD`, `DE`, `pt-BR`.
  static func isCode(_ key: String) -> Bool {
    let bytes: [UInt8] = Array(key.utf8)
    if bytes.count == 5, bytes[2].isOne(of: "-_") {
      return bytes[..<2].allSatisfy(\.isLowercase) && bytes[3...].allSatisfy(\.isUppercase)
    }
    return (2...4).contains(bytes.count) && bytes.allSatisfy(\.isUppercase)
  }

  /// Whether the keys are languages, as `en`, `fr` and `pt-BR` are. Since short names look the same,
  /// most have to be common ones.
  static func areLanguages(_ keys: [String]) -> Bool {
    let codes: [Substring] = keys.map { $0.prefix { $0 != "-" && $0 != "_" } }
    return keys.allSatisfy { $0.utf8.count <= 10 }
      && codes.allSatisfy { (2...3).contains($0.utf8.count) && $0.utf8.allSatisfy(\.isLowercase) }
      && codes.count(where: commonLanguages.contains) * 2 > codes.count
  }

  private static let commonLanguages: Set<Substring> = Set(
    "ar cs da de el en es fi fr he hu it ja ko nb nl pl pt ro ru sv th tr uk vi zh".split(
      separator: " "))

  /// Whether a text is a media type, such as `image/png`.
  static func isMediaType(_ text: String) -> Bool {
    ["application/", "audio/", "font/", "image/", "model/", "multipart/", "text/", "video/"]
      .contains(where: text.hasPrefix)
  }

  /// Whether the keys differ only in their digits: `user1`, `user2`, `user3`.
  static func areNumbered(_ keys: [String]) -> Bool {
    Set(keys.map { $0.utf8.filter { !$0.isDigit } }).count == 1
  }
}
