import Foundation

/// Reads a value in a decoder that is not Discern's.
extension _Input {
  /// The value, if it is a string in another decoder.
  package var foreignString: String? { foreign?.string }

  /// The kind of the value, if its decoder never reads a value as one of another kind.
  @inline(__always) package var exclusiveKind: JSONKind? {
    node?.kind ?? (foreign?.isInJSONDecoder == true ? foreign?.kind : nil)
  }

  /// Whether the decoder's strategy may read this string as a float that is not finite.
  package var mayBeNonFiniteNumber: Bool {
    if let session { return session.options.readsFloatsFromStrings }
    // The strategy of another decoder cannot be seen, so the usual spellings stand for it.
    guard let text: String = foreignString?.lowercased() else { return false }
    return ["inf", "infinity", "nan", "∞"].contains(where: text.hasSuffix)
  }

  /// Whether to hand a plain `Codable` type to the other decoder. That is preferred, since the decoder may
  /// treat the type specially, but it applies no tolerance and marks no keys.
  func leavesPlainTypes(to foreign: ForeignValue) -> Bool {
    guard mode.isStrict, !mode.claimsKeys else { return false }
    return !mode.countsReads
      || (!foreign.isInJSONDecoder && ![.array, .object].contains(foreign.kind))
  }

  /// Inlined, its copy of the value would enlarge the frames of recursive decoders.
  var isPlainForeign: Bool { @inline(never) get { plainForeign != nil } }

  /// Lets another decoder read the value, with its own strategies.
  func handOver<Value: Decodable>() throws -> Value {
    guard let foreign else { return try decode() }
    return try foreign.decode(Value.self)
  }

  /// Decodes a value that is known to be an object, so that no decoder has special rules for it.
  package func decodeObject<Value: Decodable>() throws -> Value {
    guard case .decoder(let decoder) = plainForeign else { return try decode() }
    return try ForeignValue.decoder(decoder).explaining(Value.self) { try Value(from: decoder) }
  }

  /// The string under a key of this object, or nil if there is none.
  func foreignString(forKey key: ByteView) -> String? {
    guard case .decoder(let decoder) = plainForeign, !caches.stack.forForeignCoder.isLow else {
      return nil
    }
    return try? decoder.container(keyedBy: PathKey.self).decode(
      String.self, forKey: PathKey(key.string))
  }

  // MARK: - Arrays

  /// The container of this array. For a value on the tape, it throws that the value is no array.
  func foreignArray() throws -> any UnkeyedDecodingContainer {
    guard let foreign else { throw mismatch([Any].self) }
    return try foreign.withDecoder { try $0.unkeyedContainer() }
  }

  /// The container for a model's own code. Where keys are counted, it has to see each element.
  func foreignUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
    var container: any UnkeyedDecodingContainer = try foreignArray()
    guard mode.countsReads else { return container }
    var elements: [_Input] = []
    while !container.isAtEnd { elements.append(try nextForeignElement(in: &container)) }
    return UnkeyedInput(input: self, elementCount: elements.count, foreignElements: elements)
  }

  func foreignElementCount() throws -> Int {
    var container: any UnkeyedDecodingContainer = try foreignArray()
    if let count: Int = container.count { return count }
    while !container.isAtEnd { _ = try container.superDecoder() }
    return container.currentIndex
  }

  func foreignElement(at index: Int) throws -> _Input? {
    var container: any UnkeyedDecodingContainer = try foreignArray()
    while container.currentIndex < index && !container.isAtEnd { _ = try container.superDecoder() }
    return container.isAtEnd ? nil : try with(mode.strict).nextForeignElement(in: &container)
  }
}

extension JSONValue {
  /// Other decoders do not tell the order of keys, so they are sorted.
  @inline(never) static func foreign(_ input: _Input) throws -> JSONValue {
    switch input.kind {
    case .array: return JSONValue(try input.isPlainForeign ? input.handOver() : elements(of: input))
    case .object: return JSONValue(try [String: JSONValue](_from: input))
    case let kind:
      guard let kind, let scalar: JSONValue = input.foreign?.scalar(ofKind: kind) else {
        throw input.mismatch(JSONValue.self, expected: "a JSON value that this decoder can read")
      }
      return scalar
    }
  }
}
