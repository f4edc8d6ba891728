/// The types of strings and numbers, from their formats, bounds and patterns.
extension Term {
  private static let integerFormats: [String: ValueType] = [
    "int8": .int, "uint8": .int, "int16": .int, "uint16": .int, "int32": .int, "uint32": .int64,
    "int64": .int64, "long": .int64, "uint": .uint64, "uint64": .uint64, "int128": .decimal,
    "uint128": .decimal, "bigint": .decimal, "biginteger": .decimal,
  ]
  private static let fractionFormats: [String: ValueType] = [
    "float": .double, "double": .double, "decimal": .decimal, "decimal128": .decimal,
    "bigdecimal": .decimal,
  ]
  /// The ends of the 64-bit types, as JavaScript rounds them when it writes a spec.
  static let roundedBounds: [String: Decimal] = [
    "9223372036854776000": Decimal(Int64.max), "-9223372036854776000": Decimal(Int64.min),
    "18446744073709552000": Decimal(UInt64.max),
  ]

  private var format: String { text("format")?.lowercased() ?? "" }

  /// What a schema with no `type` can be. ASP.NET leaves it out for a number that may be a string.
  var kindsOfFormat: Set<Kind>? {
    let format: String = format
    let kind: Kind? =
      Self.integerFormats[format] != nil
      ? .integer : Self.fractionFormats[format] != nil ? .number : nil
    guard let kind else {
      return ["date", "date-time", "binary"].contains(format) ? [.string] : nil
    }
    return peek("pattern") == nil ? [kind] : [kind, .string]
  }

  // MARK: - Numbers

  /// The type of a leaf that is a number. It holds all that the format and the bounds allow.
  var numberType: ValueType {
    if kinds == [.number] {
      if let type: ValueType = Self.fractionFormats[format] { return type }
      if ["currency", "money"].contains(format) { return .decimal }
    }
    if let type: ValueType = Self.integerFormats[format], type != .int { return type }
    guard kinds == [.integer] || Self.integerFormats[format] != nil else { return .double }
    guard Self.integerFormats[format] == nil else { return .int }
    let values: [Decimal] = constants?.compactMap(\.value.decimal) ?? []
    let least: Decimal? = values.min() ?? bound("minimum", or: "exclusiveMinimum", step: 1)
    let most: Decimal? = values.max() ?? bound("maximum", or: "exclusiveMaximum", step: -1)
    func fit<Integer: FixedWidthInteger>(_ type: Integer.Type) -> Bool {
      [least, most].allSatisfy { $0.map { Integer($0.description) != nil } ?? true }
    }
    // `Int` has 32 bits on a watch.
    if fit(Int32.self) { return .int }
    if fit(Int64.self) { return .int64 }
    if fit(UInt64.self), least != nil { return .uint64 }
    return [least, most].contains { $0?.magnitude ?? 0 > Self.widestDecimal } ? .json : .decimal
  }

  private static let widestDecimal: Decimal = Decimal(sign: .plus, exponent: 38, significand: 1)

  /// What an offset or a page number starts at if it is left out.
  var firstNumber: Int? { peek("default")?.json.int ?? peek("minimum")?.json.int }

  /// A bound as a whole number.
  private func bound(_ inclusive: String, or exclusive: String, step: Decimal) -> Decimal? {
    let own: Node? = peek(inclusive)
    guard let node: Node = own ?? peek(exclusive),
      let json = JSONValue(number: node.json.numberText ?? node.spelling)
    else {
      return nil
    }
    var value: Decimal = json.decimal ?? -step * Self.widestDecimal * 10
    if let exact: Decimal = Self.roundedBounds[value.description] { return exact }
    var whole = Decimal()
    NSDecimalRound(&whole, &value, 0, .plain)
    return own == nil || isSet(exclusive) ? whole + step : whole
  }

  /// Whether a leaf that is a string can only spell a number.
  var spellsNumber: Bool {
    guard let pattern: String = text("pattern") else {
      return Self.integerFormats[format] ?? Self.fractionFormats[format] != nil
    }
    var (isInClass, isEscaped, hasDigits): (Bool, Bool, Bool) = (false, false, false)
    var previous: UInt8 = 0
    for byte in pattern.utf8 {
      defer { (previous, isEscaped) = (byte, !isEscaped && byte.isOne(of: "\\")) }
      if isEscaped {
        guard byte.isOne(of: "d.+-") else { return false }
      } else if isInClass {
        guard byte.isDigit || byte.isOne(of: "]\\.+-eE") else { return false }
      } else {
        guard byte.isDigit || byte.isOne(of: "[\\^$()?:!|*+-{},eE") else { return false }
        // A minus after digits joins them, as in a date, and a colon outside `(?:` as in a time.
        guard !byte.isOne(of: "-") || previous.isOne(of: "^(:|eE"),
          !byte.isOne(of: ":") || previous.isOne(of: "?")
        else { return false }
      }
      hasDigits = hasDigits || (isEscaped ? byte.isOne(of: "d") : isInClass && byte.isDigit)
      if !isEscaped, byte.isOne(of: "[]") { isInClass = byte.isOne(of: "[") }
    }
    return hasDigits && pattern.hasPrefix("^") && pattern.hasSuffix("$")
  }

  /// The type for leaves that are a number and the same number in a string, if that is what they are.
  static func numberOrString(_ leaves: [Term]) -> ValueType? {
    let numbers: [Term] = leaves.filter { $0.kinds == [.integer] || $0.kinds == [.number] }
    let strings: [Term] = leaves.filter { $0.kinds == [.string] && $0.spellsNumber }
    guard numbers.count == 1, strings.count == 1, leaves.count == 2,
      leaves.allSatisfy({ $0.constants == nil }), numbers[0].numberType != .json
    else { return nil }
    // A fraction is put in a string to keep its digits, unless a format says that it is binary.
    let hasDigitsToKeep: Bool =
      numbers[0].format.isEmpty
      && (numbers[0].numberType == .double || strings[0].text("pattern")?.contains(".") == true)
    let named: ValueType? = numbers[0].format.isEmpty ? integerFormats[strings[0].format] : nil
    return .numberOrString(named ?? (hasDigitsToKeep ? .decimal : numbers[0].numberType))
  }

  // MARK: - Strings

  var stringType: ValueType {
    format == "date-time" ? .date : format == "date" ? .calendarDay : .string
  }

  /// Whether the leaf stands for bytes as they are, and not for text that encodes them.
  var isBinary: Bool {
    guard kinds ?? [.string] == [.string], constants == nil else { return false }
    if let encoding: String = text("contentEncoding") { return encoding.lowercased() == "binary" }
    return ["binary", "file"].contains(format) || text("type") == "file"
      || (peek("contentSchema") == nil
        && text("contentMediaType").map(MediaType.init)?.kind == .other)
      || (kinds == nil && peek("contentSchema") == nil && peek("contentMediaType") != nil)
  }
}
