import DiscernJSON

extension _ValueDecoder {
  /// The decoder of a record, which `make` builds from its properties. For generated code.
  ///
  /// A `description` takes the place of the record's own, where that cannot say how they decode.
  @inline(never) public static func record<Record: Decodable & _Described>(
    _ validator: _Validator<Record>, _ caches: _ThreadCaches,
    description: @autoclosure @escaping () -> _Description? = nil,
    make: @escaping (_Fields) -> Record
  ) -> _ValueDecoder {
    RecordDecoder(RecordPlan.Link(Record.self, description, caches), validator, make)
  }
}

extension _ValueEncoder {
  /// The encoder of a record. For generated code.
  ///
  /// If the properties have no fixed place in a value, as in a class, `copy` puts them into slots.
  @inline(never) public static func record<Record: _Described>(
    _ type: Record.Type, _ caches: _ThreadCaches,
    description: @autoclosure @escaping () -> _Description? = nil,
    copy: ((Record, _Fields) -> Void)? = nil
  ) -> _ValueEncoder {
    RecordEncoder(of: type, RecordPlan.Link(type, description, caches)) { plan, value, output in
      try plan.withProperties(of: value, copy: copy) { try plan.write($0, to: output) }
    }
  }
}

extension RecordPlan {
  /// Makes the plan on first use, so that a type that no document holds costs nothing.
  fileprivate struct Link {
    private let make: () -> RecordPlan
    private var plan: RecordPlan?
    private var known: PlanReference<RecordPlan>?

    init(
      _ type: any _Described.Type, _ description: @escaping () -> _Description?,
      _ caches: ThreadCaches
    ) {
      make = { description().map { RecordPlan($0, caches) } ?? RecordPlan.of(type, caches).value }
    }

    @inline(__always) mutating func resolve() -> PlanReference<RecordPlan> { known ?? lookUp() }

    @inline(never) private mutating func lookUp() -> PlanReference<RecordPlan> {
      let made: RecordPlan = make()
      (plan, known) = (made, PlanReference(made))
      return PlanReference(made)
    }
  }

  /// Reads the properties, and lets `make` move them into a value.
  @inline(__always) func read<Value>(_ input: __shared _Input, _ make: (_Fields) -> Value) throws
    -> Value
  {
    try table.withFields { fields in
      try fill(fields, from: input)
      return make(fields)
    }
  }

  /// Lends the properties of `root`, which must be of the type that the description is of.
  @inline(__always) func withProperties<Root>(
    of root: UnsafeRawPointer, copy: ((Root, _Fields) -> Void)?,
    _ body: (UnsafeRawPointer) throws -> Void
  ) throws {
    hasOffsets ? try body(root) : try withCopies(of: root, copy: copy, body)
  }

  @inline(never) private func withCopies<Root>(
    of root: UnsafeRawPointer, copy: ((Root, _Fields) -> Void)?,
    _ body: (UnsafeRawPointer) throws -> Void
  ) throws {
    try table.withFields { fields in
      defer { table.clear(fields) }
      try root.lend(as: Root.self) { (root: Root) in
        if let copy { copy(root, fields) } else { try copyByKeyPaths(root, to: fields) }
      }
      try body(fields.base)
    }
  }

  /// For a struct with a property that is not simply stored: it has observers, is weak, or was
  /// changed by another macro.
  private func copyByKeyPaths<Root>(_ root: Root, to fields: _Fields) throws {
    for field in description.allFields {
      func copy<Value>(_: Value.Type) -> Bool {
        guard let property = field.keyPath as? KeyPath<Root, Value> else { return false }
        fields.put(root[keyPath: property], field.number)
        return true
      }
      guard _openExistential(field.type, do: copy) else {
        throw EncodingError.invalidValue(
          root, .init(codingPath: [], debugDescription: "the description is of another type"))
      }
    }
  }
}

private final class RecordDecoder<Record: Decodable>: _TypeDecoder<Record> {
  @exclusivity(unchecked) private var plan: RecordPlan.Link
  private let validator: _Validator<Record>
  private let validates: Bool
  private let make: (_Fields) -> Record

  init(
    _ plan: RecordPlan.Link, _ validator: _Validator<Record>, _ make: @escaping (_Fields) -> Record
  ) {
    self.plan = plan
    self.validator = validator
    validates = !validator.isEmpty
    self.make = make
  }

  override func decode(_ input: __shared _Input) throws -> Record {
    guard !validates else { return try validated(input) }
    return try plan.resolve().read { try $0.read(input, make) }
  }

  override func decode(_ input: __shared _Input, into target: UnsafeMutableRawPointer) throws {
    guard !validates else { return try super.decode(input, into: target) }
    try plan.resolve().read { plan in
      try plan.read(input) { _ = target.initializeMemory(as: Record.self, to: make($0)) }
    }
  }

  @inline(never) private func validated(_ input: __shared _Input) throws -> Record {
    let record: Record = try plan.resolve().read { try $0.read(input, make) }
    try validator.validate(record, from: input)
    return record
  }
}

private final class RecordEncoder: _ValueEncoder {
  typealias Write = (RecordPlan, UnsafeRawPointer, _Output) throws -> Void

  @exclusivity(unchecked) private var plan: RecordPlan.Link
  /// Writes a value whose properties have no fixed place in it.
  private let writeCopies: Write

  init(of type: Any.Type, _ plan: RecordPlan.Link, writeCopies: @escaping Write) {
    self.plan = plan
    self.writeCopies = writeCopies
    super.init(of: type)
  }

  override func encode(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    try plan.resolve().read { plan in
      plan.hasOffsets ? try plan.write(value, to: output) : try writeCopies(plan, value, output)
    }
  }

  override func append(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    try plan.resolve().read { plan in
      guard !plan.hasOffsets else { return try plan.append(value, to: output) }
      try output.asOpenValue { try writeCopies(plan, value, output) }
    }
  }
}
