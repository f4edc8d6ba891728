import DiscernJSON

extension JSONNode {
  /// Lends a string's UTF-8 with its escapes resolved, or a number's text.
  ///
  /// The buffer lives as long as `body` runs. Every caller in this module only reads it, by index
  /// within its count, and keeps copies at most.
  func withText<Result>(_ body: (UnsafeRawBufferPointer) -> Result) throws -> Result {
    guard hasEscapes else { return body(bytes) }
    var text: String = try string()
    return text.withUTF8 { body(UnsafeRawBufferPointer($0)) }
  }

  /// A hash of a scalar that is the same on every run. A string and a number with the same text
  /// share it, so that a key can be recognised in an `id` field.
  func fingerprint() throws -> UInt64 {
    switch kind {
    case .string, .number:
      try withText { text in
        text.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }  // FNV-1a
      }
    case .bool: isTrue ? 1 : 2
    case .null, .array, .object: 0
    }
  }

  var isContainer: Bool { kind == .object || kind == .array }

  /// The value of a whole number, also of one that is written as `4.0`.
  var wholeNumber: Int? {
    guard !isInteger else { return Int(numberText) }
    let digits: Slice<UnsafeRawBufferPointer> = bytes.prefix { $0 != UInt8(ascii: ".") }
    guard bytes.dropFirst(digits.count + 1).allSatisfy({ $0 == UInt8(ascii: "0") }) else {
      return nil
    }
    return Int(String(decoding: digits, as: UTF8.self))
  }

  /// The length that an encoder would give this value, if it would also spell each scalar as it
  /// stands. A model leaves nulls out, and `/` and `é` need no escape.
  var lengthAsEncoded: Int? {
    switch kind {
    case .null: return nil
    case .bool: return isTrue ? 4 : 5
    case .number:
      let text: String = numberText
      let isExact: Bool =
        isInteger
        ? text.utf8.count <= 15 && text != "-0"
        : Double(text)?.description == text && !text.hasSuffix(".0") && !text.contains("e")
      return isExact ? bytes.count : nil
    case .string:
      var isEscaped = false
      for byte in bytes where hasEscapes {
        if isEscaped, !byte.isOne(of: #""\nrt"#) { return nil }
        isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
      }
      return bytes.count + 2
    case .array, .object:
      let parts: [JSONNode] = Array(elements) + members.flatMap { [$0.key, $0.value] }
      let lengths: [Int] = parts.compactMap(\.lengthAsEncoded)
      return lengths.count == parts.count ? lengths.reduce(max(2, parts.count + 1), +) : nil
    }
  }

  /// Whether this string has the same bytes as `other`. `String`'s own equality would also accept
  /// another Unicode normalization, and `ByteView`'s is a quarter slower overall from this module.
  func spells(_ other: String) throws -> Bool {
    var other: String = other
    return try withText { text in
      other.withUTF8 { expected in
        guard expected.count == text.count else { return false }
        guard let left = expected.baseAddress, let right = text.baseAddress else { return true }
        return memcmp(left, right, text.count) == 0
      }
    }
  }
}
