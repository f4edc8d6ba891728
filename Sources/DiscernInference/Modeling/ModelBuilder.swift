/// Turns clusters and their layouts into declarations.
struct ModelBuilder {
  /// Collections nested deeper than this are `JSONValue`, which people and compilers read better.
  private static let maxNesting: Int = 8
  /// So are values of more kinds than this.
  static let maxKinds: Int = 3

  /// What is known of a value from the key that it stands under.
  private struct Setting {
    var nesting: Int = 0
    var expectsFractions: Bool = false
    /// Whether its strings may be put into the source, as the cases of an enum.
    var mayShowWords: Bool = false
    /// The kinds of value that were not seen here, and are to be expected.
    var expectedKinds: Traits = []

    var inner: Setting {
      Setting(nesting: nesting + 1, expectsFractions: expectsFractions, mayShowWords: mayShowWords)
    }
  }

  private let clustering: Clustering
  private let estimator: Estimator
  private var declarations: [Declaration] = []
  private var indices: [ObjectIdentifier: Int] = [:]
  /// Declarations that have an index and are still to be filled in.
  private var pending: [(index: Int, layout: Layout)] = []

  init(_ clustering: Clustering, estimator: Estimator) {
    (self.clustering, self.estimator) = (clustering, estimator)
  }

  mutating func build() -> Model {
    let root: ValueType = withoutDates(type(at: clustering.root, Setting()))
    var next = 0
    while next < pending.count {
      let declaration: Declaration = declaration(for: pending[next].layout)
      declarations[pending[next].index] = declaration
      next += 1
    }
    return Model(root: root, declarations: declarations)
  }

  private mutating func declare(_ layout: Layout) -> Int {
    declarations.append(.record(Record()))
    pending.append((declarations.count - 1, layout))
    return declarations.count - 1
  }

  private mutating func declaration(for layout: Layout) -> Declaration {
    switch layout {
    case .record(let slots, let flattened, let hasExtras):
      let properties: [Record.Property] = slots.map { property(for: $0) }
      return .record(
        Record(
          properties: properties, flattened: flattened.map { declare($0) }, hasExtras: hasExtras))
    case .union(let form, let innerKey, let cases):
      var union = Union(
        form: form, cases: cases.map { Union.Case(tag: $0, payload: type(of: $1, in: form)) })
      (union.innerTagKey, union.isOpen) = (innerKey, true)
      return .union(union)
    case .opaque, .dictionary:
      return .record(Record())  // These are spelled where they are used, and never declared.
    }
  }

  private mutating func declare(_ declaration: Declaration) -> ValueType {
    declarations.append(declaration)
    return .declared(declarations.count - 1)
  }

  private mutating func property(for slot: Layout.Slot) -> Record.Property {
    let isRequired: Bool = estimator.requires(slot)
    var embedded = EmbeddedTypeBuilder(estimator: estimator, firstIndex: declarations.count)
    if let type: ValueType = embedded.type(inStringsAt: slot.place) {
      declarations += embedded.declarations
      var property = Record.Property(key: slot.key, type: isRequired ? type : .optional(type))
      property.isEmbedded = true
      return property
    }
    return property(key: slot.key, type: type(of: slot, isRequired: isRequired))
  }

  /// A wrapper takes a date or an array of them, and the optional of each.
  private func property(key: String, type: ValueType) -> Record.Property {
    let isWrappable: Bool = [type.core, .array(type.core)].contains(type.unwrapped)
    return Record.Property(key: key, type: isWrappable ? type : withoutDates(type))
  }

  private mutating func type(of body: Layout.Body, in form: UnionForm) -> ValueType? {
    switch body {
    case .empty: return nil
    case .value(let slot):
      // In a keyed union the key is the tag.
      let isWaived: Bool = estimator.isCautious || slot.place.marks.contains(.optional)
      return withoutDates(
        type(of: slot, isRequired: form == .keyed || (slot.share == 1 && !isWaived)))
    case .object(let layout): return .declared(declare(layout))
    }
  }

  private mutating func type(of slot: Layout.Slot, isRequired: Bool) -> ValueType {
    let setting = Setting(
      expectsFractions: estimator.expectsFractions(in: slot), mayShowWords: slot.role > .unlikely,
      expectedKinds: estimator.expectedKinds(in: slot))
    let type: ValueType = self.type(at: slot.place, setting)
    return isRequired && !slot.place.traits.contains(.null) ? type : .optional(type.unwrapped)
  }

  private mutating func type(at place: ValueSet, _ setting: Setting) -> ValueType {
    var kinds: [Traits] = Traits.everyKind.filter(place.traits.contains)
    guard (1...Self.maxKinds).contains(kinds.count), setting.nesting <= Self.maxNesting else {
      return .json
    }
    var setting: Setting = setting
    let isMixed: Bool = kinds.count > 1 || !setting.expectedKinds.isEmpty
    if isMixed { setting.mayShowWords = false }
    var types: [ValueType] = kinds.map { self.type(of: $0, at: place, setting) }
    // Any other kind that was not seen goes to the union's `@Otherwise`.
    if setting.expectedKinds.contains(.string), kinds.count < Self.maxKinds {
      (kinds, types) = ([.string] + kinds, [.string] + types)
    }
    let type: ValueType = isMixed ? either(types, kinds: kinds) : types[0]
    return place.traits.contains(.null) && type != .json ? .optional(type) : type
  }

  private mutating func scalarType(of kind: Traits, at place: ValueSet, _ setting: Setting)
    -> ValueType
  {
    if kind == .string, setting.mayShowWords, let words: Vocabulary = place.vocabulary,
      words.isEnumeration
    {
      return declare(
        .union(Union(form: .scalar, cases: words.words.map { Union.Case(tag: .string($0)) })))
    }
    let type = ValueType(scalar: kind, traits: place.traits)
    switch type {
    case .int where setting.expectsFractions: return .double
    case .int where estimator.isCautious: return .int64
    case .url, .calendarDay: return estimator.isCautious ? .string : type
    default: return type
    }
  }

  private mutating func arrayType(at place: ValueSet, _ setting: Setting) -> ValueType {
    guard !estimator.isCautious, let columns: Columns = place.columns, columns.areRows else {
      return .array(type(at: place.elements, setting.inner))
    }
    var row = Record()
    row.isRow = true
    for (index, traits) in columns.traits.enumerated() {
      let type: ValueType = self.type(
        at: place.column(with: traits), Setting(nesting: setting.nesting + 1))
      row.properties.append(property(key: "column\(index + 1)", type: type))
    }
    return declare(.record(row))
  }

  private mutating func type(of kind: Traits, at place: ValueSet, _ setting: Setting) -> ValueType {
    if kind == .array { return arrayType(at: place, setting) }
    guard kind == .object else { return scalarType(of: kind, at: place, setting) }
    guard let cluster: Cluster = clustering.cluster(at: place) else { return .json }
    switch cluster.layout {
    case .opaque:
      return .json
    case .dictionary(let values):
      // Dictionaries of dictionaries with nothing else in them are a tree of any depth.
      return .dictionary(Self.isTree(values) ? .json : type(at: values, setting.inner))
    case .record, .union:
      let index: Int = indices[ObjectIdentifier(cluster)] ?? declare(cluster.layout)
      indices[ObjectIdentifier(cluster)] = index
      return .declared(index)
    }
  }

  private static func isTree(_ values: ValueSet) -> Bool {
    guard values.traits.kinds == .object, values.shapes.allSatisfy({ $0.pool == nil }) else {
      return false
    }
    let objects = Profile(values.variants)
    return objects.members.allSatisfy(\.isIdentifier)
      && (objects.values.shapes.isEmpty || isTree(objects.values))
  }

  /// An untagged union of types of different JSON kinds. Free-form trees stay `JSONValue`.
  private mutating func either(_ types: [ValueType], kinds: [Traits]) -> ValueType {
    var cases: [Union.Case] = []
    // `{}` is how some servers write an empty list of records.
    let hasRecords: Bool = types.contains { $0.core.declaration != nil }
    for (seen, kind) in zip(types, kinds) {
      let type: ValueType =
        seen == .json && kind == .object && hasRecords ? .dictionary(.json) : seen
      if type == .json { return .json }
      if let index: Int = type.core.declaration, case .union(let inner) = declarations[index],
        inner.isByKind
      {
        return .json
      }
      let payload: ValueType = [.url, .calendarDay].contains(type) ? .string : withoutDates(type)
      let name: String = kind == .array ? "array" : Self.caseName(for: payload)
      cases.append(Union.Case(tag: .string(name), payload: payload))
    }
    var union = Union(form: .untagged, cases: cases, isByKind: true)
    union.isOpen = estimator.isCautious
    return declare(.union(union))
  }

  private func withoutDates(_ type: ValueType) -> ValueType {
    type.core == .date ? type.replacingCore(with: .string) : type
  }

  private static func caseName(for type: ValueType) -> String {
    switch type {
    case .dictionary: "dictionary"
    default: type.scalarName?.lowercased() ?? "object"
    }
  }
}
