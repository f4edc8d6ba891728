extension Model {
  /// Makes a payload's tag the default of its own property for it, which a spec with a discriminator
  /// often calls any string. A payload that has several tags gets none.
  mutating func defaultTags() {
    var tags: [Int: [String: Set<Tag>]] = [:]
    for union in unions {
      guard case .inline(let key) = union.form else { continue }
      for unionCase in union.cases {
        guard let payload: Int = unionCase.payload?.declaration else { continue }
        tags[payload, default: [:]][key, default: []].formUnion(
          [unionCase.tag] + unionCase.alternatives)
      }
    }
    for (index, tagsByKey) in tags {
      guard case .record(var record) = declarations[index] else { continue }
      for (position, property) in record.properties.enumerated() where property.type == .string {
        guard let own: Set<Tag> = tagsByKey[property.key], own.count == 1, own.first?.text != nil
        else { continue }
        record.properties[position].constant = own.first
      }
      declarations[index] = .record(record)
    }
  }
}
