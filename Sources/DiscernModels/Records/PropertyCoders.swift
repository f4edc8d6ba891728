import DiscernJSON

/// How one property is read: its decoder, its rules and the container's call that a program may overload.
///
/// It is made when the table first stops at the property. If the decoder is enough, it is linked into the
/// table, which does not stop there again.
final class PropertyReader {
  let field: _RecordDescription.Field
  /// Nil for a constant.
  let decoder: PlanReference<_ValueDecoder>?
  let rules: FieldRules
  /// Whether the type has a value for a missing key, and so reads a null itself, as an optional does.
  let hasAbsentValue: Bool
  /// The call of a keyed container, if a program may have overloaded it for the type.
  let call: DecodingCall?
  let memo: RawValueMemo?
  private let checked: CheckedDecoder?

  init(_ field: _RecordDescription.Field, in table: FieldTable, _ caches: ThreadCaches) {
    func lookUp<Value: Decodable>(_ type: Value.Type) -> (_ValueDecoder, Bool) {
      let decoder: _TypeDecoder<Value> = caches.decoder(of: type).takeUnretainedValue()
      // Only these need the answer, which may take a search of all conformances.
      return (decoder, (field.hasDefault || decoder.callsOwnCode) && decoder.absent != nil)
    }
    self.field = field
    guard field.isRead, let type: any Decodable.Type = field.decodable else {
      (decoder, rules, hasAbsentValue) = (nil, FieldRules(), false)
      (call, memo, checked) = (nil, nil, nil)
      return
    }
    let (found, hasAbsentValue): (_ValueDecoder, Bool) = lookUp(type)
    (decoder, rules) = (PlanReference(found), FieldRules(field))
    self.hasAbsentValue = hasAbsentValue
    call = field.decodingCall.flatMap { found.callsOwnCode ? $0 : nil }
    memo =
      call != nil && field.key.isSingleKey && field.checks == nil ? RawValueMemo(for: type) : nil
    checked = field.checks.map { CheckedDecoder(found, checks: $0, of: type) }
    if let memo {
      table.link(reading: field.number, to: memo)
    } else if call == nil, field.isFoundByWalk, !rules.replacesValues {
      table.link(field.number, to: checked ?? found, takesNull: hasAbsentValue)
    }
  }
}

/// Decodes a value and runs the checks of its property.
private final class CheckedDecoder: _ValueDecoder {
  private let decoder: _ValueDecoder
  private let checks: CheckList
  private let type: Any.Type

  init(_ decoder: _ValueDecoder, checks: CheckList, of type: Any.Type) {
    self.decoder = decoder
    self.checks = checks
    self.type = type
    super.init(of: Never.self)
  }

  override func storeAbsent(in target: UnsafeMutableRawPointer) -> Bool {
    decoder.storeAbsent(in: target)
  }

  override func decode(_ input: __shared _Input, into target: UnsafeMutableRawPointer) throws {
    try decoder.read(input, into: target)
    do {
      try checks.run(at: target, of: type, from: input)
    } catch {
      destroy(type, at: target)
      throw error
    }
  }
}

/// How one property is written: its encoder, and the container's call that a program may overload.
///
/// As for a `PropertyReader`, an encoder that is enough is linked into the table.
final class PropertyWriter {
  let field: _RecordDescription.Field
  let type: any Encodable.Type
  let encoder: PlanReference<_ValueEncoder>
  /// Where the property stands in the values that are written.
  let offset: Int
  /// The call of a keyed container, if a program may have overloaded it for the type.
  let call: EncodingCall?
  let memo: RawValueMemo?

  /// Nil if the description does not say how the property is written.
  init?(_ field: _RecordDescription.Field, in table: FieldTable, _ caches: ThreadCaches) {
    guard let type: any Encodable.Type = field.encodable else { return nil }
    let found: _ValueEncoder = caches.encoder(ofAny: type).takeUnretainedValue()
    (self.field, self.type) = (field, type)
    (encoder, offset) = (PlanReference(found), table.offset(of: field.number))
    // An element of an array has no keyed container.
    call = field.encodingCall.flatMap {
      field.key.writtenPath.last?.key != nil && found.callsOwnCode ? $0 : nil
    }
    memo = call != nil && field.key.writtenName != nil ? RawValueMemo(for: type) : nil
    if let memo {
      table.link(writing: field.number, to: memo)
    } else if call == nil, field.key.writtenName != nil {
      table.link(field.number, to: found)
    }
  }
}
