import Foundation

extension JSONValue: _DirectDecodable {
  /// Reads any value.
  public init(from decoder: any Decoder) throws { try self.init(_from: _Input(decoder)) }

  /// Reads any value, which is never repaired. Of an object that is divided, it takes what is left.
  public init(_from input: _Input) throws {
    if input.mode.claimsKeys { input.exemptKeys() }
    if _slowPath(input.mode.dividesKeys) {
      self = try input.leftovers()
      return
    }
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
    case .array: self.init(try JSONValue.elements(of: input))
    case .object: self.init(storage: .object(try JSONValue.object(at: node, of: input)))
    }
  }

  @inline(never) static func elements(of input: _Input) throws -> [JSONValue] {
    try input.decodeArray { try JSONValue(_from: $0) }
  }

  private static func object(at node: JSONNode, of input: _Input) throws -> JSONObject {
    try input.checkStack()
    if input.isPlaceholder { throw NotReady() }
    input.noteUnfinishedRead()
    let object = JSONObject(capacity: node.count)
    for (key, member) in node.members {
      let name: String = try input.string(ofKey: key)
      guard object[name] == nil else { continue }
      object.append(
        try JSONValue(_from: input.keepMember(member, mode: input.mode)), forNewKey: name)
    }
    return object
  }

  /// The value of a text that need not be JSON, or nil if it is not.
  package init?(parsing data: Data) {
    guard let value: JSONValue = try? DiscernDecoder().decode(JSONValue.self, from: data) else {
      return nil
    }
    self = value
  }

  init?(parsing text: String) { self.init(parsing: Data(text.utf8)) }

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
    case .array(let array): try output.encode(array.elements)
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
