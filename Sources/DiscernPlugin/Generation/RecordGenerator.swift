/// Writes the extensions of a record: one call into the runtime for each property.
struct RecordGenerator {
  let type: CodableType
  let record: Record

  var source: String {
    let read: [Record.Field] = record.fields.filter(\.isRead)
    let decoding: Code = type.decodingExtension(
      coding: read.map(\.type), traits: sharesObject ? ".seesClaims" : nil, body: decodingBody
    )
    let encoding: Code = type.encodingExtension(
      coding: record.fields.map(\.type), body: encodingBody)
    return (decoding + encoding).text
  }

  private var sharesObject: Bool { record.fields.contains { $0.role.key == nil } }

  private var decodingBody: Code {
    let fields: [Record.Field] = record.fields.filter { $0.isRead || $0.role.key != nil }
    let keys: [String] = fields.filter(\.isRead).flatMap { $0.role.key?.firstSteps ?? [] }
    let reader: String =
      "try _RecordReader(input\(keys.count > 1 ? ", keys: \(keys.quoted)" : "")"
      + "\(sharesObject ? ", sharesObject: true" : ""))"
    guard !fields.isEmpty else { return Code("_ = \(reader)") }
    // When `#if` can remove every property, something else has to keep `fields` in use.
    let isAlwaysUsed: Bool = fields.contains { $0.condition.expression == nil }
    return Code("var fields = \(reader)")
      + (jointAssignment(of: fields) ?? statements(for: fields, decoding))
      + (isAlwaysUsed ? Code() : Code("_ = { (_: inout _RecordReader) in }(&fields)"))
  }

  /// One assignment for a record whose properties all just take their key's value.
  ///
  /// An initializer that can throw between two assignments ends by copying all of `self`, which
  /// costs a tenth of the decoding time. The time to type-check a tuple grows with the square of its
  /// length, so a very wide record gets statements instead.
  private func jointAssignment(of fields: [Record.Field]) -> Code? {
    let keys: [Key] = fields.compactMap(\.plainKey)
    guard keys.count == fields.count, (2...64).contains(keys.count) else { return nil }
    return Code("(\(fields.map(\.storage).commaSeparated)) = try (")
      + Code(lines: keys.map { "fields.decode(\($0.readingSource))," }).indented + Code(")")
  }

  private var encodingBody: Code {
    let merges: Bool = record.fields.contains { $0.role.key?.writtenPath.count != 1 }
    return Code("var fields = try _RecordWriter(output\(merges ? ", merges: true" : ""))")
      + statements(for: record.fields, encoding) + Code("try fields.finish()")
  }

  /// A statement for each field: the record's own keys first, then flattened values, then extras.
  private func statements(for fields: [Record.Field], _ statement: (Record.Field) -> Code) -> Code {
    let ordered: [Record.Field] = (0...2).flatMap { turn in fields.filter { $0.role.turn == turn } }
    return Code(conditional: ordered.map { ($0.condition, statement($0)) })
  }

  private func decoding(_ field: Record.Field) -> Code {
    let storage: String = field.storage
    switch field.role {
    case .keyed(let key) where !field.isRead:
      return Code("try fields.skip(\(key.readingSource))")
    case .flattened:
      return Code("\(storage) = try fields.flattened()")
    case .extras:
      return Code("\(storage) = try fields.extras()")
    case .keyed(let key) where field.wrapper == .foreign:
      let read = Code(
        "\(storage) = try fields.decodeWrapper(\(key.readingSource)) "
          + "{ try $0.decode($1, forKey: $2) }")
      guard field.hasDefault else { return read }
      return Code(
        "if try fields.overridesDefault(\(key.readingSource), of: \(storage).wrappedValue)",
        body: read)
    case .keyed(let key) where field.hasDefault:
      return Code("try fields.update(&\(storage), \(key.readingSource))")
    case .keyed(let key):
      return Code("\(storage) = try fields.decode(\(key.readingSource))")
    }
  }

  private func encoding(_ field: Record.Field) -> Code {
    switch field.role {
    case .flattened:
      return Code("try fields.flatten(\(field.storage))")
    case .extras:
      return Code("try fields.extras(\(field.storage))")
    case .keyed(let key) where field.wrapper == .foreign:
      return Code(
        "try fields.encodeWrapper(\(field.storage), \(writingSource(of: key))) "
          + "{ try $0.encode($1, forKey: $2) }")
    case .keyed(let key):
      let method: String = field.keepsNull ? "encodeKeepingNull" : "encode"
      return Code("try fields.\(method)(\(field.storage), \(writingSource(of: key)))")
    }
  }

  /// Beside a flattened value, which may have kept them, the alternatives matter too.
  private func writingSource(of key: Key) -> String {
    sharesObject ? key.readingSource : key.writingSource
  }
}

extension Record.Role {
  fileprivate var key: Key? {
    if case .keyed(let key) = self { key } else { nil }
  }

  fileprivate var turn: Int {
    switch self {
    case .keyed: 0
    case .flattened: 1
    case .extras: 2
    }
  }
}

extension Record.Field {
  /// The key, if the property is always there and reading it is one call of `decode`.
  fileprivate var plainKey: Key? {
    hasDefault || wrapper == .foreign || condition.expression != nil ? nil : role.key
  }

  /// The property, or the wrapper that stores it.
  fileprivate var storage: String {
    if wrapper == .none { return "self.\(name.text)" }
    return name.text.hasPrefix("`") ? "self.`_\(name.name)`" : "self._\(name.text)"
  }
}
