/// Room for the properties of one value, each under its number. For generated code.
///
/// Decoding fills the slots, and an initializer that cannot throw then moves them into the value.
/// So no value is ever half made, and nothing depends on how Swift lays one out.
///
/// It is sound because a slot is initialized exactly when it is marked as filled, and because the
/// macro derives a slot's type and the call that takes it from the same property. A debug build
/// checks both. The memory is lent for one call.
@frozen public struct _Fields {
  /// Where a property stands in the memory.
  @frozen @usableFromInline
  struct Slot {
    @usableFromInline let offset: Int
    @usableFromInline let type: Any.Type
  }

  /// The memory starts with one of these for each number.
  @frozen @usableFromInline
  struct State {
    /// The position on the tape of the value that the property is read from, or 0.
    @usableFromInline var member: UInt32
    @usableFromInline var isFilled: Bool
  }

  @usableFromInline let states: UnsafeMutablePointer<State>
  @usableFromInline let slots: UnsafePointer<Slot>

  @inlinable @inline(__always) package var base: UnsafeMutableRawPointer { .init(states) }

  @inlinable @inline(__always) package func address(of number: Int) -> UnsafeMutableRawPointer {
    base + slots[number].offset
  }

  /// Moves a property out. It is called once for each property that has no default.
  @inlinable @inline(__always) public func take<Value>(_ number: Int) -> Value {
    assert(states[number].isFilled && slots[number].type == Value.self)
    return address(of: number).assumingMemoryBound(to: Value.self).move()
  }

  /// Moves a property out, unless its default stands.
  @inlinable @inline(__always) public func update<Value>(_ value: inout Value, _ number: Int) {
    if states[number].isFilled { value = take(number) }
  }

  /// Moves the `@Extras` out.
  @inlinable @inline(__always) public func extras(_ number: Int) -> [String: JSONValue] {
    take(number)
  }

  /// Fills a slot that is empty.
  @inlinable @inline(__always) public func put<Value>(_ value: consuming Value, _ number: Int) {
    assert(!states[number].isFilled && slots[number].type == Value.self)
    address(of: number).initializeMemory(as: Value.self, to: value)
    states[number].isFilled = true
  }

  /// Fills the slot of the `@Extras`.
  @inlinable @inline(__always) public func put(extras: [String: JSONValue], _ number: Int) {
    put(extras, number)
  }

  /// Fills a slot that is empty. `initialize` must leave its target alone if it throws or gives false.
  @discardableResult @inlinable @inline(__always)
  package func fill(_ number: Int, _ initialize: (UnsafeMutableRawPointer) throws -> Bool) rethrows
    -> Bool
  {
    assert(!states[number].isFilled)
    states[number].isFilled = try initialize(address(of: number))
    return states[number].isFilled
  }

  /// Destroys what a slot holds, if anything.
  package func clear(_ number: Int) {
    guard states[number].isFilled else { return }
    states[number].isFilled = false
    destroy(slots[number].type, at: address(of: number))
  }
}

/// Destroys the value of `type` at an address, and leaves the memory uninitialized.
package func destroy(_ type: Any.Type, at address: UnsafeMutableRawPointer) {
  func destroy<Value>(_: Value.Type) {
    address.assumingMemoryBound(to: Value.self).deinitialize(count: 1)
  }
  _openExistential(type, do: destroy)
}
