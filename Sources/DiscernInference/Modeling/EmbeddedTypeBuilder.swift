/// Types for the JSON inside strings, where an encoder would write the very same strings back.
///
/// Keys must keep their order and values their spelling, so only records, arrays, strings, numbers
/// and booleans are used.
struct EmbeddedTypeBuilder {
  private let estimator: Estimator
  /// The index that the first of `declarations` will have in the model.
  private let firstIndex: Int
  private(set) var declarations: [Declaration] = []

  init(estimator: Estimator, firstIndex: Int) {
    (self.estimator, self.firstIndex) = (estimator, firstIndex)
  }

  /// Nil if the values have to stay strings.
  mutating func type(inStringsAt place: ValueSet) -> ValueType? {
    guard !estimator.isCautious, !place.traits.contains(.inexactEmbedded),
      let inner: ValueSet = place.unpacked
    else { return nil }
    let type: ValueType? = type(at: inner)
    // `"[1]"` may as well be a footnote.
    return declarations.isEmpty && type?.core != .string ? nil : type
  }

  private mutating func type(at place: ValueSet) -> ValueType? {
    switch place.traits.kinds {
    case .string: .string
    case .bool, .number: ValueType(scalar: place.traits.kinds, traits: place.traits)
    case .array: type(at: place.elements).map(ValueType.array)
    case .object where !place.marks.contains(.map): record(of: Profile(place.variants))
    default: nil
    }
  }

  private mutating func record(of objects: Profile) -> ValueType? {
    let evidence = DictionaryEvidence(objects)
    guard !objects.hasEquivalentKeys, !evidence.hasUnnamedKeys, !evidence.isLikely,
      let keys: [String] = Self.keyOrder(of: objects.variants)
    else { return nil }
    var record = Record()
    record.keepsOrder = true
    for member in keys.compactMap({ objects[$0] }) {
      guard let type: ValueType = type(at: member.place) else { return nil }
      let isRequired: Bool = estimator.requires(Layout.Slot(member, of: objects))
      record.properties.append(
        Record.Property(key: member.key, type: isRequired ? type : .optional(type)))
    }
    declarations.append(.record(record))
    return .declared(firstIndex + declarations.count - 1)
  }

  /// An order of all keys that every object keeps to, if one is found.
  private static func keyOrder(of variants: [Variant]) -> [String]? {
    var order: [String] = []
    for variant in variants.sorted(by: { $0.fields.count > $1.fields.count }) {
      guard variant.isOrdered else { return nil }
      var next = 0
      for field in variant.fields {
        let index: Int = order.firstIndex(of: field.key) ?? next
        guard index >= next else { return nil }
        if !order.contains(field.key) { order.insert(field.key, at: index) }
        next = index + 1
      }
    }
    return order
  }
}
