/// Makes arrays and objects.
extension Sampler {
  func container(of branch: Branch, depth: Int, variant: Int) throws(Refusal) -> Sample {
    if let rules: ArrayRules = branch.array {
      let usual: Int = depth == 0 ? 0 : max(rules.prefix.count, 2)
      return try meetingRules(of: branch, from: variant) { variant throws(Refusal) in
        try array(rules, wanting: usual, depth: depth, variant: variant)
      }
    }
    do {
      return try object(of: branch, depth: depth, variant: variant)
    } catch {
      // The object's own refusal says more than those of its refinements.
      for refinement in branch.refinements {
        if let sample: Sample = try? object(of: refinement, depth: depth, variant: variant) {
          return sample
        }
      }
      throw error
    }
  }

  /// An array of `wanted` elements, or as near to that as is allowed and can be made.
  func array(_ rules: ArrayRules, wanting wanted: Int, depth: Int, variant: Int) throws(Refusal)
    -> Sample
  {
    guard rules.leastCount <= Self.mostValues else { throw .tooLarge }
    let count: Int = min(max(wanted, rules.leastCount), rules.mostCount)
    var (elements, seen, size): ([JSONValue], Set<JSONValue>, Int) = ([], [], 1)
    var repeats = 0
    // Unless they must be unique, two elements take turns.
    var rest: [Int: Sample] = [:]
    while elements.count < count, repeats < count + 16, size <= Self.mostValues {
      let index: Int = elements.count
      let step: Int = rules.isUnique ? index + repeats : index < rules.prefix.count ? 0 : index % 2
      do {
        let element: Sample =
          if let made: Sample = rest[step] { made } else {
            try sample(of: rules[index] ?? anything, depth: depth, variant: variant + step)
          }
        if !rules.isUnique, index >= rules.prefix.count { rest[step] = element }
        guard !rules.isUnique || seen.insert(element.json).inserted else {
          repeats += 1
          continue
        }
        elements.append(element.json)
        size += element.size
      } catch {
        guard index >= rules.leastCount else { throw error.behind("[]") }
        break
      }
    }
    guard elements.count >= rules.leastCount else {
      throw size > Self.mostValues
        ? .tooLarge : Refusal("no array was found with as many elements as are asked for")
    }
    return Sample(json: JSONValue(elements), size: size)
  }

  /// The listed properties of an object, and up to `count` made-up keys for each kind of other key.
  package func properties(of rules: ObjectRules, madeUp count: Int = 1) -> [ObjectRules.Property] {
    var seen: Set<String> = []
    return rules.properties
      + rules.others.flatMap { others in
        var made: [ObjectRules.Property] = []
        for variant in 0..<min(count, Self.mostValues) + 4 where made.count < count {
          // A key that cannot be made shows as a refusal among the variations.
          if let key: String = (try? smallest(of: others.keys, variant: variant))?.string,
            seen.insert(key).inserted, let property: ObjectRules.Property = rules[key],
            !property.isListed
          {
            made.append(property)
          }
        }
        return made
      }
  }

  private func object(of branch: Branch, depth: Int, variant: Int) throws(Refusal) -> Sample {
    guard let rules: ObjectRules = branch.object else { throw Refusal("no value fits") }
    guard rules.leastCount <= Self.mostValues else { throw .tooLarge }
    // An object with listed keys looks more real without made-up ones.
    let all: [ObjectRules.Property] = properties(
      of: rules, madeUp: max(rules.leastCount, rules.properties.isEmpty && depth > 0 ? 1 : 0))
    var object = Sample(json: [:])
    var count: Int = all.count(where: \.isRequired)
    let hasRules: Bool = !branch.rules.isEmpty
    var postponed: [(key: String, member: Sample)] = []
    for (index, property) in all.enumerated() {
      let isNeeded: Bool = property.isRequired || count < rules.leastCount
      guard isNeeded || (depth > 0 && count < rules.mostCount) else { continue }
      let member: Sample
      do {
        let ascends: Bool =
          variant >= Self.firstAscending
          && property.schema.branches.allSatisfy { $0.object == nil && $0.array == nil }
        member = try self.member(property, depth: depth, variant: variant + (ascends ? index : 0))
      } catch {
        guard !property.isRequired else { throw error.behind(JSONPath.step(key: property.key)) }
        continue
      }
      if !property.isRequired { count += 1 }
      object.size += member.size
      guard object.size <= Self.mostValues else { throw .tooLarge }
      if isNeeded || !hasRules {
        object.json[property.key] = member.json
      } else {
        postponed.append((property.key, member))
      }
    }
    object.json = try mended(object.json, of: branch, with: all)
    for (key, member) in postponed where object.json[key] == nil {
      object.json[key] = member.json
      if branch.faults(of: object.json) > 0 { object.json[key] = nil }
    }
    return object
  }

  /// At the last level that is filled in, a member is as small as it can be without being null.
  private func member(_ property: ObjectRules.Property, depth: Int, variant: Int) throws(Refusal)
    -> Sample
  {
    if depth == 1, property.schema.takesNull, !property.schema.branches.isEmpty {
      let branches: [Branch] = property.schema.branches
      let branch: Branch = branches[max(variant, 0) % branches.count]
      // Null stands in if the branch has no value.
      if let value = try? sample(of: branch, in: property.schema, depth: 0, variant: variant) {
        return value
      }
    }
    return try sample(of: property.schema, depth: max(depth - 1, 0), variant: variant)
  }

  /// Changes one key at a time, for as long as that brings the object nearer to its rules.
  private func mended(
    _ object: JSONValue, of branch: Branch, with properties: [ObjectRules.Property]
  ) throws(Refusal) -> JSONValue {
    var object: JSONValue = object
    var faults: Int = branch.faults(of: object)
    while faults > 0 {
      let before: Int = faults
      for property in properties where faults > 0 {
        // A value that cannot be made is just no candidate.
        let values: [JSONValue?] = (0..<8).compactMap {
          try? smallest(of: property.schema, variant: $0)
        }
        for value in values + (property.isRequired ? [] : [nil]) {
          var changed: JSONValue = object
          changed[property.key] = value
          let now: Int = branch.faults(of: changed)
          if now < faults { (object, faults) = (changed, now) }
        }
      }
      guard faults < before else { throw .unmetRules }
    }
    return object
  }
}
