import DiscernJSON

// A wrapper that has one stored property, and the size of that property, can only have it at its own
// address. So the coders of the value work on the wrapper in place, in the mode that it asks for.

extension _ModeWrapper {
  /// `@Boxed` keeps its value elsewhere, and `@Embedded` codes it in another way.
  fileprivate static var isCodedInPlace: Bool {
    _effect != .boxed && _effect != .embedded && MemoryLayout<Self>.size == MemoryLayout<Value>.size
  }
}

extension _ModeWrapper where Self: _DirectDecodable, Value: Decodable {
  /// A decoder of the wrapper.
  public static func _makeDecoder(_ caches: _ThreadCaches) -> _ValueDecoder {
    isCodedInPlace ? WrapperDecoder<Self>(caches.decoder(of: Value.self)) : .direct(Self.self)
  }
}

extension _ModeWrapper where Self: _DirectEncodable, Value: Encodable {
  /// An encoder of the wrapper.
  public static func _makeEncoder(_ caches: _ThreadCaches) -> _ValueEncoder {
    guard isCodedInPlace else { return .direct(Self.self) }
    return WrapperEncoder(of: Self.self, _effect, caches.encoder(of: Value.self))
  }
}

private final class WrapperDecoder<Wrapper: _ModeWrapper & _DirectDecodable>: _TypeDecoder<Wrapper>
{
  private let effect: _WrapperEffect = Wrapper._effect
  private let wrapped: PlanReference<_ValueDecoder>

  init(_ wrapped: Unmanaged<some _ValueDecoder>) {
    self.wrapped = PlanReference(wrapped.takeUnretainedValue())
  }

  override var absent: Wrapper? { Wrapper._absent }
  override var named: _NamedDecoding<Wrapper>? { Wrapper._named }
  override func decode(_ input: __shared _Input) throws -> Wrapper { try Wrapper(_from: input) }

  override func decode(_ input: __shared _Input, into target: UnsafeMutableRawPointer) throws {
    try wrapped.read { try $0.decode(input.with(effect.applied(to: input.mode)), into: target) }
  }

  override func storeAbsent(in target: UnsafeMutableRawPointer) -> Bool {
    wrapped.read { $0.storeAbsent(in: target) }
  }
}

private final class WrapperEncoder: _ValueEncoder {
  private let effect: _WrapperEffect
  private let wrapped: PlanReference<_ValueEncoder>

  init(of type: Any.Type, _ effect: _WrapperEffect, _ wrapped: Unmanaged<_ValueEncoder>) {
    self.effect = effect
    self.wrapped = PlanReference(wrapped.takeUnretainedValue())
    super.init(of: type)
  }

  override var canBeNil: Bool { wrapped.value.canBeNil }
  override var writesNilAsNull: Bool { wrapped.value.writesNilAsNull }
  override func isNil(at value: UnsafeRawPointer) -> Bool { wrapped.read { $0.isNil(at: value) } }

  override func encode(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    try wrapped.read { try $0.encode(at: value, to: output.with(effect.applied(to: output.mode))) }
  }

  override func append(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    try wrapped.read { try $0.append(at: value, to: output.with(effect.applied(to: output.mode))) }
  }
}

// MARK: - Patch

extension Patch where Value: Decodable {
  /// A decoder of patches.
  public static func _makeDecoder(_ caches: _ThreadCaches) -> _ValueDecoder {
    PatchDecoder<Value>(caches.decoder(of: Value.self))
  }
}

extension Patch where Value: Encodable {
  /// An encoder of patches.
  public static func _makeEncoder(_ caches: _ThreadCaches) -> _ValueEncoder {
    PatchEncoder<Value>(caches.encoder(of: Value.self))
  }
}

private final class PatchDecoder<Value: Decodable>: _TypeDecoder<Patch<Value>> {
  private let wrapped: Unmanaged<_TypeDecoder<Value>>
  private let access: PatchAccess = .of(Value.self)
  private let missing: Prototype<Patch<Value>> = Prototype(.absent)

  init(_ wrapped: Unmanaged<_TypeDecoder<Value>>) { self.wrapped = wrapped }

  override var absent: Patch<Value>? { .some(.absent) }
  override func decode(_ input: __shared _Input) throws -> Patch<Value> { try Patch(_from: input) }

  override func decode(_ input: __shared _Input, into target: UnsafeMutableRawPointer) throws {
    guard input.content == .value else { return try super.decode(input, into: target) }
    try wrapped._withUnsafeGuaranteedRef { try access.store(target, input, $0) }
  }

  override func storeAbsent(in target: UnsafeMutableRawPointer) -> Bool {
    missing.copy(to: target)
    return true
  }
}

private final class PatchEncoder<Value: Encodable>: _ValueEncoder {
  private let wrapped: Unmanaged<_ValueEncoder>
  private let access: PatchAccess = .of(Value.self)

  init(_ wrapped: Unmanaged<_ValueEncoder>) {
    self.wrapped = wrapped
    super.init(of: Patch<Value>.self)
  }

  override var canBeNil: Bool { true }
  override var writesNilAsNull: Bool { false }

  override func isNil(at value: UnsafeRawPointer) -> Bool {
    access.isAbsent(value)
  }

  override func encode(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    try value.lend(as: Patch<Value>.self) { try $0._encode(to: output) }
  }

  override func append(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    let isWritten: Bool = try wrapped._withUnsafeGuaranteedRef {
      try access.append(value, $0, output)
    }
    if !isWritten { try super.append(at: value, to: output) }
  }
}

/// What coders do with a patch at an address, given a coder of its value.
///
/// Generic code would look up the metadata of a `Patch` each time, which takes longer than coding a
/// scalar. So the closures are specialised for the commonest types.
private struct PatchAccess {
  /// Decodes a value, and initializes the patch with it.
  let store: (UnsafeMutableRawPointer, __shared _Input, _ValueDecoder) throws -> Void
  let isAbsent: (UnsafeRawPointer) -> Bool
  /// Gives false if the patch has no value.
  let append: (UnsafeRawPointer, _ValueEncoder, __shared _Output) throws -> Bool

  static func of<Value>(_ type: Value.Type) -> PatchAccess {
    if type == String.self { return PatchAccess(String.self) }
    if type == Int.self { return PatchAccess(Int.self) }
    if type == Bool.self { return PatchAccess(Bool.self) }
    return type == Double.self ? PatchAccess(Double.self) : PatchAccess(type)
  }

  @_transparent private init<Value>(_: Value.Type) {
    store = { target, input, decoder in
      try withUnsafeTemporaryAllocation(of: Value.self, capacity: 1) { room in
        // Room for one value has an address.
        let value: UnsafeMutablePointer<Value> = room.baseAddress.unsafelyUnwrapped
        try decoder.read(input, into: value)
        target.initializeMemory(as: Patch<Value>.self, to: .value(value.move()))
      }
    }
    isAbsent = {
      if case .absent = $0.assumingMemoryBound(to: Patch<Value>.self).pointee {
        true
      } else {
        false
      }
    }
    append = { source, encoder, output in
      guard case .value(let value) = source.assumingMemoryBound(to: Patch<Value>.self).pointee
      else { return false }
      try withUnsafePointer(to: value) { try encoder.write(at: $0, to: output) }
      return true
    }
  }
}
