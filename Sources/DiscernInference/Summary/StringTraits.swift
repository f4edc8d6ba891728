import DiscernJSON

extension Traits {
  /// Whether a further string that is not empty could add nothing.
  var isPlainText: Bool { isSuperset(of: [.notDate, .inexactURL]) }

  /// Adds the traits of a string, given as UTF-8 without escapes.
  mutating func insert(string text: UnsafeRawBufferPointer) {
    insert(.string)
    if !contains(.inexactURL), !Self.isWebAddress(text) { insert(.inexactURL) }
    if contains(.notDate) { return }
    if !Self.isDate(text) {
      return formUnion([.notDate, .inexactDate, .notDay])
    }
    if text.count > 10 || text.starts(with: "0000".utf8) { insert(.notDay) }
    if !Self.isExactInstant(text) { insert(.inexactDate) }
  }

  private static func isDate(_ text: UnsafeRawBufferPointer) -> Bool {
    guard (10...100).contains(text.count), text[4] == UInt8(ascii: "-") else { return false }
    guard case .success = ISO8601Text.date(from: String(decoding: text, as: UTF8.self)) else {
      return false
    }
    return true
  }

  /// Whether a valid date names an instant that survives as a `Date`. A calendar day does not, nor
  /// does a leap second or a fraction finer than the `Double` inside can tell.
  private static func isExactInstant(_ text: UnsafeRawBufferPointer) -> Bool {
    guard text.count > 16 else { return false }
    // The zone could move the first and last years out of the four digits.
    if text.starts(with: "0000".utf8) { return false }
    if text.starts(with: "9999".utf8), text.last != UInt8(ascii: "Z") { return false }
    guard text.count > 19, text[16] == UInt8(ascii: ":") else { return true }
    if text[17] == UInt8(ascii: "6") { return false }
    guard text[19] == UInt8(ascii: ".") || text[19] == UInt8(ascii: ",") else { return true }
    let fraction: Slice<UnsafeRawBufferPointer> = text[20...].prefix(while: \.isDigit)
    let places: Int = fraction.lastIndex { $0 != UInt8(ascii: "0") }.map { $0 - 19 } ?? 0
    return places <= (text.starts(with: "19".utf8) || text.starts(with: "20".utf8) ? 6 : 3)
  }

  /// Whether the text is an http or https URL that holds only what RFC 3986 allows, so that `URL`
  /// has nothing to encode. A template such as `/users{/name}` is not.
  private static func isWebAddress(_ text: UnsafeRawBufferPointer) -> Bool {
    guard text.count > 7, text.first == UInt8(ascii: "h") else { return false }
    let isSecure: Bool = text.starts(with: "https://".utf8)
    guard isSecure || text.starts(with: "http://".utf8) else { return false }

    let host: Int = isSecure ? 8 : 7
    var index: Int = host
    while index < text.count, text[index].isAlphanumeric || text[index].isOne(of: ".-") {
      index += 1
    }
    guard index > host else { return false }
    if index < text.count, text[index] == UInt8(ascii: ":") {
      let port: Int = text[(index + 1)...].prefix(while: \.isDigit).count
      guard (1...5).contains(port) else { return false }
      index += 1 + port
    }
    guard index == text.count || text[index].isOne(of: "/?#") else { return false }

    var isInFragment = false
    for offset in index..<text.count where !text[offset].isAlphanumeric {
      switch text[offset] {
      case UInt8(ascii: "#"):
        if isInFragment { return false }
        isInFragment = true
      case UInt8(ascii: "%"):
        guard offset + 2 < text.count, text[offset + 1].isHexDigit, text[offset + 2].isHexDigit
        else { return false }
      default:
        if !text[offset].isOne(of: "/.-_?=&~:@!$'()*+,;") { return false }
      }
    }
    return true
  }
}
