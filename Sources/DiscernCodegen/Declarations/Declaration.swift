/// A struct with `@Record`.
package struct Record: Hashable {
  package struct Property: Hashable {
    package let key: String
    package var type: ValueType
    /// The one value that the property may have, which is its default.
    package var constant: Tag?
    /// Whether nil is written as null, and not left out.
    package var writesNull: Bool = false
    /// Whether the value is JSON inside a string.
    package var isEmbedded: Bool = false
    package var documentation: String?

    package init(key: String, type: ValueType, constant: Tag? = nil, documentation: String? = nil) {
      (self.key, self.type, self.constant, self.documentation) = (
        key, type, constant, documentation
      )
    }
  }

  package var properties: [Property]
  /// The union that reads the same object.
  package var flattened: Int?
  package var hasExtras: Bool
  /// Whether it is an array of its properties, whose keys are then only their names.
  package var isRow: Bool = false
  /// Whether the order of the keys matters, as it does inside a string.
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
    /// What to call the case, if its tag does not say.
    package var title: String?
    package var documentation: String?

    package init(tag: Tag, payload: ValueType? = nil) { (self.tag, self.payload) = (tag, payload) }
  }

  package let form: UnionForm
  package var cases: [Case]
  /// Whether a small record may stand in its case as labels, and not be declared.
  package var mayInlinePayloads: Bool = true
  /// The key of the tag itself, if the form's key holds an object around it.
  package var innerTagKey: String?
  /// Whether it has `@Otherwise`.
  package var isOpen: Bool

  package init(form: UnionForm, cases: [Case]) {
    (self.form, self.cases, isOpen) = (form, cases, form != .kind && form != .shape)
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
