/// Adjusts declarations to how they are used: which way they go, and which unions hold them.
///
/// That is known only when all operations have been read.
struct Usage {
  private(set) var model: Model
  private let sources: [Translator.Source]
  private let sent: Set<Int>
  private let received: Set<Int>
  /// The schemas that go each way, whichever of their declarations does.
  private let sentShapes: Set<[Term.Key]>
  private let receivedShapes: Set<[Term.Key]>

  /// - Parameter isSchemaOnly: Whether the document is a JSON Schema, whose values may go any way.
  init(_ translator: Translator, operations: [Operation], webhooks: [ValueType], isSchemaOnly: Bool)
  {
    model = Model(declarations: translator.declarations)
    sources = translator.sources
    sent = model.reach(from: operations.flatMap(\.sentTypes))
    received = model.reach(from: operations.flatMap(\.receivedTypes) + webhooks)
    sentShapes = Set(sent.map { translator.sources[$0].shape })
    receivedShapes = Set(received.map { translator.sources[$0].shape })

    let tags: [Int: [String: Set<Tag>]] = tagsOfPayloads
    let replacing: Set<Int> = model.reach(
      from: operations.filter { $0.method == "PUT" }.compactMap { $0.body?.type }
    ) { !receivedShapes.contains(sources[$0].shape) }
    let overlapping: Set<Int> = overlappingObjects
    for (index, source) in sources.enumerated() {
      guard case .record(var record) = model.declarations[index] else { continue }
      for (position, rule) in source.rules.enumerated() {
        var property: Record.Property = record.properties[position]
        let own: Set<Tag> = tags[index]?[property.key] ?? []
        apply(rule, to: &property, of: index, isTag: !own.isEmpty)
        if replacing.contains(index), rule.isNullable, !rule.isRequired, !rule.isReadOnly {
          property.type = .patch(property.type.unwrapped)
        }
        property.initialValue = Self.initialValue(of: property, tags: own)
        record.properties[position] = property
      }
      let goesBothWays: Bool =
        sentShapes.contains(source.shape) && receivedShapes.contains(source.shape)
        && source.site.purpose <= .plain
      if source.isOpen, isSchemaOnly || goesBothWays || overlapping.contains(index) {
        record.hasExtras = true
      }
      record.listsConstants = record.properties.contains { $0.constant?.isBoolean == true }
      model.declarations[index] = .record(record)
    }
    dropBarePayloads()
    listConstantsOfCases()
  }

  // MARK: - Properties

  private func apply(
    _ rule: PropertyRule, to property: inout Record.Property, of index: Int, isTag: Bool
  ) {
    guard rule.isRequired else { return }
    let isCautious: Bool = sources[index].site.purpose == .cautious
    let (own, other): (Set<Int>, Set<Int>) = rule.isReadOnly ? (received, sent) : (sent, received)
    let isOneSided: Bool = rule.isReadOnly || rule.isWriteOnly
    // What only one side sends is missing when the record comes from the other.
    let mayBeMissing: Bool = isCautious || (isOneSided && other.contains(index))
    property.writesNull = rule.isNullable && !mayBeMissing
    if !isTag, mayBeMissing || (isOneSided && !own.contains(index)) {
      (property.type, property.defaultValue) = (property.type.optional, nil)
    }
  }

  /// A constant is its own default. So is the one tag of a payload, which a spec with a discriminator
  /// often calls any string.
  private static func initialValue(of property: Record.Property, tags: Set<Tag>) -> Tag? {
    guard property.type == property.type.unwrapped else { return nil }
    guard property.constant == nil, tags.count == 1 else { return property.constant }
    switch (tags.first, property.type) {
    case (.string, .string), (.integer, .int), (.integer, .int64), (.bool, .bool): return tags.first
    default: return nil
    }
  }

  /// For each payload of a tagged union, its tags by their keys.
  private var tagsOfPayloads: [Int: [String: Set<Tag>]] {
    var tags: [Int: [String: Set<Tag>]] = [:]
    for union in model.unions {
      guard case .tagged = union.form, let key: String = union.form.tagKey else { continue }
      for unionCase in union.cases {
        guard let payload: Int = unionCase.payload?.declaration else { continue }
        tags[payload, default: [:]][key, default: []].formUnion(
          [unionCase.tag] + unionCase.alternatives)
      }
    }
    return tags
  }

  // MARK: - Unions

  private func record(at index: Int?) -> Record? {
    if let index, case .record(let record) = model.declarations[index] { record } else { nil }
  }

  /// The objects of each `anyOf`, and those under keys that they share. One case is chosen, and its
  /// extras keep what the others would have read.
  private var overlappingObjects: Set<Int> {
    var (objects, shared): (Set<Int>, [ValueType]) = ([], [])
    for (index, source) in sources.enumerated() where source.isInclusive {
      let payloads: [ValueType] = model.declarations[index].memberTypes.filter {
        $0.scalarName == nil
      }
      let nested: Set<Int> = model.reach(from: payloads) { record(at: $0) == nil }
      let all: [ValueType] = payloads + nested.flatMap { model.declarations[$0].memberTypes }
      let records: [Int] = all.compactMap(\.core.declaration).filter { record(at: $0) != nil }
        .uniqued()
      let hasDictionary: Bool = all.contains { if case .dictionary = $0 { true } else { false } }
      guard records.count > (hasDictionary ? 0 : 1) else { continue }
      objects.formUnion(records)
      for (_, properties) in records.flatMap({ record(at: $0)?.properties ?? [] }).grouped(
        by: \.key)
      {
        let types: [ValueType] = properties.map(\.type.core).uniqued()
        if types.count > 1 { shared += types }
      }
    }
    return objects.union(model.reach(from: shared))
  }

  /// A case whose object has only the tag needs no payload, unless it keeps unlisted keys.
  private mutating func dropBarePayloads() {
    for index in model.declarations.indices {
      guard case .union(var union) = model.declarations[index], case .tagged = union.form else {
        continue
      }
      for position in union.cases.indices where union.cases[position].alternatives.isEmpty {
        guard let payload: Int = union.cases[position].payload?.declaration,
          sources[payload].hasOnlyTag,
          record(at: payload)?.hasExtras == false
        else { continue }
        union.cases[position].payload = nil
      }
      model.declarations[index] = .union(union)
    }
  }

  /// An untagged union chooses a case only if its constants match. A record that has none of its own
  /// is told from the other cases by those of the records that it holds.
  private mutating func listConstantsOfCases() {
    func hasConstants(_ index: Int?) -> Bool {
      record(at: index)?.properties.contains { $0.constant != nil } == true
    }
    for union in model.unions where union.form == .untagged && !union.isByKind {
      let payloads: [Int] = union.cases.compactMap { $0.payload?.core.declaration }.filter {
        record(at: $0) != nil
      }
      for index in payloads {
        guard var payload: Record = record(at: index) else { continue }
        for (position, property) in payload.properties.enumerated()
        where payloads.count > 1 && !hasConstants(index) {
          guard let inner: Int = property.type.declaration, hasConstants(inner),
            var held: Record = record(at: inner)
          else { continue }
          (held.listsConstants, payload.properties[position].holdsConstants) = (true, true)
          model.declarations[inner] = .record(held)
        }
        payload.listsConstants = payload.properties.contains {
          $0.constant != nil || $0.holdsConstants
        }
        model.declarations[index] = .record(payload)
      }
    }
  }
}

extension Model {
  /// The declarations that some types are or hold, as far as `admits` lets the search go.
  func reach(from roots: [ValueType], admitting admits: (Int) -> Bool = { _ in true }) -> Set<Int> {
    var seen: Set<Int> = []
    var pending: [Int] = roots.compactMap(\.core.declaration)
    while let index: Int = pending.popLast() {
      if admits(index), seen.insert(index).inserted {
        pending += declarations[index].memberTypes.compactMap(\.core.declaration)
      }
    }
    return seen
  }
}

extension Tag {
  fileprivate var isBoolean: Bool { if case .bool = self { true } else { false } }
}
