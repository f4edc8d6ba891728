import DiscernJSON

extension _ValueDecoder {
  /// The decoder of a union, of which `make` builds the case that is selected. For generated code.
  ///
  /// A `description` takes the place of the union's own, where that cannot say how labels decode.
  @inline(never) public static func union<Union: Decodable & _Described>(
    _ validator: _Validator<Union>, _ caches: _ThreadCaches,
    description: _Description? = nil, make: @escaping (_UnionReader) throws -> Union
  ) -> _ValueDecoder {
    UnionDecoder(UnionPlan.of(Union.self, description, caches), validator, make)
  }
}

extension _ValueEncoder {
  /// The encoder of a union, of which `write` hands over a case. For generated code.
  @inline(never) public static func union<Union: _Described>(
    _ type: Union.Type, _ caches: _ThreadCaches, description: _Description? = nil,
    write: @escaping (Union, inout _UnionWriter) throws -> Void
  ) -> _ValueEncoder {
    UnionEncoder(UnionPlan.of(type, description, caches), write)
  }
}

private final class UnionDecoder<Union: Decodable>: _TypeDecoder<Union> {
  private let plan: UnionPlan
  private let validator: _Validator<Union>
  private let make: (_UnionReader) throws -> Union

  init(
    _ plan: UnionPlan, _ validator: _Validator<Union>,
    _ make: @escaping (_UnionReader) throws -> Union
  ) {
    self.plan = plan
    self.validator = validator
    self.make = make
  }

  /// A keyed union also takes its tag from outside the value. What this gives may go to any thread.
  override var named: _NamedDecoding<Union>? {
    guard plan.form.isKeyed else { return nil }
    func current(_ caches: ThreadCaches) -> UnionDecoder? {
      caches.decoder(of: Union.self).takeUnretainedValue() as? UnionDecoder
    }
    return _NamedDecoding(
      knows: { current(.current)?.plan.stringTags[$0] != nil },
      decode: { input, name in
        guard let decoder: UnionDecoder = current(input.caches) else { return try input.decode() }
        let union: Union = try decoder.make(decoder.plan.selectCase(named: name, in: input))
        try decoder.validator.validate(union, from: input)
        return union
      })
  }

  override func decode(_ input: __shared _Input) throws -> Union {
    validator.isEmpty ? try read(input) : try validated(input)
  }

  override func decode(_ input: __shared _Input, into target: UnsafeMutableRawPointer) throws {
    guard validator.isEmpty else { return try super.decode(input, into: target) }
    target.initializeMemory(as: Union.self, to: try read(input))
  }

  @inline(__always) private func read(_ input: __shared _Input) throws -> Union {
    plan.isUntagged ? try plan.bestFit(for: input, make) : try make(plan.selectCase(in: input))
  }

  @inline(never) private func validated(_ input: __shared _Input) throws -> Union {
    let union: Union = try read(input)
    try validator.validate(union, from: input)
    return union
  }
}

private final class UnionEncoder<Union>: _ValueEncoder {
  private let plan: UnionPlan
  private let write: (Union, inout _UnionWriter) throws -> Void

  init(_ plan: UnionPlan, _ write: @escaping (Union, inout _UnionWriter) throws -> Void) {
    self.plan = plan
    self.write = write
    super.init(of: Union.self)
  }

  override func encode(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    var writer = _UnionWriter(output, PlanReference(plan))
    try value.lend(as: Union.self) { try write($0, &writer) }
  }

  override func append(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    try output.asOpenValue { try encode(at: value, to: output) }
  }
}
