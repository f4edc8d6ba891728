import DiscernJSON

/// How a union stands on the wire, and which tags select its cases. For generated code.
///
/// Each case has a number, by which generated code reads and writes it. Where `#if` leaves one out,
/// its number is unused.
public final class _UnionDescription {
  /// Where the tag and the payload are.
  public enum Form {
    /// The tag is at a path, and the payload shares its object.
    case tagged([_PathStep])
    /// The tag and the payload are each at a path.
    case adjacent(tag: [_PathStep], content: [_PathStep])
    /// The tag is at a path, and is the key of the payload.
    case namedByTag([_PathStep])
    /// The tag is the key of the payload.
    case keyed
    /// The same, but a case with no payload is its tag.
    case keyedOrScalar
    /// The tag is the first element of an array, and the payload's values follow it.
    case row
    /// The value is the tag.
    case scalar
    /// There is no tag.
    case untagged
  }

  /// A value that selects a case.
  public enum Tag: Hashable {
    /// A string.
    case string(String)
    /// A whole number.
    case integer(Int)
    /// A boolean.
    case bool(Bool)
    /// Null.
    case null
    /// No key at all.
    case absent
  }

  package struct Case {
    package let number: Int
    package let name: String
    /// The first is the one that is written.
    package let tags: [Tag]
    /// False if the tag is a key that goes through the coder's key strategy.
    package let isWireName: Bool
    /// The payload, if it is one value with no label.
    package var type: Any.Type?
    /// The payload, if its values have labels.
    package var fields: _RecordDescription?

    /// The payload's description, or nil if there is none.
    var payload: _Description? { fields.map { .record($0) } ?? type.map(_Description.init(of:)) }
  }

  /// Thrown by the closures that show a payload's types, which are never called.
  public struct OtherCase: Error {
    /// Creates the error.
    public init() {}
  }

  /// The case number of `@Otherwise`.
  static var otherwise: Int { -1 }

  package let form: Form
  package private(set) var cases: [Case] = []
  private(set) var hasOtherwise: Bool = false
  /// The doc comments of a `@Documented` type.
  public var documentation: _Documentation = _Documentation()

  /// Starts a description with no cases.
  public init(_ form: Form) { self.form = form }

  /// Adds a case with no payload.
  public func add(_ number: Int, _ name: String, tags: [Tag] = [], isWireName: Bool = true) {
    cases.append(Case(number: number, name: name, tags: tags, isWireName: isWireName))
  }

  /// Adds a case with one value. Generated code cannot name its type, so it shows it by a closure.
  public func add<Union, Payload>(
    _ number: Int, _ name: String, tags: [Tag] = [], isWireName: Bool = true,
    payload _: (Union) throws -> Payload
  ) {
    cases.append(
      Case(number: number, name: name, tags: tags, isWireName: isWireName, type: Payload.self))
  }

  /// Adds a case with one labelled value.
  public func add<Union, Value>(
    _ number: Int, _ name: String, tags: [Tag] = [], isWireName: Bool = true, key: _Key,
    hasDefault: Bool, value _: (Union) throws -> Value
  ) {
    let fields = _RecordDescription(rowStart: payloadRowStart)
    fields.add(0, key, type: Value.self, hasDefault: hasDefault)
    cases.append(
      Case(number: number, name: name, tags: tags, isWireName: isWireName, fields: fields))
  }

  /// Adds a case with several labelled values. `defaults` are the places of those that have one.
  public func add<Union, each Value>(
    _ number: Int, _ name: String, tags: [Tag] = [], isWireName: Bool = true, keys: [_Key],
    defaults: [Int] = [], values _: (Union) throws -> (repeat each Value)
  ) {
    var types: [Any.Type] = []
    for type in repeat (each Value).self { types.append(type) }
    let fields = _RecordDescription(rowStart: payloadRowStart)
    for (index, (key, type)) in zip(keys, types).enumerated() {
      fields.add(index, key, type: type, hasDefault: defaults.contains(index))
    }
    cases.append(
      Case(number: number, name: name, tags: tags, isWireName: isWireName, fields: fields))
  }

  /// Adds the case for unknown tags.
  public func addOtherwise() { hasOtherwise = true }

  private var payloadRowStart: Int? { if case .row = form { 1 } else { nil } }

  /// Empty unless the tag is inside the object.
  package var tagPath: [_PathStep] {
    switch form {
    case .tagged(let path), .adjacent(let path, _), .namedByTag(let path): path
    case .keyed, .keyedOrScalar, .row, .scalar, .untagged: []
    }
  }

  /// Where the payload stands when `tag` selects it. Empty if it is the union's own value.
  package func contentPath(for tag: Tag) -> [_PathStep] {
    switch form {
    case .adjacent(_, let path): path
    case .namedByTag, .keyed, .keyedOrScalar: [.key(tag.key)]
    case .tagged, .row, .scalar, .untagged: []
    }
  }

  var sharesObjectWithPayloads: Bool {
    switch form {
    case .tagged, .untagged: true
    case .adjacent, .namedByTag, .keyed, .keyedOrScalar, .row, .scalar: false
    }
  }

  /// Whether a tag is the key of its payload, and stands nowhere else.
  var isKeyed: Bool {
    switch form {
    case .keyed, .keyedOrScalar: true
    case .tagged, .adjacent, .namedByTag, .row, .scalar, .untagged: false
    }
  }
}

extension _UnionDescription.Tag {
  init?(_ value: JSONValue) {
    if let text: String = value.string {
      self = .string(text)
    } else if let integer: Int = value.int {
      self = .integer(integer)
    } else if let bool: Bool = value.bool {
      self = .bool(bool)
    } else if value.isNull {
      self = .null
    } else {
      return nil
    }
  }

  /// The tag on the wire, or nil if it is absent.
  package var value: JSONValue? {
    switch self {
    case .string(let text): JSONValue(text)
    case .integer(let integer): JSONValue(integer)
    case .bool(let bool): JSONValue(bool)
    case .null: .some(.null)
    case .absent: nil
    }
  }

  var phrase: String { value?.phrase ?? "(absent)" }

  /// The tag as the key of a payload.
  package var key: String { if case .string(let text) = self { text } else { value?.phrase ?? "" } }
}
