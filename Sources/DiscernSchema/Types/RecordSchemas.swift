extension TypeCatalog {
  /// The schema of a record, or of a case's labelled values. `tag` is the start of a row.
  func schema(of record: _RecordDescription, after tag: Schema? = nil) -> Schema {
    var schema: Schema
    if let length: ClosedRange<Int> = record.rowLength {
      let elements: [Schema] = record.fields.map { value(of: $0, in: record) }
      schema = Schema(
        .tuple(Tuple((tag.map { [$0] } ?? []) + elements, required: length.lowerBound)))
    } else {
      let parts: [Part] = parts(of: record)
      schema = parts.count == 1 ? parts[0].schema : Schema(.joined(parts))
    }
    schema.documentation = record.documentation.summary
    return schema
  }

  /// The record's own properties in runs, with the flattened values where they are declared.
  private func parts(of record: _RecordDescription) -> [Part] {
    var fields: ArraySlice<_RecordDescription.Field> = record.fields[...]
    func run(before number: Int) -> Part {
      var object = Object()
      while let field = fields.first, field.number < number {
        add(fields.removeFirst(), of: record, to: &object)
      }
      return Part(Schema(.object(object)), .first)
    }
    var parts: [Part] = []
    for field in record.flattened where field.isRead || dialect == .standard {
      var value: Schema = schema(of: field.type)
      if isOptional(field.type) { value = value.alternatives[0] }
      if isOptional(field.type) || !field.isRead { value = Schema(.flattenedOptional(value)) }
      parts += [run(before: field.number), Part(value, .inOrder)]
    }
    parts.append(run(before: .max))
    if let name: String = record.extrasName {
      let rest = Object(rest: .values(Schema(.anything), owner: name))
      parts.append(Part(Schema(.object(rest)), .inOrder))
    } else if record.unknownKeys == .reject {
      parts.append(Part(Schema(.object(Object(rest: .rejected))), .inOrder))
    }
    return parts
  }

  private func add(
    _ field: _RecordDescription.Field, of record: _RecordDescription, to object: inout Object
  ) {
    // A constant is only written, so there is no use in asking a language model for it.
    guard field.isRead || dialect == .standard, let name: String = field.key.writtenPath.first?.key
    else { return }
    let isRequired: Bool = field.isRead && !field.hasDefault && !mayBeMissing(field.type)
    var value: Schema = value(of: field, in: record)
    if !field.hasDefault, field.key.writtenPath.last?.key != nil {
      value = withoutNeedlessNull(value, of: field.type)
    }
    value = .object(
      holding: value, at: Array(field.key.writtenPath.dropFirst()), isRequired: isRequired)
    object.add(property(name, isWireName: field.key.isWireName, value, isRequired: isRequired))
    if !isRequired { object.reservedKeys += field.key.paths.dropFirst().compactMap(\.first?.key) }
  }

  func property(_ name: String, isWireName: Bool, _ value: Schema, isRequired: Bool) -> Property {
    do {
      return Property(isWireName ? name : try wireName(for: name), value, isRequired: isRequired)
    } catch {
      return Property(name, Schema(.refused(error)))
    }
  }

  private func value(of field: _RecordDescription.Field, in record: _RecordDescription) -> Schema {
    if let mistake: String = field.constraints.lazy.compactMap(\.mistake).first {
      return Schema(refusing: mistake)
    }
    var value: Schema = schema(of: field.type).constrained(by: field.constraints)
    value.documentation = record.documentation.members[field.number]
    return value
  }

  /// Where a provider lets a key be left out, null would say the same again, and count as a union.
  private func withoutNeedlessNull(_ value: Schema, of type: Any.Type) -> Schema {
    guard dialect != .standard, !dialect.has(.requiresEveryProperty) else { return value }
    if case .wrapper(_, let wrapped) = _Description(of: type) {
      return withoutNeedlessNull(value, of: wrapped)
    }
    return isOptional(type) ? value.alternatives[0].standing(for: value) : value
  }

  func mayBeMissing(_ type: Any.Type) -> Bool {
    func hasAbsentValue(_ type: (some Decodable).Type) -> Bool { absentValue(of: type) != nil }
    return (type as? any Decodable.Type).map { hasAbsentValue($0) } ?? false
  }
}
