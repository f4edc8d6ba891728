import Foundation

/// A JSON number of any size in normal form, so that equal values are equal: `digits` × 10^`exponent`.
///
/// It serves whatever is too long or too unusual for the fast readers.
package struct ExactNumber: Hashable {
  private static let largestExponent: Int64 = 1_000_000_000_000_000

  private(set) var isNegative: Bool = false
  /// Values from 0 to 9, with no zero at either end. Zero has no digits.
  private(set) var digits: [UInt8] = []
  private(set) var exponent: Int64 = 0
  /// The exponent's text when it is beyond `largestExponent`, to tell such numbers apart.
  private var hugeExponent: [UInt8] = []

  /// Reads text that is known to be a JSON number.
  init(_ text: ByteView) {
    var index: Int = text[0] == 0x2D ? 1 : 0
    var isFraction = false
    while index < text.count && text[index] | 0x20 != 0x65 {
      if text[index] == 0x2E {
        isFraction = true
      } else {
        if text[index] != 0x30 || !digits.isEmpty { digits.append(text[index] &- 0x30) }
        if isFraction { exponent -= 1 }
      }
      index += 1
    }
    while digits.last == 0 {
      digits.removeLast()
      exponent += 1
    }
    guard !digits.isEmpty else {
      exponent = 0
      return
    }
    isNegative = text[0] == 0x2D
    var written: Int64 = 0
    for byte in text.buffer[index...] where byte &- 0x30 < 10 {
      written = min(written * 10 + Int64(byte - 0x30), ExactNumber.largestExponent)
    }
    if written == ExactNumber.largestExponent { hugeExponent = Array(text.buffer[index...]) }
    exponent += text[index + 1] == 0x2D ? -written : written
  }

  package init?(_ text: String) {
    guard let number = text.withByteView({ $0.isNumber ? ExactNumber($0) : nil }) else {
      return nil
    }
    self = number
  }

  var isWhole: Bool { exponent >= 0 }

  /// The value, if it is whole and `Integer` holds it.
  func integer<Integer: FixedWidthInteger>(_: Integer.Type = Integer.self) -> Integer? {
    guard isWhole, Int64(digits.count) + exponent <= 40 else { return nil }
    var value: Integer = 0
    for digit in digits + repeatElement(0, count: Int(exponent)) {
      let (shifted, tooLarge): (Integer, Bool) = value.multipliedReportingOverflow(by: 10)
      let (next, overflow): (Integer, Bool) =
        isNegative
        ? shifted.subtractingReportingOverflow(Integer(digit))
        : shifted.addingReportingOverflow(Integer(digit))
      guard !tooLarge, !overflow else { return nil }
      value = next
    }
    return value
  }

  /// The value, if `Decimal` holds every digit of it.
  var decimal: Decimal? {
    guard digits.count <= 39, exponent >= -128, exponent + Int64(digits.count) <= 166 else {
      return nil
    }
    let sign: FloatingPointSign = isNegative ? .minus : .plus
    if digits.count <= 19 && exponent <= 127 {
      let significand: UInt64 = digits.reduce(0) { $0 * 10 + UInt64($1) }
      return Decimal(sign: sign, exponent: Int(exponent), significand: Decimal(significand))
    }
    let zeros = Int(max(0, exponent - 127))
    let written: [UInt8] = digits.map { $0 + 0x30 } + repeatElement(0x30, count: zeros)
    let text: String =
      "\(isNegative ? "-" : "")\(String(decoding: written, as: UTF8.self))e\(Int(exponent) - zeros)"
    guard let value = Decimal(string: text), ExactNumber(value.description) == self else {
      return nil
    }
    return value
  }
}
