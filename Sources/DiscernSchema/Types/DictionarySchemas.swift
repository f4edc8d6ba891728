extension TypeCatalog {
  func dictionary(key: Any.Type, values: Schema) -> Schema {
    if key == String.self { return Schema(.object(Object(rest: .values(values)))) }
    if key == Int.self {
      let digits: Schema = Schema(.string()).constrained(by: [.pattern("^-?[0-9]+$")])
      return Schema(.object(Object(rest: .values(values, keys: digits))))
    }
    guard let key = key as? any (CodingKeyRepresentable & Decodable).Type else {
      return Schema(
        refusing: "a dictionary with keys of \(key) is an array of keys and values in turn, which "
          + "no schema can say; make \(key) conform to CodingKeyRepresentable")
    }
    do {
      return Schema(.object(try object(keyedBy: key, values: values)))
    } catch {
      return Schema(.refused(error))
    }
  }

  private func object<Key: CodingKeyRepresentable & Decodable>(keyedBy _: Key.Type, values: Schema)
    throws(Refusal) -> Object
  {
    var object = Object(rest: .rejected)
    object.isDictionary = true
    for keys in try branches(of: schema(of: Key.self), isShared: false) {
      if case .string = keys.shape {
        let isAny: Bool =
          if case .string(nil) = keys.shape { keys.constraints.isEmpty } else { false }
        return Object(rest: .values(values, keys: isAny ? nil : keys))
      }
      guard case .constants(let constants) = keys.shape else {
        throw Refusal("a schema cannot tell which keys \(Key.self) takes")
      }
      for key in constants.compactMap({ probe(Key.self, with: $0)?.codingKey }) {
        let name: String =
          if let exact = (key as? PathKey)?.wireName { exact } else {
            try wireName(for: key.stringValue)
          }
        object.put(Property(name, values, isRequired: false))
      }
    }
    return object
  }
}
