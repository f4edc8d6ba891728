/// Turns clusters and their layouts into declarations.
struct ModelBuilder {
  /// Collections nested deeper than this are `JSONValue`, which people and compilers read better.
  private static let maxNesting: Int = 8

  private let clustering: Clustering
  private var declarations: [Declaration] = []
  private var indices: [ObjectIdentifier: Int] = [:]
  /// Declarations that have an index and are still to be filled in.
  private var pending: [(index: Int, layout: Layout)] = []

  init(_ clustering: Clustering) { self.clustering = clustering }

  mutating func build() -> (root: ValueType, declarations: [Declaration]) {
    let root: ValueType = withoutDates(type(at: clustering.root, nesting: 0))
    var next = 0
    while next < pending.count {
      let declaration: Declaration = declaration(for: pending[next].layout)
      declarations[pending[next].index] = declaration
      next += 1
    }
    return (root, declarations)
  }

  private mutating func declare(_ layout: Layout) -> Int {
    declarations.append(.record(Record()))
    pending.append((declarations.count - 1, layout))
    return declarations.count - 1
  }

  private mutating func declaration(for layout: Layout) -> Declaration {
    switch layout {
    case .record(let slots, let flattened, let hasExtras):
      let properties: [Record.Property] = slots.map { slot in
        let type: ValueType = self.type(of: slot)
        // `@ISO8601` takes a date or an array of them, and the optional of each.
        let isWrappable: Bool = type.unwrapped == .date || type.unwrapped == .array(.date)
        return Record.Property(key: slot.key, type: isWrappable ? type : withoutDates(type))
      }
      return .record(
        Record(
          properties: properties, flattened: flattened.map { declare($0) }, hasExtras: hasExtras))
    case .union(let form, let cases):
      return .union(
        Union(form: form, cases: cases.map { Union.Case(tag: $0, payload: type(of: $1)) }))
    case .opaque, .dictionary:
      return .record(Record())  // These are spelled where they are used, and never declared.
    }
  }

  private mutating func type(of body: Layout.Body) -> ValueType? {
    switch body {
    case .empty: nil
    case .value(let slot): withoutDates(type(of: slot))
    case .object(let layout): .declared(declare(layout))
    }
  }

  private mutating func type(of slot: Layout.Slot) -> ValueType {
    let type: ValueType = self.type(at: slot.place, nesting: 0)
    return slot.isRequired && !slot.place.traits.contains(.null) ? type : .optional(type.unwrapped)
  }

  private mutating func type(at place: Place, nesting: Int) -> ValueType {
    let kinds: [Traits] = Traits.everyKind.filter(place.traits.contains)
    guard (1...3).contains(kinds.count), nesting <= Self.maxNesting else { return .json }
    let types: [ValueType] = kinds.map { self.type(of: $0, at: place, nesting: nesting) }
    let type: ValueType = types.count == 1 ? types[0] : either(types)
    return place.traits.contains(.null) && type != .json ? .optional(type) : type
  }

  private mutating func type(of kind: Traits, at place: Place, nesting: Int) -> ValueType {
    if kind == .array { return .array(type(at: place.elements, nesting: nesting + 1)) }
    guard kind == .object else { return ValueType(scalar: kind, traits: place.traits) }
    guard let cluster: Cluster = clustering.cluster(at: place) else { return .json }
    switch cluster.layout {
    case .opaque:
      return .json
    case .dictionary(let values):
      return .dictionary(type(at: values, nesting: nesting + 1))
    case .record, .union:
      let index: Int = indices[ObjectIdentifier(cluster)] ?? declare(cluster.layout)
      indices[ObjectIdentifier(cluster)] = index
      return .declared(index)
    }
  }

  /// An untagged union of types of different JSON kinds. Free-form trees stay `JSONValue`.
  private mutating func either(_ types: [ValueType]) -> ValueType {
    var cases: [Union.Case] = []
    for type in types {
      if type == .json { return .json }
      if let index: Int = type.core.declaration, case .union(let inner) = declarations[index],
        inner.form == .kind
      {
        return .json
      }
      let payload: ValueType = type == .url ? .string : withoutDates(type)
      cases.append(Union.Case(tag: .string(Self.caseName(for: payload)), payload: payload))
    }
    declarations.append(.union(Union(form: .kind, cases: cases)))
    return .declared(declarations.count - 1)
  }

  private func withoutDates(_ type: ValueType) -> ValueType {
    type.core == .date ? type.replacingCore(with: .string) : type
  }

  private static func caseName(for type: ValueType) -> String {
    switch type {
    case .array: "array"
    case .dictionary: "dictionary"
    default: type.scalarName?.lowercased() ?? "object"
    }
  }
}
