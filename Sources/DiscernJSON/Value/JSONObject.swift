/// The members of an object in order, with no key twice.
struct JSONObject: Sendable {
  /// Up to this many members, searching them all is faster than hashing.
  private static let mostUnindexed: Int = 24

  private(set) var members: [(key: String, value: JSONValue)] = []
  private var indexes: [String: Int] = [:]

  init(capacity: Int) { members.reserveCapacity(capacity) }

  init(_ members: [(key: String, value: JSONValue)]) {
    for (key, value) in members where self[key] == nil { append(value, forNewKey: key) }
  }

  subscript(key: String) -> JSONValue? {
    get { index(of: key).map { members[$0].value } }
    set {
      switch (index(of: key), newValue) {
      case (let index?, let value?): members[index].value = value
      case (nil, let value?): append(value, forNewKey: key)
      case (.some, nil): self = JSONObject(members.filter { $0.key != key })
      case (nil, nil): break
      }
    }
  }

  private func index(of key: String) -> Int? {
    indexes.isEmpty ? members.firstIndex { $0.key == key } : indexes[key]
  }

  mutating func append(_ value: JSONValue, forNewKey key: String) {
    members.append((key, value))
    guard members.count > JSONObject.mostUnindexed else { return }
    for index in indexes.count..<members.count { indexes[members[index].key] = index }
  }
}
