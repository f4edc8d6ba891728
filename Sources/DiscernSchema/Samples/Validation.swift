extension SampleSchema {
  /// Whether a value fits, as far as a ``SampleSchema`` can tell.
  ///
  /// It serves to choose among values that were made, and is no validator: it gives no reason, and
  /// lets a value pass that takes too long to judge.
  ///
  /// - Parameter strictly: Whether an object may fit only one branch of a `oneOf`. Many specs break
  ///   that rule in every value.
  package func admits(_ value: JSONValue, strictly: Bool = false) -> Bool {
    var validation = Validation(isStrict: strictly)
    return validation.admits(value, self)
  }

  /// The branch that a value belongs to, or else the first that takes values of its kind.
  package func branch(of value: JSONValue) -> Branch? {
    let candidates: [Branch] = branches.filter {
      value.kind == .object ? $0.object != nil : value.kind != .array || $0.array != nil
    }
    return candidates.count > 1
      ? candidates.first { $0.admits(value) } ?? candidates.first : candidates.first
  }
}

extension Branch {
  func admits(_ value: JSONValue) -> Bool {
    var validation = Validation(isStrict: false)
    return validation.admits(value, self)
  }

  /// How far a value is from meeting the rules and the count of keys. It is 0 if it meets them.
  func faults(of value: JSONValue) -> Int {
    var validation = Validation(isStrict: false)
    return validation.faults(of: value, self)
  }
}

/// One check of a value against a schema, which counts its work.
private struct Validation {
  let isStrict: Bool
  /// Unions inside unions can take exponential time.
  private var stepsLeft: Int = 1_000_000

  init(isStrict: Bool) { self.isStrict = isStrict }

  mutating func admits(_ value: JSONValue, _ schema: SampleSchema) -> Bool {
    if value.isNull, schema.takesNull { return true }
    guard isStrict, schema.isExclusive, value.kind == .object else {
      return schema.branches.contains { admits(value, $0) }
    }
    return schema.branches.count { admits(value, $0) } == 1 || stepsLeft <= 0
  }

  mutating func admits(_ value: JSONValue, _ branch: Branch) -> Bool {
    stepsLeft -= 1
    guard stepsLeft > 0, !isStackLow else { return true }
    return fits(value, branch.shape) && faults(of: value, branch) == 0
  }

  mutating func faults(of value: JSONValue, _ branch: Branch) -> Int {
    var faults: Int = branch.rules.count { !holds($0, for: value) }
    if let rules: ObjectRules = branch.object, rules.limitsCount {
      let count: Int = value.keys?.count ?? 0
      faults += max(min(rules.leastCount, Sampler.mostValues) - count, 0)
      faults += max(count - rules.mostCount, 0)
    }
    return faults
  }

  private mutating func holds(_ rule: Branch.Rule, for value: JSONValue) -> Bool {
    switch rule {
    case .not(let schema): !admits(value, schema)
    case .anyOf(let all): all.contains { admits(value, $0) }
    case .oneOf(let all): all.count { admits(value, $0) } == 1
    case .condition(let condition, let then, let otherwise):
      (admits(value, condition) ? then : otherwise).map { admits(value, $0) } ?? true
    }
  }

  private mutating func fits(_ value: JSONValue, _ shape: Branch.Shape) -> Bool {
    switch shape {
    case .anything: return !value.isNull
    case .refused: return false
    case .constants(let constants): return constants.contains(value)
    case .number(let rules): return rules.admits(value)
    case .text(let rules): return value.string.map(rules.admits) ?? false
    case .embedded: return value.kind == .string
    case .array(let rules):
      guard let elements: [JSONValue] = value.array, elements.count >= rules.leastCount,
        elements.count <= rules.mostCount,
        !rules.isUnique || Set(elements).count == elements.count
      else { return false }
      return elements.indices.allSatisfy { index in
        rules[index].map { admits(elements[index], $0) } ?? true
      }
    case .object(let rules):
      guard value.kind == .object,
        rules.properties.allSatisfy({ !$0.isRequired || value[$0.key] != nil })
      else { return false }
      return (value.members ?? []).allSatisfy { key, member in
        rules[key].map { admits(member, $0.schema) }
          ?? (!rules.isClosed && !rules.forbiddenKeys.contains(key))
      }
    }
  }
}
