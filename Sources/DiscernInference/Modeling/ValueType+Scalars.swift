extension ValueType {
  /// The type of the scalars of one kind that have these traits.
  init(scalar kind: Traits, traits: Traits) {
    if kind == .bool {
      self = .bool
    } else if kind == .string {
      let options: [(type: ValueType, fault: Traits)] = [
        (.date, .inexactDate), (.calendarDay, .notDay), (.url, .inexactURL),
      ]
      self = options.first { !traits.contains($0.fault) }?.type ?? .string
    } else if traits.isDisjoint(with: [.floatSpelling, .notInt]) {
      self = traits.contains(.notInt32) ? .int64 : .int
    } else if traits.isDisjoint(with: [.floatSpelling, .notUInt64]) {
      self = .uint64
    } else if !traits.contains(.inexactDouble) {
      self = .double
    } else {
      self = traits.contains(.notDecimal) ? .json : .decimal
    }
  }
}
