import Foundation

/// Writes the members of one object, with no key twice, on any encoder.
@usableFromInline
package struct ObjectWriter {
  @usableFromInline package let output: _Output
  /// In a class, since the container's size is unknown at compile time, which would make every
  /// copy of this struct slow.
  private final class Foreign {
    var container: KeyedEncodingContainer<PathKey>

    init(_ encoder: any Encoder) { container = encoder.container(keyedBy: PathKey.self) }
  }

  private var foreign: Foreign?

  @inlinable @inline(__always) var writer: Writer? { output.writer }

  /// Begins the object, or goes on with the one that `output` already is.
  @usableFromInline package init(_ output: _Output) throws {
    self.output = output
    guard let writer else {
      foreign = output.foreign.map { Foreign($0.encoder) }
      return
    }
    try writer.begin(.object)
  }

  /// Writes a key that needs no escape, and gives the place to append its value. It gives nil in
  /// another encoder.
  @inlinable @inline(__always) package func beginMember(plain key: ByteView, isWireName: Bool)
    throws
    -> _Output?
  {
    guard let writer else { return nil }
    try writer.beginMember(plain: key, isWireName: isWireName)
    return _Output(writer)
  }

  /// Writes a member. Unless it is a wire name, the key goes through the key strategy.
  package mutating func encode<Value: Encodable>(
    _ value: Value, forKey key: String, isWireName: Bool = true
  ) throws {
    guard let writer else {
      try foreign?.container.encode(value, forKey: PathKey(key, isWireName: isWireName))
      return
    }
    if isWireName || !writer.state.pointee.convertsKeys {
      try writer.beginMember(key)
    } else {
      try writer.beginMember(converting: PathKey(stringValue: key))
    }
    try _Output(writer).append(value)
  }

}
