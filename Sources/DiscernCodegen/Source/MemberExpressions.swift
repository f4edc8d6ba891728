import DiscernJSON

/// Spells values of the declared types, and the way to their properties.
package final class MemberExpressions {
  private let model: Model
  private let names: [Int: String]
  /// The case names of each enum, cached so that a long enum is named only once.
  private var caseNames: [Int: [Tag: String]] = [:]

  init(_ model: Model, names: [Int: String]) { (self.model, self.names) = (model, names) }

  /// A scalar, a case of an enum, or an array of those. Nil for any other value, or one that does not fit the type.
  package func literal(_ json: JSONValue, as type: ValueType) -> String? {
    switch type {
    case .optional(let wrapped):
      // A case called `none` would be taken for nil.
      let owner: String = wrapped.declaration.flatMap { names[$0] } ?? ""
      return literal(json, as: wrapped).map { owner + $0 }
    case .string: return json.string?.swiftLiteral
    case .bool: return json.bool?.description
    case .int:
      return json.int.flatMap { Int32(exactly: $0) == nil ? nil : Tag.integer($0).swiftLiteral }
    case .int64, .decimal: return json.int.map { Tag.integer($0).swiftLiteral }
    case .uint64: return json.int.flatMap { $0 < 0 ? nil : Tag.integer($0).swiftLiteral }
    case .double:
      guard let value: Double = json.double, value.isNormal || value.isZero else { return nil }
      return Int32(exactly: value).map { Tag.integer(Int($0)).swiftLiteral } ?? value.description
    case .numberOrString(let number): return literal(json, as: number)
    case .dictionary: return json.keys?.isEmpty == true ? "[:]" : nil
    case .array(let element):
      let all: [String] = json.array?.compactMap { literal($0, as: element) } ?? []
      return all.count == json.array?.count ? "[\(all.joined(separator: ", "))]" : nil
    case .declared(let index):
      let tag: Tag? = json.string.map(Tag.string) ?? json.int.map(Tag.integer)
      return tag.flatMap { cases(of: index)[$0] }.map { "." + $0 }
    default: return nil
    }
  }

  private func cases(of index: Int) -> [Tag: String] {
    if caseNames[index] == nil, case .union(let union) = model.declarations[index],
      union.form == .scalar
    {
      let spelled: [String] = UnionSpelling(union, in: model).cases.map(\.name.text)
      caseNames[index] = Dictionary(zip(union.cases.map(\.tag), spelled)) { first, _ in first }
    }
    return caseNames[index] ?? [:]
  }

  /// The chain such as `.meta?.next` from a value to what it has under some keys, and the type at its end.
  package func chain(from root: ValueType, along keys: [String]) -> (
    text: String, type: ValueType, isOptional: Bool
  ) {
    var (text, type, isOptional): (String, ValueType, Bool) = ("", root, root.isOptional)
    for key in keys {
      guard let record: Record = model.record(type),
        let position: Int = record.properties.firstIndex(where: { $0.key == key })
      else { break }
      let name: String = RecordSpelling(record, in: model).properties[position].text
      text += (type.isOptional ? "?." : ".") + name
      type = record.properties[position].type
      isOptional = isOptional || type.isOptional
    }
    return (text, type, isOptional)
  }
}
