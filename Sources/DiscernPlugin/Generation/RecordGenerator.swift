/// Writes the extensions of a record: its description, and one call into the runtime for each
/// property and direction. A property is known to the runtime by its number in the declaration.
struct RecordGenerator {
  private typealias Numbered = (number: Int, field: Record.Field)

  let type: CodableType
  let record: Record

  var source: String {
    // Validation can throw once `self` is whole, and so would make the initializer copy it too.
    let delegates: Bool = !type.isClass && jointAssignment != nil
    let inner = Code("private init(_fields input: __shared _Input) throws", body: decodingBody)
    let decoding: Code = type.decodingExtension(
      coding: readTypes, others: delegates ? type.namingMembers(inner) : Code(),
      body: type.isClass || delegates
        ? Code("try self.init(\(delegates ? "_fields" : "_properties"): input)") : decodingBody)
    let encoding: Code = type.encodingExtension(
      coding: record.fields.map(\.type), body: encodingBody)
    return (type.describingExtension(body: description) + decoding + encoding).text
  }

  /// The members of a class. Only its own body can hold an initializer that sets its properties, and
  /// that takes away the one that the compiler would have added.
  var members: String {
    // In a class, a key path that starts with `Self` traps.
    let alias = Code("fileprivate typealias _Model = \(type.simpleName)")
    guard type.directions.contains(.decoding) else { return alias.text }
    let requirements: [String] = type.requirements(for: .decoding, coding: readTypes)
    let clause: String = requirements.isEmpty ? "" : " where \(requirements.commaSeparated)"
    let decoding = Code(
      "fileprivate init(_properties input: _Input) throws\(clause)", body: decodingBody)
    return
      (alias + type.namingMembers(decoding)
      + Code(lines: [record.implicitInitializer].compactMap { $0 }))
      .text
  }

  private var readTypes: [Tokens] { record.fields.filter(\.isRead).map(\.type) }
  private var fields: [Numbered] { record.fields.enumerated().map { ($0, $1) } }
  private var keyed: [Numbered] { fields.filter { $0.field.role.key != nil } }
  private var flattened: [Numbered] { fields.filter { $0.field.role == .flattened } }
  private var extras: [Numbered] { fields.filter { $0.field.role == .extras } }

  private func statements(for fields: [Numbered], _ statement: (Int, Record.Field) -> Code) -> Code
  {
    Code(conditional: fields.map { ($1.condition, statement($0, $1)) })
  }

  private var description: Code {
    let entries: Code = statements(for: fields) { number, field in
      let property = "\\\(type.isClass ? "_Model" : "Self").\(field.storageName)"
      let constant: String = field.isRead ? "" : ", isRead: false"
      switch field.role {
      case .keyed(let key):
        let flags: String =
          (field.hasDefault ? ", hasDefault: true" : "") + constant
          + (field.wrapper.isForeign ? ", isWrapper: true" : "")
        let entry = Code("record.add(\(number), \(key.source), \(property)\(flags))")
        guard !field.rules.isEmpty else { return entry }
        let value: String = "$0" + String(repeating: ".wrappedValue", count: field.wrapperCount)
        return entry
          + Code(
            "record.checks(\(number), \(property), value: { \(value) })\(field.rules.map(\.verbatim).joined())"
          )
      case .flattened: return Code("record.flatten(\(number), \(property)\(constant))")
      case .extras: return Code("record.addExtras(\(field.name.name.quoted))")
      }
    }
    let form: String =
      record.isRow ? "rowStart: 0" : record.unknownKeys.map { "unknownKeys: .\($0)" } ?? ""
    return Code("let record = _RecordDescription(\(form))") + entries
      + type.documenting("record", members: record.fields.map { ($0.condition, $0.documentation) })
      + Code("return .record(record)")
  }

  // MARK: - Decoding

  private var decodingBody: Code {
    let opening = Code(lines: [
      "var fields = _RecordReader(input, Self.self)", "try fields.open(input)",
    ])
    let shared: Code =
      statements(for: flattened.filter(\.field.isRead)) {
        Code("\($1.initializedStorage) = try fields.flattened(\($0))")
      } + (flattened.isEmpty ? Code() : Code("try fields.endFlattened()"))
      + statements(for: extras.filter(\.field.isRead)) {
        Code("\($1.initializedStorage) = try fields.extras()")
      }
    return opening
      + (jointAssignment ?? statements(for: keyed, decoding) + shared)
      + (record.unknownKeys == nil ? Code() : Code("try fields.settleUnknownKeys()"))
  }

  /// One assignment for a record whose properties all just take their key's value.
  ///
  /// An initializer that can throw between two assignments ends by copying all of `self`, which
  /// costs a tenth of the decoding time. The time to type-check a tuple grows with the square of its
  /// length, so a very wide record gets statements instead.
  private var jointAssignment: Code? {
    guard fields.allSatisfy(\.field.isPlain), (2...64).contains(fields.count) else { return nil }
    return Code("(\(fields.map(\.field.initializedStorage).commaSeparated)) = try (")
      + Code(lines: fields.map { "\($1.calls(as: $0).decode)," }).indented + Code(")")
  }

  private func decoding(_ number: Int, _ field: Record.Field) -> Code {
    let calls: FieldCalls = field.calls(as: number)
    guard field.isRead else { return Code("try fields.skip(\(number))") }
    let storage: String = field.initializedStorage
    guard field.hasDefault else { return Code("\(storage) = try \(calls.decode)") }
    return Code(field.wrapper.isForeign ? calls.update(wrapper: storage) : calls.update(storage))
  }

  // MARK: - Encoding

  private var encodingBody: Code {
    let own: Code = statements(for: record.isRow ? keyed : Self.groupedByPath(keyed)) {
      Code($1.calls(as: $0).encode($1.storage, inRow: record.isRow))
    }
    guard !record.isRow else {
      return Code("var fields = try _RowWriter(output)") + own + Code("fields.finish()")
    }
    return Code("var fields = try _RecordWriter(output, Self.self)") + own
      + statements(for: flattened) { Code("try fields.flatten(\($1.storage), \($0))") }
      + statements(for: extras) { Code("try fields.extras(\($1.storage))") }
      + Code("try fields.finish()")
  }

  /// The fields with those whose paths start alike in the place of the first of them, so that the
  /// object that they have in common is written in one go. Indexes are put in order.
  private static func groupedByPath(_ fields: [Numbered], depth: Int = 0) -> [Numbered] {
    guard fields.count > 1 else { return fields }
    var steps: [PathStep?] = []
    var groups: [PathStep?: [Numbered]] = [:]
    for entry in fields {
      let step: PathStep? = entry.field.role.key?.writtenPath.dropFirst(depth).first
      if groups[step] == nil { steps.append(step) }
      groups[step, default: []].append(entry)
    }
    var indexes: ArraySlice<Int> = steps.compactMap { $0?.index }.sorted()[...]
    steps = steps.map { $0?.index == nil ? $0 : indexes.popFirst().map(PathStep.index) }
    return steps.flatMap { step in
      step == nil ? groups[step] ?? [] : groupedByPath(groups[step] ?? [], depth: depth + 1)
    }
  }
}

extension Record.Field {
  /// Whether the property is always there, and reading it is one call of `decode`.
  fileprivate var isPlain: Bool {
    role.key != nil && !hasDefault && condition.expression == nil
  }

  /// The name of the property, or of the wrapper that stores it.
  fileprivate var storageName: String { wrapper == .none ? name.text : underscoredName }

  fileprivate var storage: String { "self.\(storageName)" }

  /// What an initializer sets. `@Observable` moves a property's value to a name with an underscore.
  fileprivate var initializedStorage: String { isObserved ? "self.\(underscoredName)" : storage }

  private var underscoredName: String {
    name.text.hasPrefix("`") ? "`_\(name.name)`" : "_\(name.text)"
  }

  fileprivate func calls(as number: Int) -> FieldCalls {
    FieldCalls(
      number: number, container: container, keepsNull: keepsNull,
      mayBeIgnored: wrapper == .ignorable)
  }
}
