/// Where objects of an `anyOf` start alike, moves the key that tells each from the others to its front.
///
/// OpenAI chooses a branch by its first key, and refuses a schema in which that is not enough. This
/// works on the finished document, since a branch may be a reference to a type that is written later.
struct BranchOrder {
  /// A property, without the words that make no difference to what fits it.
  private struct Member: Hashable {
    let key: String
    let schema: JSONValue
  }

  private static let definitionPrefix: String = "#/$defs/"

  private let document: JSONValue
  /// The new first keys of the objects that references lead to, by reference.
  private var firstKeys: [String: String] = [:]

  static func applied(to document: JSONValue) -> JSONValue {
    var order = BranchOrder(document: document)
    var result: JSONValue = order.ordered(document)
    for (reference, key) in order.firstKeys {
      if let name: String = definitionName(in: reference) {
        let moved: JSONValue? = result["$defs"]?[name].map { moving(key, toFrontOf: $0) }
        result["$defs"]?[name] = moved
      } else {
        result = moving(key, toFrontOf: result)
      }
    }
    return result
  }

  private mutating func ordered(_ schema: JSONValue) -> JSONValue {
    var result: JSONValue = schema
    for keyword in ["properties", "$defs"] {
      guard let members: [(key: String, value: JSONValue)] = schema[keyword]?.members else {
        continue
      }
      var all: JSONValue = [:]
      for (name, inner) in members { all[name] = ordered(inner) }
      result[keyword] = all
    }
    if let items: JSONValue = schema["items"] { result["items"] = ordered(items) }
    guard var branches: [JSONValue] = schema["anyOf"]?.array?.map({ ordered($0) }) else {
      return result
    }
    for (index, key) in Self.newFirstKeys(among: branches.map(members(of:))) {
      if let reference: String = branches[index]["$ref"]?.string {
        firstKeys[reference] = key
      } else {
        branches[index] = Self.moving(key, toFrontOf: branches[index])
      }
    }
    result["anyOf"] = JSONValue(branches)
    return result
  }

  /// The properties of a branch, in the order that they will have.
  private func members(of branch: JSONValue) -> [Member] {
    var object: JSONValue = branch
    if let reference: String = branch["$ref"]?.string {
      object = Self.definitionName(in: reference).flatMap { document["$defs"]?[$0] } ?? document
      if let key: String = firstKeys[reference] { object = Self.moving(key, toFrontOf: object) }
    }
    return (object["properties"]?.members ?? []).map { key, schema in
      var bare: JSONValue = schema
      bare["description"] = nil
      return Member(key: key, schema: bare)
    }
  }

  /// For each branch that starts like another, the property that the fewest others have, and a tag
  /// before any other. The branches with the least to choose from choose first.
  private static func newFirstKeys(among branches: [[Member]]) -> [(index: Int, key: String)] {
    var (owners, starters): ([Member: Int], [Member: Int]) = ([:], [:])
    for member in branches.joined() { owners[member, default: 0] += 1 }
    for first in branches.compactMap(\.first) { starters[first, default: 0] += 1 }
    var taken: Set<Member> = Set(starters.filter { $0.value == 1 }.keys)
    func rank(_ member: Member) -> (Int, Int, Int) {
      (
        taken.contains(member) ? 1 : 0,
        member.schema["const"] != nil && owners[member] != branches.count ? 0 : 1,
        owners[member] ?? 0
      )
    }
    let alike: [Int] = branches.indices.filter {
      branches[$0].first.map { starters[$0] != 1 } ?? false
    }
    return alike.sorted { (branches[$0].count, $0) < (branches[$1].count, $1) }.compactMap {
      index in
      guard let best: Member = branches[index].min(by: { rank($0) < rank($1) }) else { return nil }
      taken.insert(best)
      return (index, best.key)
    }
  }

  private static func definitionName(in reference: String) -> String? {
    reference.hasPrefix(definitionPrefix)
      ? String(reference.dropFirst(definitionPrefix.count)) : nil
  }

  private static func moving(_ key: String, toFrontOf object: JSONValue) -> JSONValue {
    var (first, result): (JSONValue, JSONValue) = ([:], object)
    first[key] = object["properties"]?[key]
    result["properties"] = .object(first, then: object["properties"] ?? [:])
    result["required"] = object["required"]?.array.map { keys in
      JSONValue(keys.filter { $0.string == key } + keys.filter { $0.string != key })
    }
    return result
  }
}
