extension Sampler {
  /// An author's example, with samples in place of the parts that are missing or do not fit.
  package func fitting(_ example: JSONValue, to schema: SampleSchema) throws(Refusal) -> JSONValue {
    guard !schema.admits(example) else { return example }
    guard !isStackLow, let branch: Branch = nearestBranch(to: example, in: schema) else {
      return try filled(schema)
    }
    var mended: JSONValue = example
    if let rules: ObjectRules = branch.object {
      for (key, member) in example.members ?? [] {
        guard let property: ObjectRules.Property = rules[key] else {
          if rules.isClosed || rules.forbiddenKeys.contains(key) { mended[key] = nil }
          continue
        }
        let isAbsent: Bool = member.isNull && !property.isRequired && !property.schema.takesNull
        mended[key] = isAbsent ? nil : try fitting(member, to: property.schema)
      }
      for property in rules.properties where property.isRequired && mended[property.key] == nil {
        mended[property.key] = try smallest(of: property.schema)
      }
    } else if let rules: ArrayRules = branch.array {
      var elements: [JSONValue] = example.array ?? [example]
      for index in elements.indices {
        elements[index] = try fitting(elements[index], to: rules[index] ?? anything)
      }
      mended = JSONValue(elements)
    }
    return branch.admits(mended) ? mended : try filled(schema, as: branch)
  }

  /// The array, or the object that has the most of the example's members.
  private func nearestBranch(to example: JSONValue, in schema: SampleSchema) -> Branch? {
    guard let members: [(key: String, value: JSONValue)] = example.members else {
      return example.kind == .array ? schema.branches.first { $0.array != nil } : nil
    }
    let scores: [(branch: Branch, score: Int)] = schema.branches.compactMap { branch in
      branch.object.map { rules in
        (branch, members.count { rules[$0.key]?.schema.admits($0.value) == true })
      }
    }
    return scores.max { $0.score < $1.score }?.branch
  }
}
