import Foundation

extension JSONValue: _DirectDecodable {
  /// Reads any value.
  public init(from decoder: any Decoder) throws { try self.init(_from: _Input(decoder)) }

  /// Reads any value. It is never repaired, and claims no key of its object.
  public init(_from input: _Input) throws {
    if input.mode.claimsKeys { input.excuseKeys() }
    let input: _Input = input.with(input.mode.strict.unshared)
    guard let node: JSONNode = input.node else {
      self = try JSONValue.foreign(input)
      return
    }
    switch node.kind {
    case .null: self.init(storage: .null)
    case .bool: self.init(storage: .bool(node.isTrue))
    case .number: self.init(storage: .number(node.numberText))
    case .string: self.init(storage: .string(try String(_from: input)))
    case .array: self.init(try [JSONValue](_from: input))
    case .object: self.init(storage: .object(try JSONValue.object(at: node, of: input)))
    }
  }

  private static func object(at node: JSONNode, of input: _Input) throws -> JSONObject {
    try input.checkStack()
    if input.isPlaceholder { throw NotReady() }
    input.noteUnsettledRead()
    let object = JSONObject(capacity: node.count)
    for (key, member) in node.members {
      let name: String = try input.string(ofKey: key)
      guard object[name] == nil else { continue }
      object.append(
        try JSONValue(_from: input.keepMember(member, mode: input.mode)), forNewKey: name)
    }
    return object
  }

  /// Other decoders do not tell the order of keys, so they are sorted.
  @inline(never) private static func foreign(_ input: _Input) throws -> JSONValue {
    switch input.kind {
    case .array: return JSONValue(try [JSONValue](_from: input))
    case .object: return JSONValue(try [String: JSONValue](_from: input))
    case let kind:
      guard let kind, let scalar: JSONValue = input.foreign?.scalar(ofKind: kind) else {
        throw input.mismatch(JSONValue.self, expected: "a JSON value that this decoder can read")
      }
      return scalar
    }
  }

  /// Decodes the value into a model.
  ///
  /// The paths of errors start at this value.
  public func decode<Value: Decodable>(
    _ type: Value.Type = Value.self, using decoder: JSONDecoder = DiscernDecoder()
  ) throws -> Value {
    try decoder.decode(type, from: DiscernEncoder().encode(self))
  }
}

extension JSONValue: _DirectEncodable {
  /// Creates the value that a model encodes as.
  public init(encoding value: some Encodable, using encoder: JSONEncoder = DiscernEncoder()) throws
  {
    self = try DiscernDecoder().decode(JSONValue.self, from: encoder.encode(value))
  }

  /// Writes the value.
  public func encode(to encoder: any Encoder) throws { try _Output.encode(self, to: encoder) }

  /// Writes the value. No key strategy of Discern's encoder changes its keys.
  public func _encode(to output: _Output) throws {
    switch storage {
    case .null: try output.encodeNull()
    case .bool(let value): try value._encode(to: output)
    case .string(let value): try value._encode(to: output)
    case .number(let text): try output.encode(numberText: text)
    case .array(let array): try array.elements._encode(to: output)
    case .object(let object):
      try output.beginObject()
      for (key, value) in object.members { try output.encode(value, forKey: key) }
    }
  }
}

extension JSONValue: CustomStringConvertible {
  /// The value as compact JSON.
  public var description: String {
    let encoder = DiscernEncoder()
    encoder.outputFormatting = .withoutEscapingSlashes
    do {
      return String(decoding: try encoder.encode(self), as: UTF8.self)
    } catch {
      return "\(kind.phrase) that is too deep or too large to show"
    }
  }
}
