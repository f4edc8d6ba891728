/// Adds checks to one written schema: as keywords, or as sentences where the dialect has none.
struct Keywords {
  private var json: JSONValue
  private var sentences: [String] = []
  private let dialect: SchemaDialect

  init(_ json: JSONValue, in dialect: SchemaDialect) { (self.json, self.dialect) = (json, dialect) }

  /// The schema with its description, which stands behind its type.
  func described(by schema: Schema) -> JSONValue {
    let own: String? = schema.documentation ?? json["description"]?.string
    let lines: [String] = (own.map { [$0] } ?? []) + schema.notes + sentences
    guard !lines.isEmpty else { return json }
    var start: JSONValue = [:]
    start["type"] = json["type"]
    start["description"] = JSONValue(lines.joined(separator: "\n"))
    return .object(start, then: json)
  }

  mutating func add(_ constraints: [Constraint]) {
    for constraint in constraints {
      switch constraint {
      case .pattern(let pattern): add(pattern: pattern)
      case .range(let interval): add(range: interval)
      case .length(let interval):
        add(interval, as: ("minLength", "maxLength"), if: dialect.has(.lengths), of: "character")
      case .count(let interval) where json["type"] == "object":
        add(
          interval, as: ("minProperties", "maxProperties"), if: dialect.has(.everyKeyword),
          of: "key")
      case .count(let interval):
        add(interval, as: ("minItems", "maxItems"), if: dialect.has(.bounds), of: "element")
        if (interval.wholeBounds.lower?.int ?? 0) > 0 { tighten("minItems", to: 1, by: >) }
      }
    }
  }

  mutating func addUniqueness() {
    guard dialect.has(.everyKeyword) else { return sentences.append("No element may be repeated.") }
    json["uniqueItems"] = true
  }

  private mutating func add(pattern: String) {
    if !isUnderstood(pattern) || (json["pattern"] != nil && !dialect.has(.everyKeyword)) {
      sentences.append("Must match the regular expression \(pattern)")
    } else if json["pattern"] == nil {
      json["pattern"] = JSONValue(pattern)
    } else {
      json["allOf"] = JSONValue((json["allOf"]?.array ?? []) + [["pattern": JSONValue(pattern)]])
    }
  }

  /// A check takes Foundation's syntax, of which ECMA-262 lacks some, and a provider more.
  private func isUnderstood(_ pattern: String) -> Bool {
    let escapes: String = "AZzGQRXhHN" + dialect.unknownEscapes
    let groups: [String] = dialect.has(.everyKeyword) ? ["?:", "?=", "?!", "?<"] : ["?:"]
    var (rest, isInClass): (Substring, Bool) = (pattern[...], false)
    while let character: Character = rest.popFirst() {
      switch (character, isInClass) {
      case ("\\", _): if rest.popFirst().map(escapes.contains) == true { return false }
      case ("[", false), ("]", true): isInClass.toggle()
      case ("(", false):
        if rest.first == "?", !groups.contains(where: rest.hasPrefix) { return false }
      case ("+", false), ("*", false), ("?", false): if rest.first == "+" { return false }
      default: break
      }
    }
    return dialect.has(.patterns)
  }

  private mutating func add(range interval: Interval) {
    let isWhole: Bool = json["type"] == "integer"
    let bounds: Interval.Bounds = isWhole ? interval.wholeBounds : interval.bounds
    let ends: [(bound: JSONValue?, isOpen: Bool, keyword: String, phrases: (String, String))] = [
      (bounds.lower, bounds.isOpen.lower, "Minimum", ("at least", "greater than")),
      (bounds.upper, bounds.isOpen.upper, "Maximum", ("at most", "less than")),
    ]
    var phrases: [String] = []
    for case (let bound?, let isOpen, let keyword, let phrase) in ends {
      let isSaid: Bool = dialect.has(isOpen ? .exclusiveBounds : .bounds)
      if dialect.has(.bounds) {
        tighten(
          isOpen && isSaid ? "exclusive" + keyword : keyword.lowercased(), to: bound,
          by: keyword == "Minimum" ? (>) : (<))
      }
      if !isSaid { phrases.append("\(isOpen ? phrase.1 : phrase.0) \(bound)") }
    }
    if !phrases.isEmpty { sentences.append("Must be \(phrases.joined(separator: " and ")).") }
  }

  private mutating func add(
    _ interval: Interval, as keywords: (least: String, most: String), if isKnown: Bool,
    of unit: String
  ) {
    let bounds: Interval.Bounds = interval.wholeBounds
    let least: Int? = bounds.lower?.int.flatMap { $0 > 0 ? $0 : nil }
    let most: Int? = bounds.upper?.int.map { max($0, 0) }
    guard isKnown else {
      let phrases: [String?] = [least.map { "at least \($0)" }, most.map { "at most \($0)" }]
      guard let last: Int = most ?? least else { return }
      let counts: String = phrases.compactMap { $0 }.joined(separator: " and ")
      return sentences.append("Must have \(counts) \(unit)\(last == 1 ? "" : "s").")
    }
    if let least { tighten(keywords.least, to: JSONValue(least), by: >) }
    if let most { tighten(keywords.most, to: JSONValue(most), by: <) }
  }

  private mutating func tighten(
    _ keyword: String, to bound: JSONValue, by isTighter: (Double, Double) -> Bool
  ) {
    if let old: Double = json[keyword]?.double, let new: Double = bound.double, !isTighter(new, old)
    {
      return
    }
    json[keyword] = bound
  }
}

extension Interval {
  typealias Bounds = (
    lower: JSONValue?, upper: JSONValue?, isOpen: (lower: Bool, upper: Bool)
  )

  /// An infinite end is no number of JSON, and bounds nothing.
  var bounds: Bounds {
    (
      lower.flatMap(JSONValue.init(number:)), upper.flatMap(JSONValue.init(number:)),
      (!includesLower, !includesUpper)
    )
  }

  /// For whole numbers, an open end is the next one inside.
  var wholeBounds: Bounds {
    var whole: Bounds = bounds
    if !includesLower, let end: Int = whole.lower?.int, end < .max {
      (whole.lower, whole.isOpen.lower) = (JSONValue(end + 1), false)
    }
    if !includesUpper, let end: Int = whole.upper?.int, end > .min {
      (whole.upper, whole.isOpen.upper) = (JSONValue(end - 1), false)
    }
    return whole
  }
}
