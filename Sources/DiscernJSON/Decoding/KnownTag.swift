extension _Input {
  /// The short way to the commonest tag: a known string under one key of an object that no other
  /// reader shares. It gives nil for all else, errors included, which the general way then meets.
  package func knownTag(forKey key: String, in table: StringTable) -> Int? {
    guard claims == nil else { return nil }
    guard let node else {
      guard case .decoder(let decoder) = foreign,
        let tag: String = try? decoder.container(keyedBy: PathKey.self).decode(
          String.self, forKey: PathKey(key))
      else { return nil }
      return table[tag]
    }
    guard node.token.kind == Token.object, KeyCursor.suits(object: node.position, in: node.tape),
      value.state?.pointee.stack.isLow == false
    else { return nil }
    let position: Int = key.withByteView {
      KeyCursor(object: node.position, in: node.tape).peek($0, in: node.tape)
    }
    return position == 0 ? nil : table.number(of: JSONNode(tape: node.tape, position: position))
  }

  /// Decodes a value that is known to be an object, so that no decoder has special rules for it.
  package func decodeObject<Value: Decodable>() throws -> Value {
    guard case .decoder(let decoder) = plainForeign else { return try decode() }
    return try ForeignValue.decoder(decoder).explaining(Value.self) { try Value(from: decoder) }
  }
}
