import DiscernJSON

/// A struct with `@Record`.
package struct Record: Hashable {
  package struct Property: Hashable {
    package let key: String
    package var type: ValueType
    /// The Swift name that the spec gives it.
    package var name: String?
    /// The spec's `default`, if the property is required. It is only the initializer's default.
    package var defaultValue: JSONValue?
    /// The one value that the spec lists for the property.
    package var constant: Tag?
    /// Whether its value is a record whose constants count as this record's.
    package var holdsConstants: Bool = false
    /// The default of the initializer. Decoding needs the key all the same.
    package var initialValue: Tag?
    /// Whether nil is written as null, and not left out. The initializer then has no default for it.
    package var writesNull: Bool = false
    /// Whether the value is JSON inside a string.
    package var isEmbedded: Bool = false
    package var documentation: String?

    package init(key: String, type: ValueType, documentation: String? = nil) {
      (self.key, self.type, self.documentation) = (key, type, documentation)
    }
  }

  package var properties: [Property]
  /// The union that reads the same object.
  package var flattened: Int?
  package var hasExtras: Bool
  /// Whether it is an array of its properties, whose keys are then only their names.
  package var isRow: Bool = false
  /// Whether the last property of the row is an array of all further elements.
  package var endsInRest: Bool = false
  /// Whether decoding compares properties with their constants.
  package var listsConstants: Bool = false
  /// Whether the order of the keys matters, as it does inside a string or for an initializer.
  package var keepsOrder: Bool = false

  package init(properties: [Property] = [], flattened: Int? = nil, hasExtras: Bool = false) {
    (self.properties, self.flattened, self.hasExtras) = (properties, flattened, hasExtras)
  }
}

/// An enum with `@Union`.
package struct Union: Hashable {
  package struct Case: Hashable {
    /// In an untagged union, a word for the case.
    package let tag: Tag
    package var payload: ValueType?
    /// Other tags that select the case.
    package var alternatives: [Tag] = []
    /// What the spec calls the case.
    package var name: String?
    /// What to call the case, if its tag does not say.
    package var title: String?
    package var documentation: String?

    package init(tag: Tag, payload: ValueType? = nil) { (self.tag, self.payload) = (tag, payload) }
  }

  package let form: UnionForm
  /// Whether the cases of an untagged union differ in their JSON kind, and not in their keys.
  package let isByKind: Bool
  package var cases: [Case]
  /// Whether a small record may stand in its case as labels, and not be declared.
  package var mayInlinePayloads: Bool = true
  /// The key of the tag itself, if the form's key holds an object around it.
  package var innerTagKey: String?
  /// Whether it has `@Otherwise`.
  package var isOpen: Bool

  package init(form: UnionForm, cases: [Case], isByKind: Bool = false) {
    (self.form, self.cases, self.isByKind, isOpen) = (form, cases, isByKind, form != .untagged)
  }
}

/// A type that the generated source declares.
package enum Declaration: Hashable {
  case record(Record)
  case union(Union)

  /// The types of the properties or payloads, in order.
  package var memberTypes: [ValueType] {
    switch self {
    case .record(let record):
      record.properties.map(\.type) + (record.flattened.map { [.declared($0)] } ?? [])
    case .union(let union):
      union.cases.compactMap(\.payload)
    }
  }

  /// The same declaration in a form that depends neither on the order of keys nor on comments.
  var normalized: Declaration {
    switch self {
    case .record(var record):
      if !record.isRow && !record.keepsOrder { record.properties.sort { $0.key < $1.key } }
      for index in record.properties.indices { record.properties[index].documentation = nil }
      return .record(record)
    case .union(var union):
      for index in union.cases.indices { union.cases[index].documentation = nil }
      return .union(union)
    }
  }

  func redirected(to targets: [Int]) -> Declaration {
    switch self {
    case .record(var record):
      for index in record.properties.indices {
        record.properties[index].type = record.properties[index].type.redirected(to: targets)
      }
      record.flattened = record.flattened.map { targets[$0] }
      return .record(record)
    case .union(var union):
      for index in union.cases.indices {
        union.cases[index].payload = union.cases[index].payload?.redirected(to: targets)
      }
      return .union(union)
    }
  }
}
