import DiscernJSON

// Synthesized `Codable` calls a keyed container for each property, and programs overload those calls
// for their own types and wrappers: to allow a missing key, or to leave one out. A macro cannot see
// whether a type has such overloads, so it passes the same call as a closure. Types that Discern
// codes itself do without it.

/// The key for a call of a keyed container. For generated code.
public struct _OverloadKey {
  fileprivate let value: _PathKey

  /// The key. It may throw only so that the call needs `try` even if the overload does not.
  public var key: _PathKey { get throws { value } }
}

extension _RecordReader {
  /// Reads a property whose type Discern codes itself.
  @inlinable @inline(__always)
  public mutating func decode<Value: _DirectDecodable>(_ number: Int, by _: Overload<Value, Value>)
    throws -> Value
  {
    try decode(number)
  }

  /// Reads an optional property whose type Discern codes itself.
  @inlinable @inline(__always)
  public mutating func decode<Value: _DirectDecodable>(
    _ number: Int, byOptional _: Overload<Value, Value?>
  ) throws -> Value? {
    try decode(number)
  }

  /// Reads a property through a container.
  @_disfavoredOverload
  public mutating func decode<Value: Decodable>(_ number: Int, by overload: Overload<Value, Value>)
    throws -> Value
  {
    // The macro could not see that the type is an optional, whose key may be missing.
    guard absentValue(of: Value.self) == nil else { return try decode(number) }
    return try call(overload, for: number)
  }

  /// Reads an optional property through a container.
  @_disfavoredOverload
  public mutating func decode<Value: Decodable>(
    _ number: Int, byOptional overload: Overload<Value, Value?>
  ) throws -> Value? {
    try call(overload, for: number)
  }

  /// Reads a property that has a default, and whose type Discern codes itself.
  @inlinable @inline(__always)
  public mutating func update<Value: _DirectDecodable>(
    _ value: inout Value, _ number: Int, by _: Overload<Value, Value>
  ) throws {
    try update(&value, number)
  }

  /// Reads an optional property that has a default, and whose type Discern codes itself.
  @inlinable @inline(__always)
  public mutating func update<Value: _DirectDecodable>(
    _ value: inout Value?, _ number: Int, byOptional _: Overload<Value, Value?>
  ) throws {
    try update(&value, number)
  }

  /// Reads a property that has a default through a container.
  @_disfavoredOverload
  public mutating func update<Value: Decodable>(
    _ value: inout Value, _ number: Int, by overload: Overload<Value, Value>
  ) throws {
    guard let member: _Input = try memberIfPresent(number) else { return }
    if try member.isNull() {
      // An overload that has a value for a missing key tells null from it. The error of one that
      // has none says only that.
      guard !object.input.isUnfinished, (try? call(overload, holding: nil, for: number)) != nil
      else {
        return try updateByPath(&value, number)
      }
    } else if member.mode.isLenient, member.isEmptyString {
      return try updateByPath(&value, number)
    }
    if let read: Value = try ifReady({ try call(overload, for: number) }) { value = read }
  }

  /// Reads an optional property that has a default through a container.
  @_disfavoredOverload
  public mutating func update<Value: Decodable>(
    _ value: inout Value?, _ number: Int, byOptional overload: Overload<Value, Value?>
  ) throws {
    if try memberIfPresent(number) != nil { value = try call(overload, for: number) }
  }

  /// Reads a property in another library's wrapper that has a default, unless a null leaves that.
  @_disfavoredOverload
  public mutating func update<Wrapper: Decodable, Value>(
    wrapper: inout Wrapper, _ number: Int, around _: (Wrapper) -> Value,
    by overload: Overload<Wrapper, Wrapper>
  ) throws {
    guard let member: _Input = try memberIfPresent(number),
      try !member.isNull() || _Description(of: Value.self).takesNull
    else { return }
    if let read: Wrapper = try ifReady({ try decode(number, by: overload) }) { wrapper = read }
  }

  /// Reads a property that has a default, in a wrapper that the macro could not tell to be Discern's.
  @inlinable
  public mutating func update<Wrapper: _DirectDecodable, Value>(
    wrapper: inout Wrapper, _ number: Int, around _: (Wrapper) -> Value,
    by _: Overload<Wrapper, Wrapper>
  ) throws {
    try update(&wrapper, number)
  }

  private mutating func memberIfPresent(_ number: Int) throws -> _Input? {
    try listingFailures(of: number) { try $0.memberByPath(number) }
  }

  private mutating func call<Value, Result>(_ overload: Overload<Value, Result>, for number: Int)
    throws -> Result
  {
    guard careful.mayContain(number) else { return try callUnchecked(overload, for: number) }
    return try listingFailures(of: number) { reader in
      var value: Result = try reader.callUnchecked(overload, for: number)
      if let member: _Input = try reader.memberByPath(number) {
        try reader.plan.rules[number].check(&value, from: member)
      }
      return value
    }
  }

  private mutating func callUnchecked<Value, Result>(
    _ overload: Overload<Value, Result>, for number: Int
  ) throws -> Result {
    let key: _Key = plan.key(number)
    guard key.paths.count == 1, let name: String = key.writtenName,
      let container = scratch?.container ?? object.input.plainContainer
    else {
      let member: _Input? = try memberByPath(number)
      do {
        return try call(overload, holding: member, for: number)
      } catch DecodingError.keyNotFound where member == nil {
        throw try missing(number)
      }
    }
    madeScratch().container = container
    return try overload(container, Value.self, _OverloadKey(value: PathKey(name)))
  }

  private func call<Value, Result>(
    _ overload: Overload<Value, Result>, holding member: _Input?, for number: Int
  ) throws -> Result {
    let key: PathKey = plan.key(number).writtenPath.last?.codingKey ?? PathKey("")
    return try overload(
      object.input.container(holding: member, forKey: key), Value.self, _OverloadKey(value: key))
  }
}

extension _RecordWriter {
  /// Calls `encode` on a keyed container, so that a program's overloads for a type apply.
  public typealias Overload<Value> = (inout KeyedEncodingContainer<_PathKey>, Value, _OverloadKey)
    throws -> Void

  /// Writes a property whose type Discern codes itself.
  @inlinable @inline(__always)
  public mutating func encode<Value: _DirectEncodable>(
    _ value: Value, _ number: Int, keepingNull: Bool = false, by _: Overload<Value>
  ) throws {
    try encode(value, number, keepingNull: keepingNull)
  }

  /// Writes an optional property whose type Discern codes itself.
  @inlinable @inline(__always)
  public mutating func encode<Value: _DirectEncodable>(
    _ value: Value?, _ number: Int, keepingNull: Bool = false, byOptional _: Overload<Value?>
  ) throws {
    try encode(value, number, keepingNull: keepingNull)
  }

  /// Writes a property through a container.
  @_disfavoredOverload
  public mutating func encode<Value: Encodable>(
    _ value: Value, _ number: Int, keepingNull: Bool = false, by overload: Overload<Value>
  ) throws {
    // The macro could not see that the type is an optional, which is left out.
    guard !encodesAsNil(value) else { return try encode(value, number, keepingNull: keepingNull) }
    try call(overload, with: value, for: number)
  }

  /// Writes an optional property through a container.
  @_disfavoredOverload
  public mutating func encode<Value: Encodable>(
    _ value: Value?, _ number: Int, keepingNull: Bool = false, byOptional overload: Overload<Value?>
  ) throws {
    guard value != nil || !keepingNull else { return try encode(value, number, keepingNull: true) }
    try call(overload, with: value, for: number)
  }

  private mutating func call<Value: Encodable>(
    _ overload: Overload<Value>, with value: Value, for number: Int
  ) throws {
    let key: _Key = plan.key(number)
    // An element of an array has no keyed container.
    guard let name: String = key.writtenPath.last?.key else { return try encode(value, number) }
    try openSteps(to: number)
    guard var container: KeyedEncodingContainer<PathKey> = cachedContainer() else { return }
    try overload(&container, value, _OverloadKey(value: PathKey(name, isWireName: key.isWireName)))
  }
}
