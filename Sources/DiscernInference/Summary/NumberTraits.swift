extension Traits {
  /// Adds the traits of a number, given as valid JSON.
  mutating func insert(number text: UnsafeRawBufferPointer, isInteger: Bool) {
    insert(.number)
    let isNegative: Bool = text.first == UInt8(ascii: "-")
    if isInteger, text.count <= 15, !isNegative {
      if text.count > 10 || (text.count == 10 && "2147483647".utf8.lexicographicallyPrecedes(text))
      {
        insert(.notInt32)
      }
      return
    }

    let digits = Digits(text)
    // An integer type would write `-0` back without its sign.
    if !isInteger || (isNegative && digits.count == 0) { insert(.floatSpelling) }
    guard digits.count > 0 else { return }

    let whole: UInt64? = digits.wholeMagnitude
    if whole == nil || isNegative { insert(.notUInt64) }
    if whole ?? .max > UInt64(Int64.max) + (isNegative ? 1 : 0) { insert(.notInt) }
    if whole ?? .max > UInt64(Int32.max) + (isNegative ? 1 : 0) { insert(.notInt32) }
    if digits.count > 38 || digits.exponent < -128 || digits.exponent > 127 { insert(.notDecimal) }

    // Double keeps any 15 digits within its normal range, and never writes more than 17.
    let isModerate: Bool = abs(digits.exponent + digits.count) < 300
    if isModerate, digits.count <= 15 || contains(.inexactDouble) { return }
    if isModerate, digits.count > 17 {
      insert(.inexactDouble)
      return
    }
    let value = Double(String(decoding: text, as: UTF8.self)) ?? .infinity
    guard value.isFinite, value != 0 else { return formUnion([.notDouble, .inexactDouble]) }
    var written: String = value.description
    if written.withUTF8({ Digits(UnsafeRawBufferPointer($0)) }) != digits { insert(.inexactDouble) }
  }
}

/// A number's magnitude as `significand × 10^exponent`, without leading and trailing zeros.
private struct Digits: Equatable {
  /// Nil if the digits overflow 64 bits.
  private var significand: UInt64? = 0
  private(set) var count: Int = 0
  private(set) var exponent: Int = 0

  init(_ text: UnsafeRawBufferPointer) {
    var zeros = 0
    var isInFraction = false
    for (offset, byte) in text.enumerated() {
      if byte == UInt8(ascii: ".") {
        isInFraction = true
      } else if byte.isDigit {
        if isInFraction { exponent -= 1 }
        if byte == UInt8(ascii: "0") {
          if count > 0 { zeros += 1 }
        } else {
          significand = Self.scale(significand, by: zeros + 1, adding: byte - UInt8(ascii: "0"))
          count += zeros + 1
          zeros = 0
        }
      } else if byte.isLetter {
        exponent += Self.exponent(text[(offset + 1)...])
        break
      }
    }
    exponent += zeros
  }

  /// The magnitude, if it is a whole number of at most 64 bits.
  var wholeMagnitude: UInt64? {
    exponent >= 0 ? Self.scale(significand, by: exponent, adding: 0) : nil
  }

  private static func scale(_ value: UInt64?, by power: Int, adding digit: UInt8) -> UInt64? {
    guard var value, power <= 20 else { return nil }
    for _ in 0..<power {
      guard value <= UInt64.max / 10 else { return nil }
      value *= 10
    }
    return value <= UInt64.max - UInt64(digit) ? value + UInt64(digit) : nil
  }

  /// The exponent as written, clamped far beyond the range of any type.
  private static func exponent(_ text: Slice<UnsafeRawBufferPointer>) -> Int {
    var magnitude = 0
    for byte in text where byte.isDigit {
      magnitude = min(magnitude * 10 + Int(byte - UInt8(ascii: "0")), 100_000_000)
    }
    return text.first == UInt8(ascii: "-") ? -magnitude : magnitude
  }
}
