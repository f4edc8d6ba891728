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
    guard let writer: Writer = writer else {
      foreign = output.foreign.map { Foreign($0.encoder) }
      return
    }
    try writer.begin(.object)
  }

  /// Writes a key, and gives the place to append its value. It gives nil in another encoder.
  @inlinable @inline(__always) package func beginMember(_ key: ByteView, isWireName: Bool) throws
    -> _Output?
  {
    guard let writer: Writer = writer else { return nil }
    try writer.beginMember(key, isWireName: isWireName)
    return _Output(writer)
  }

  /// Writes a member. Unless it is a wire name, the key goes through the key strategy.
  package mutating func encode<Value: Encodable>(
    _ value: Value, forKey key: String, isWireName: Bool = true
  ) throws {
    if let place: _Output = try key.withByteView({ try beginMember($0, isWireName: isWireName) }) {
      try place.append(value)
    } else {
      try foreign?.container.encode(value, forKey: PathKey(key, isWireName: isWireName))
    }
  }

  /// Writes a string under a wire name.
  package mutating func encode(string: String, forKey key: String) throws {
    guard let writer: Writer = writer else { return try encode(string, forKey: key) }
    try writer.beginMember(key)
    try string._append(to: _Output(writer))
  }

}

extension _Output {
  /// Identifies the member that was written last to Discern's writer.
  package var lastMember: Int { (writer?.state.pointee.members.count ?? 0) - 1 }

  /// The value that was written under the key of `member` after it, which will replace it.
  package func replacement(of member: Int) throws -> JSONValue? {
    guard let writer: Writer = writer,
      let later: Int = writer.lastMember(
        withKey: writer.state.pointee.key(ofMember: member),
        in: member + 1..<writer.state.pointee.members.count)
    else { return nil }
    let key: Member = writer.state.pointee.members[later]
    let range: Range<Int> =
      Int(key.keyStart + key.keyLength) + 2..<writer.state.pointee.end(ofMember: later)
    return try DiscernDecoder().decode(
      JSONValue.self, from: Data(writer.state.pointee.buffer.view.buffer[range]))
  }
}

extension Writer {
  @usableFromInline func beginMember(_ key: ByteView, isWireName: Bool) throws {
    if isWireName || !state.pointee.convertsKeys { return try beginMember(key) }
    try beginMember(converting: PathKey(stringValue: key.string))
  }
}
