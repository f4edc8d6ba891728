/// Makes one schema of those of several readers of a value.
///
/// `allOf` would not do: no provider takes it, and closed objects would refuse each other's keys.
extension TypeCatalog {
  func joined(_ parts: [Part]) throws(Refusal) -> Schema {
    guard let schema: Schema = try common(of: parts) else {
      throw Refusal("no value suits all that read it, such as a tag and its payload")
    }
    return schema
  }

  /// Nil if no value fits all parts.
  private func common(of parts: [Part]) throws(Refusal) -> Schema? {
    var results: [Schema]?
    for part in parts {
      let branches: [Schema] = try branches(of: part.schema, isShared: part.turn != .apart)
      var combinations: [Schema] = results == nil ? branches : []
      for earlier in results ?? [] {
        for branch in branches {
          if let both: Schema = try common(earlier, branch, part.turn) { combinations.append(both) }
        }
        try checkAlternatives(combinations.count)
      }
      results = combinations
    }
    guard let results, results.count > 1 else { return results?.first }
    return Schema(.choice(results))
  }

  private func common(_ one: Schema, _ other: Schema) throws(Refusal) -> Schema? {
    var both: Schema? = try descending { () throws(Refusal) in
      try common(of: [Part(one, .apart), Part(other, .apart)])
    }
    both?.documentation = one.documentation ?? other.documentation
    return both
  }

  private func common(_ earlier: Schema, _ later: Schema, _ turn: Part.Turn) throws(Refusal)
    -> Schema?
  {
    guard let shape: Schema.Shape = try common(earlier.shape, later.shape, turn) else { return nil }
    return Schema(shape).standing(for: later).standing(for: earlier)
  }

  private func common(_ earlier: Schema.Shape, _ later: Schema.Shape, _ turn: Part.Turn)
    throws(Refusal) -> Schema.Shape?
  {
    let anyObject = Object(rest: .values(Schema(.anything)))
    switch (earlier, later) {
    case (.object(let one), .object(let other)):
      return try common(one, other, turn).map { .object($0) }
    case (.anything, .object): return try common(.object(anyObject), later, turn)
    case (.object, .anything): return try common(earlier, .object(anyObject), turn)
    case (.anything, let shape), (let shape, .anything): return shape
    case (.tuple(let one), .tuple(let other)): return try common(one, other).map { .tuple($0) }
    case (.tuple(let tuple), .array(let element, _)), (.array(let element, _), .tuple(let tuple)):
      let same = Tuple(tuple.elements.map { _ in element }, required: 0)
      return try common(tuple, same).map { .tuple($0) }
    case (.array(let one, let isSet), .array(let other, _)):
      return try common(one, other).map { .array($0, isSet: isSet) }
    case (.constants(let values), let shape), (let shape, .constants(let values)):
      let shared: [JSONValue] = values.filter(shape.takes)
      return shared.isEmpty ? nil : .constants(shared)
    case (.string(let one), .string(let other)) where one == nil || other == nil || one == other:
      return .string(format: one ?? other)
    case (.base64, .base64), (.base64, .string(nil)), (.string(nil), .base64): return .base64
    case (.embedded, .string(nil)): return earlier
    case (.string(nil), .embedded): return later
    case (.integer, .integer), (.integer, .number), (.number, .integer): return .integer
    case (.number, .number), (.boolean, .boolean), (.null, .null): return earlier
    default: return nil
    }
  }

  private func common(_ earlier: Object, _ later: Object, _ turn: Part.Turn) throws(Refusal)
    -> Object?
  {
    var both = Object(reserving: earlier.reservedKeys + later.reservedKeys)
    both.isJoined = true
    both.isDictionary = earlier.isDictionary || later.isDictionary
    /// Adds a property as the other object sees it, and tells whether a document is still possible.
    func add(_ property: Property, seenBy other: Object, isHidden: Bool) throws(Refusal) -> Bool {
      let rival: Property? = other[property.key]
      let isRequired: Bool = property.isRequired || rival?.isRequired == true
      var schema: Schema? = property.schema
      do {
        switch (rival, other.rest) {
        case (let rival?, _): schema = try common(property.schema, rival.schema)
        case (nil, .values(let values, _, _)) where !isHidden:
          if case .anything = values.shape { break }
          schema = try common(property.schema, values)
        case (nil, .rejected) where !isHidden: schema = nil
        default: break
        }
      } catch {
        throw error.behind(property.step)
      }
      if let schema { both.put(Property(property.key, schema, isRequired: isRequired)) }
      return schema != nil || !isRequired
    }
    for property in earlier.properties {
      guard try add(property, seenBy: later, isHidden: turn != .apart) else { return nil }
    }
    for property in later.properties where earlier[property.key] == nil {
      guard try add(property, seenBy: earlier, isHidden: turn == .first) else { return nil }
    }
    switch (earlier.rest, later.rest) {
    case (.values(let one, let keys, let owner), .values(let other, let otherKeys, let otherOwner)):
      let values: Schema? = try common(one, other)
      both.rest =
        values.map { .values($0, keys: keys ?? otherKeys, owner: owner ?? otherOwner) } ?? .closed
    case (.values, .closed): both.rest = .closed
    case (.ignored, let rest): both.rest = rest
    case (let rest, _): both.rest = rest
    }
    return both
  }

  private func common(_ one: Tuple, _ other: Tuple) throws(Refusal) -> Tuple? {
    let counts: [Int] = [one, other].filter { !$0.isOpen }.map(\.elements.count)
    var both = Tuple([], required: max(one.required, other.required), isOpen: counts.isEmpty)
    for index in 0..<(counts.min() ?? max(one.elements.count, other.elements.count)) {
      let readers: [Schema] = [one, other].compactMap { $0.elements.dropFirst(index).first ?? nil }
      guard readers.count == 2 else {
        both.elements.append(readers.first)
        continue
      }
      guard let element: Schema = try common(readers[0], readers[1]) else {
        both.isOpen = false
        break
      }
      both.elements.append(element)
    }
    return both.elements.count >= both.required ? both : nil
  }
}

extension Schema.Shape {
  /// Whether a constant is surely of this shape.
  fileprivate func takes(_ value: JSONValue) -> Bool {
    switch self {
    case .constants(let values): values.contains(value)
    case .string(format: nil): value.kind == .string
    case .integer: value.int != nil
    case .number: value.kind == .number
    case .boolean: value.kind == .bool
    default: false
    }
  }
}
