/// Writes the extensions of a record: its description, and an initializer that takes each property from
/// the slots that the runtime has filled. A property is known by its number in the declaration.
struct RecordGenerator {
  let type: CodableType
  let record: Record

  var source: String {
    type.extensions(
      of: "record",
      coding: { direction in
        record.fields.filter { $0.isRead || direction == .encoding }.map(\.type)
      },
      hasProperties: true, hasChecks: record.fields.contains { !$0.rules.isEmpty },
      describing: description,
      closures: { $0 == .decoding ? Code("\(type.selfName)(_fields: $0)") : copying },
      members: { $0 == .decoding && !type.isClass ? initializer(access: "private") : Code() }
    ).text
  }

  /// The members of a class. Only its own body can hold an initializer that sets its properties, and
  /// that takes away the one that the compiler would have added.
  var members: String {
    let alias = Code("fileprivate typealias _Model = \(type.simpleName)")
    guard type.directions.contains(.decoding) else { return alias.text }
    let implicit = Code(lines: [record.implicitInitializer].compactMap { $0 })
    return (alias + initializer(access: "fileprivate") + implicit).text
  }

  private func statements(_ statement: (Int, Record.Field) -> Code) -> Code {
    Code(conditional: record.fields.enumerated().map { ($1.condition, statement($0, $1)) })
  }

  private func description(for directions: [CodableType.Direction]) -> Code {
    let isWhole: Bool = directions.isEmpty || directions == type.directions
    let advice = "// Name a wrapper of your own with its module, as in @MyApp.Ignored."
    let ignored = Code(
      conditional: record.ignored.map {
        ($0.condition, Code("fields.ignore(\($0.keyPath))  \(advice)"))
      })
    let entries: Code = statements { number, field in
      let entry: PropertyEntry = field.entry(as: number)
      guard field.role != .extras else {
        return Code(
          "fields.addExtras(\(number), \(field.name.name.quoted), \(field.keyPath)\(entry.fallback))"
        )
      }
      let statement = Code(entry.source(addingTo: "fields", for: directions))
      guard !field.rules.isEmpty, isWhole || directions == [.decoding] else { return statement }
      let value: String = "$0" + String(repeating: ".wrappedValue", count: field.wrapperCount)
      let rules: String = field.rules.map(\.verbatim).joined()
      return statement
        + Code("fields.checks(\(number), \(field.keyPath), value: { \(value) })\(rules)")
    }
    let form: String =
      record.isRow ? "rowStart: 0" : record.unknownKeys.map { "unknownKeys: .\($0)" } ?? ""
    let documentation: Code = type.documenting(
      "fields.record", members: record.fields.map { ($0.condition, $0.documentation) })
    return Code("let fields = _RecordBuilder<\(type.selfName)>(\(form))") + entries
      + (isWhole ? ignored + documentation : Code()) + Code("return .record(fields.record)")
  }

  private func initializer(access: String) -> Code {
    let body: Code = statements { number, field in
      let storage: String = field.initializedStorage
      guard field.isRead else { return Code() }
      if field.role == .extras { return Code("\(storage) = fields.extras(\(number))") }
      return field.hasDefault && field.role != .flattened
        ? Code("fields.update(&\(storage), \(number))")
        : Code("\(storage) = fields.take(\(number))")
    }
    return type.namingMembers(Code("\(access) init(_fields fields: _Fields)", body: body))
  }

  /// The body of the closure that copies the properties, where they have no fixed place in a value.
  private var copying: Code {
    guard type.isClass || record.fields.contains(where: \.hasObservers) else { return Code() }
    return Code("value, fields in")
      + statements { number, field in
        let label: String = field.role == .extras ? "extras: " : ""
        return Code("fields.put(\(label)value.\(field.storageName), \(number))")
      }
  }
}

extension Record.Field {
  /// The name of the property, or of the wrapper that stores it.
  fileprivate var storageName: String { wrapper == .none ? name.text : underscoredName }

  fileprivate var keyPath: String { "\\.\(storageName)" }

  /// What an initializer sets. `@Observable` moves a property's value to a name with an underscore.
  fileprivate var initializedStorage: String {
    "self.\(isObserved ? underscoredName : storageName)"
  }

  private var underscoredName: String {
    name.text.hasPrefix("`") ? "`_\(name.name)`" : "_\(name.text)"
  }

  fileprivate func entry(as number: Int) -> PropertyEntry {
    guard let key: Key = role.key else {
      return PropertyEntry(
        number: number, role: ".flattened", keyPath: keyPath, container: nil, hasDefault: false,
        keepsNull: false, isRead: isRead)
    }
    return PropertyEntry(
      number: number, role: key.source, keyPath: keyPath, container: container,
      hasDefault: hasDefault, keepsNull: keepsNull, isRead: isRead,
      isForeignWrapper: wrapper == .foreign)
  }
}
