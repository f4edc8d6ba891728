/// The values to try at one place of a document: null, each constant, each branch, and the edges.
///
/// An array is tried with each variation of its elements. An object is there only in its smallest
/// form, and whoever walks the document varies its keys in turn.
package struct Variations {
  package struct Value {
    package var json: JSONValue
    /// The way through arrays to the value that is varied.
    package var steps: [_PathStep] = []
    /// Where that value comes from, if it is an object.
    package var object: (schema: SampleSchema, branch: Branch)?
    /// Whether a branch on the way to that value, or its own, `hasConditions`.
    package fileprivate(set) var hasConditions: Bool = false

    package init(json: JSONValue, object: (schema: SampleSchema, branch: Branch)? = nil) {
      (self.json, self.object) = (json, object)
    }
  }

  package var values: [Value] = []
  /// Why a branch is missing among the values.
  package var refusal: Refusal?
}

extension Sampler {
  package func variations(of schema: SampleSchema) -> Variations {
    if let known: Variations = knownVariations[ObjectIdentifier(schema)] { return known }
    var opened: Set<Branch> = []
    let all: Variations = variations(of: schema, opened: &opened)
    knownVariations[ObjectIdentifier(schema)] = all
    return all
  }

  /// Each array is opened once, so that this ends for one that holds itself.
  private func variations(of schema: SampleSchema, opened: inout Set<Branch>) -> Variations {
    guard !isStackLow else { return Variations(refusal: .stackExhausted) }
    var all = Variations()
    for branch in schema.branches {
      do {
        let json: JSONValue = try sample(of: branch, in: schema, depth: 0, variant: 0).json
        let first = Variations.Value(
          json: json, object: branch.object.map { _ in (schema, branch) })
        let others: Variations = variations(of: branch, beside: json, in: schema, opened: &opened)
        let allowed = others.values.filter { $0.object != nil || branch.faults(of: $0.json) == 0 }
        for var value in [first] + allowed {
          value.hasConditions = value.hasConditions || branch.hasConditions
          all.values.append(value)
        }
        all.refusal = all.refusal ?? others.refusal
      } catch {
        all.refusal = all.refusal ?? error
      }
    }
    if schema.takesNull { all.values.append(.init(json: .null)) }
    return all
  }

  private func variations(
    of branch: Branch, beside first: JSONValue, in schema: SampleSchema, opened: inout Set<Branch>
  ) -> Variations {
    func listing(_ values: [JSONValue]) -> Variations {
      var seen: Set<JSONValue> = [first]
      return Variations(values: values.filter { seen.insert($0).inserted }.map { .init(json: $0) })
    }
    switch branch.shape {
    case .constants(let constants): return listing(constants.values)
    case .anything: return listing(triesEdges ? [1.5, true, [], [:]] : [])
    case .number(let rules):
      if triesEdges, knownEdges[rules] == nil { knownEdges[rules] = rules.edges }
      return listing(knownEdges[rules] ?? [])
    case .text(let rules): return listing(triesEdges ? rules.edges.map { JSONValue($0) } : [])
    case .refused: return Variations()
    case .embedded(let content):
      guard opened.insert(branch).inserted else { return Variations() }
      var inner: Variations = variations(of: content, opened: &opened)
      for index in inner.values.indices {
        inner.values[index].json = JSONValue(inner.values[index].json.description)
      }
      return inner
    case .array(let rules):
      return opened.insert(branch).inserted ? variations(of: rules, opened: &opened) : Variations()
    case .object(let rules):
      // A refinement that cannot be made is a way to meet the rules that the object rules out.
      var all = Variations(
        values: branch.refinements.compactMap { refinement in
          (try? sample(of: refinement, in: schema, depth: 0, variant: 0)).map {
            .init(json: $0.json, object: (schema, refinement))
          }
        })
      for others in rules.others where all.refusal == nil {
        do { _ = try smallest(of: others.keys) } catch { all.refusal = error.behind(".*") }
      }
      return all
    }
  }

  private func variations(of rules: ArrayRules, opened: inout Set<Branch>) -> Variations {
    var all = Variations()
    for index in 0...rules.prefix.count where index < rules.mostCount {
      guard let schema: SampleSchema = rules[index] else { continue }
      let inner: Variations = variations(of: schema, opened: &opened)
      all.refusal =
        all.refusal ?? inner.refusal?.behind(index < rules.prefix.count ? "[\(index)]" : "[]")
      // If there is no such array, the refusal of one of its elements says why.
      guard
        let base: [JSONValue] = try? array(rules, wanting: index + 1, depth: 0, variant: 0).json
          .array, index < base.count
      else { continue }
      all.values += inner.values.map { value in
        var elements: [JSONValue] = base
        if rules.isUnique, let twin: Int = base.firstIndex(of: value.json) {
          elements[twin] = base[index]
        }
        elements[index] = value.json
        var outer: Variations.Value = value
        (outer.json, outer.steps) = (JSONValue(elements), [.index(index)] + value.steps)
        return outer
      }
    }
    if triesEdges, let long: JSONValue = longArray(rules) { all.values.append(.init(json: long)) }
    return all
  }

  /// An array of 101 elements, or of fewer if they are large or no more are allowed.
  private func longArray(_ rules: ArrayRules) -> JSONValue? {
    // If there is no such array, the refusal of one of its elements says why.
    guard let pair = try? array(rules, wanting: rules.prefix.count + 2, depth: 0, variant: 0) else {
      return nil
    }
    let count: Int = rules.prefix.count + min(max(500 / pair.size, 4), 101)
    return try? array(rules, wanting: count, depth: 0, variant: 0).json
  }
}
