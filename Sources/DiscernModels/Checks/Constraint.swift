import DiscernJSON

/// What one rule of a `@Check` asks, for messages and schemas.
@usableFromInline
package enum Constraint: Equatable {
  case length(Interval)
  case pattern(String)
  case range(Interval)
  case count(Interval)

  /// As it is written in `@Check`.
  var spelling: String {
    switch self {
    case .length(let interval): ".length(\(interval.spelling))"
    case .pattern(let source): ".pattern(\(source.quotedForMessage()))"
    case .range(let interval): ".range(\(interval.spelling))"
    case .count(let interval): ".count(\(interval.spelling))"
    }
  }

  /// The message for a rule that is itself wrong, such as a pattern that does not compile.
  package var mistake: String? {
    guard case .pattern(let source) = self, Pattern(source).search("") == .invalid else {
      return nil
    }
    return "the pattern \(source.quotedForMessage()) of @Check is not valid"
  }
}

/// The ends of a range, as Swift prints them. One that is nil is open.
@usableFromInline
package struct Interval: Equatable {
  package var lower: String?
  package var upper: String?
  package var includesLower: Bool = true
  package var includesUpper: Bool

  package init(from lower: String?, to upper: String?, includesUpper: Bool = true) {
    (self.lower, self.upper, self.includesUpper) = (lower, upper, includesUpper)
  }

  fileprivate var spelling: String {
    (lower ?? "") + (includesUpper ? "..." : "..<") + (upper ?? "")
  }
}
