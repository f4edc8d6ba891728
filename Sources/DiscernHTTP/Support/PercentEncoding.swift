/// Percent-encoding by RFC 3986, the same on every system.
enum PercentEncoding {
  private static let hexDigits: [UInt8] = Array("0123456789ABCDEF".utf8)

  /// Encodes all but the unreserved characters, so that the text can only be read as one value.
  static func encode(_ text: String, sparing others: String = "") -> String {
    encode(text) { bytes, index in isUnreserved(bytes[index]) || others.utf8.contains(bytes[index])
    }
  }

  /// Encodes what cannot stand in a path or a query, and leaves delimiters and escapes alone.
  static func encodingIllegalBytes(in text: String) -> String {
    encode(text) { bytes, index in
      let byte: UInt8 = bytes[index]
      return isUnreserved(byte) || "/?:@!$&'()*+,;=".utf8.contains(byte)
        || escapedByte(in: bytes, at: index) != nil
    }
  }

  /// The same for a URL or a relative reference. Its host is left to `URL`, which knows IPv6 and
  /// international names, but would encode the escapes of a path twice if one byte were illegal.
  static func encodingIllegalBytes(inReference text: String) -> String {
    let opening: String = text.prefix(8).lowercased()
    guard let start: String = ["//", "http://", "https://"].first(where: opening.hasPrefix) else {
      return encodingIllegalBytes(in: text)
    }
    let rest: Substring = text.dropFirst(start.count).drop { !"/?#".contains($0) }
    return text[..<rest.startIndex] + encodingIllegalBytes(in: String(rest))
  }

  /// Joins names and values as a query or a form does.
  static func encode(pairs: [(name: String, value: String?)]) -> String {
    pairs.map { pair in encode(pair.name) + (pair.value.map { "=" + encode($0) } ?? "") }
      .joined(separator: "&")
  }

  /// The bytes that a text stands for. A percent sign that starts no escape stays.
  static func decode(_ text: Substring) -> [UInt8] {
    let bytes: [UInt8] = Array(text.utf8)
    var decoded: [UInt8] = []
    var index = 0
    while index < bytes.count {
      let escaped: UInt8? = escapedByte(in: bytes, at: index)
      decoded.append(escaped ?? bytes[index])
      index += escaped == nil ? 1 : 3
    }
    return decoded
  }

  static func encode(_ text: String, keeping isKept: ([UInt8], Int) -> Bool) -> String {
    let bytes: [UInt8] = Array(text.utf8)
    var encoded: [UInt8] = []
    for (index, byte) in bytes.enumerated() {
      if isKept(bytes, index) {
        encoded.append(byte)
      } else {
        encoded += [UInt8(ascii: "%"), hexDigits[Int(byte >> 4)], hexDigits[Int(byte & 0xF)]]
      }
    }
    return String(decoding: encoded, as: UTF8.self)
  }

  private static func escapedByte(in bytes: [UInt8], at index: Int) -> UInt8? {
    guard bytes[index] == UInt8(ascii: "%"), index + 2 < bytes.count,
      let high: Int = Character(Unicode.Scalar(bytes[index + 1])).hexDigitValue,
      let low: Int = Character(Unicode.Scalar(bytes[index + 2])).hexDigitValue
    else { return nil }
    return UInt8(high << 4 | low)
  }

  private static func isUnreserved(_ byte: UInt8) -> Bool {
    byte.isAlphanumeric || "-._~".utf8.contains(byte)
  }
}

extension UInt8 {
  var isAlphanumeric: Bool { (0x61...0x7A).contains(self | 0x20) || (0x30...0x39).contains(self) }

  /// Whether the byte may stand in a method or a header's name (RFC 9110, section 5.6.2).
  var isTokenByte: Bool { isAlphanumeric || "!#$%&'*+-.^_`|~".utf8.contains(self) }
}
