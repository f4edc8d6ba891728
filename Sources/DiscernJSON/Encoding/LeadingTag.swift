import Foundation

/// A union's tag, written straight to Discern's writer before a payload that shares its object.
extension _Output {
  /// Begins the object with the tag, and gives the tag's member.
  package func beginObject(tag: JSONValue, forKey key: String) throws -> Int {
    guard let writer else { return 0 }
    try writer.begin(.object)
    try writer.beginMember(key)
    if case .string(let text) = tag.storage {
      try text._append(to: _Output(writer))
    } else {
      try tag._append(to: _Output(writer))
    }
    writer.state.pointee.frames.top.awaitsPayload = true
    return writer.state.pointee.members.count &- 1
  }

  /// The value that the payload wrote under the tag's key, which will replace the tag. It must be
  /// asked for, since nothing else looks for that repeat.
  package func replacement(ofTag member: Int) throws -> JSONValue? {
    guard let writer else { return nil }
    writer.state.pointee.frames.top.awaitsPayload = false
    guard
      let later: Int = writer.lastMember(
        withKey: writer.state.pointee.key(ofMember: member),
        in: member + 1..<writer.state.pointee.members.count)
    else { return nil }
    writer.state.pointee.frames.top.mayRepeatKeys = true
    let key: Member = writer.state.pointee.members[later]
    let range: Range<Int> =
      Int(key.keyStart + key.keyLength) + 2..<writer.state.pointee.end(ofMember: later)
    return try DiscernDecoder().decode(
      JSONValue.self, from: Data(writer.state.pointee.buffer.view.buffer[range]))
  }
}
