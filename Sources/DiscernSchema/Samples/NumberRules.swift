import Foundation

/// The numbers that a schema allows.
package struct NumberRules: Hashable {
  /// One end of a range.
  package struct Bound: Hashable {
    let value: JSONValue
    let isExclusive: Bool

    package init(_ value: JSONValue, isExclusive: Bool = false) {
      (self.value, self.isExclusive) = (value, isExclusive)
    }
  }

  /// The least and the greatest number of a format, as JSON spells them.
  private struct Ends: Hashable {
    let least: String
    let greatest: String

    init(_ least: String, _ greatest: String) { (self.least, self.greatest) = (least, greatest) }

    init<Integer: FixedWidthInteger>(_: Integer.Type) {
      self.init("\(Integer.min)", "\(Integer.max)")
    }
  }

  /// The ends of each format of whole numbers. Unix time ends in the year 2100.
  private static let wholeFormats: [String: Ends] = [
    "int8": Ends(Int8.self), "int16": Ends(Int16.self), "int32": Ends(Int32.self),
    "int64": Ends(Int64.self), "long": Ends(Int64.self), "uint8": Ends(UInt8.self),
    "uint16": Ends(UInt16.self), "uint32": Ends(UInt32.self), "uint64": Ends(UInt64.self),
    "uint": Ends(UInt64.self), "unix-time": Ends("0", "4102444800"),
  ]
  private static let fractionFormats: [String: Ends] = [
    "float": Ends("-3.4028234e38", "3.4028234e38"),
    "double": Ends("-1.7976931348623157e308", "1.7976931348623157e308"),
  ]

  private let isWhole: Bool
  package var lower: [Bound] = []
  package var upper: [Bound] = []
  package var multiples: [JSONValue] = []
  /// A realistic value.
  var typical: Int64?
  /// The ends that count where no bound is nearer.
  private let defaultEnds: Ends

  package init(isWhole: Bool, format: String? = nil) {
    let whole: Ends? = format.flatMap { Self.wholeFormats[$0] }
    self.isWhole = isWhole || (whole != nil && format != "unix-time")
    defaultEnds =
      whole
      ?? (isWhole
        ? Ends(Int.self)
        : format.flatMap { Self.fractionFormats[$0] }
          ?? Ends("-9007199254740991", "9007199254740991"))
    if format == "unix-time" {
      typical = TypicalValues.unixTime
    } else if let whole {
      lower = JSONValue(number: whole.least).map { [Bound($0)] } ?? []
      upper = JSONValue(number: whole.greatest).map { [Bound($0)] } ?? []
    }
  }

  func admits(_ value: JSONValue) -> Bool {
    guard value.kind == .number, !isWhole || Self.isMultiple(value, of: 1) else { return false }
    return lower.allSatisfy { Self.isBelow($0.value, value, orEqual: !$0.isExclusive) }
      && upper.allSatisfy { Self.isBelow(value, $0.value, orEqual: !$0.isExclusive) }
      && multiples.allSatisfy { Self.isMultiple(value, of: $0) }
  }

  /// A usual number, which is whole if it can be. Other variants give other numbers while there are any.
  func number(near hint: Int, variant: Int) -> JSONValue? {
    let wanted: Int64 = variant == Sampler.blank ? 0 : (typical ?? Int64(hint)) + Int64(variant)
    if admits(JSONValue(wanted)) { return JSONValue(wanted) }
    let all: [JSONValue] = candidates(around: Decimal(wanted), steps: max(variant, 0))
    return all.first { Self.isMultiple($0, of: 1) } ?? all.first
  }

  /// A fraction, zero, a negative number, and the least and the greatest, as far as they are allowed.
  var edges: [JSONValue] {
    let fraction: JSONValue? = candidates(around: Decimal(typical ?? 1), steps: 0).first {
      !Self.isMultiple($0, of: 1)
    }
    func end(_ bounds: [Bound], _ defaultEnd: String, inward sign: Decimal) -> JSONValue? {
      let ends: [JSONValue] =
        bounds.map(\.value) + (JSONValue(number: defaultEnd).map { [$0] } ?? [])
      return (ends + ends.compactMap(\.decimal).flatMap { neighbours(of: $0, toward: sign) })
        .filter(admits).max { Self.isBelow($0, $1, orEqual: false) != (sign > 0) }
    }
    let small: [JSONValue] = (typical == nil ? [0, -1] : [0]).filter(admits)
    return (fraction.map { [$0] } ?? []) + small
      + [end(lower, defaultEnds.least, inward: 1), end(upper, defaultEnds.greatest, inward: -1)]
      .compactMap { $0 }
  }

  /// Allowed numbers near a value and near the bounds. `steps` moves them away from those.
  private func candidates(around value: Decimal, steps: Int) -> [JSONValue] {
    let (least, most): (Decimal?, Decimal?) = (
      lower.compactMap(\.value.decimal).max(), upper.compactMap(\.value.decimal).min()
    )
    var all: [JSONValue] = []
    for moved in steps == 0 ? [0] : [Decimal(steps) * step, 0] {
      all += neighbours(of: value + moved, toward: 1)
      all += least.map { neighbours(of: $0 + moved, toward: 1) } ?? []
      all += most.map { neighbours(of: $0 - moved, toward: -1) } ?? []
    }
    if let least, let most { all += Self.json((least + most) / 2).map { [$0] } ?? [] }
    return (all + (lower + upper).map(\.value)).filter(admits)
  }

  private var step: Decimal {
    let product: Decimal = multiples.compactMap(\.decimal).filter { $0 > 0 }.reduce(1, *)
    return product.isNaN || product == 0 ? 1 : product
  }

  /// The next few multiples in one direction, and numbers between them.
  private func neighbours(of value: Decimal, toward sign: Decimal) -> [JSONValue] {
    let start: Decimal = Self.rounded(value / step, sign > 0 ? .up : .down) * step
    var all: [Decimal] = [0, 1, 2, 3, 5, 10, 100].map { start + sign * step * $0 }
    all.append(Self.rounded(value, sign > 0 ? .up : .down) + sign)
    if !isWhole { all += [value + sign / 2, value + sign / 1024] }
    return all.compactMap(Self.json)
  }

  private static func json(_ value: Decimal) -> JSONValue? { JSONValue(number: value.description) }

  private static func rounded(_ value: Decimal, _ mode: Decimal.RoundingMode) -> Decimal {
    var (value, result): (Decimal, Decimal) = (value, 0)
    NSDecimalRound(&result, &value, 0, mode)
    return result
  }

  private static func isBelow(_ one: JSONValue, _ other: JSONValue, orEqual: Bool) -> Bool {
    if let one: Int = one.int, let other: Int = other.int {
      return one < other || (orEqual && one == other)
    }
    if let one: Decimal = one.decimal, let other: Decimal = other.decimal {
      return one < other || (orEqual && one == other)
    }
    func double(_ value: JSONValue) -> Double { value.numberText.flatMap(Double.init) ?? 0 }
    return double(one) < double(other) || (orEqual && one == other)
  }

  /// Validators divide in binary or in decimal, so a number counts only if it is a multiple in both.
  private static func isMultiple(_ value: JSONValue, of factor: JSONValue) -> Bool {
    if let value: Int = value.int, let factor: Int = factor.int {
      return factor <= 0 || value.isMultiple(of: factor)
    }
    guard let number: Double = value.double, let divisor: Double = factor.double, divisor > 0,
      (number / divisor).rounded() == number / divisor
    else { return false }
    guard let exact: Decimal = value.decimal, let factor: Decimal = factor.decimal else {
      return true
    }
    return rounded(exact / factor, .down) * factor == exact
  }
}
