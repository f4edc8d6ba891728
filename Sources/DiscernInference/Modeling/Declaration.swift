/// A struct with `@Record`.
struct Record: Hashable {
  struct Property: Hashable {
    let key: String
    var type: ValueType
  }

  var properties: [Property] = []
  /// The union that reads the same object.
  var flattened: Int?
  var hasExtras: Bool = false
}

/// An enum with `@Union`.
struct Union: Hashable {
  struct Case: Hashable {
    /// In an untagged union, a word for the case.
    let tag: Tag
    var payload: ValueType?
  }

  let form: UnionForm
  var cases: [Case]
}

/// A type that the generated source declares.
enum Declaration: Hashable {
  case record(Record)
  case union(Union)

  /// The types of the properties or payloads, in order.
  var memberTypes: [ValueType] {
    switch self {
    case .record(let record):
      record.properties.map(\.type) + (record.flattened.map { [.declared($0)] } ?? [])
    case .union(let union):
      union.cases.compactMap(\.payload)
    }
  }

  /// The same declaration in a form that does not depend on the order of keys.
  var normalized: Declaration {
    guard case .record(var record) = self else { return self }
    record.properties.sort { $0.key < $1.key }
    return .record(record)
  }

  func redirected(to targets: [Int]) -> Declaration {
    switch self {
    case .record(var record):
      record.properties = record.properties.map {
        Record.Property(key: $0.key, type: $0.type.redirected(to: targets))
      }
      record.flattened = record.flattened.map { targets[$0] }
      return .record(record)
    case .union(var union):
      union.cases = union.cases.map {
        Union.Case(tag: $0.tag, payload: $0.payload?.redirected(to: targets))
      }
      return .union(union)
    }
  }
}
