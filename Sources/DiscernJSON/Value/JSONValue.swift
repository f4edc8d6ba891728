import Foundation

/// Any JSON value. With Discern's coders it keeps the order of keys and every digit.
///
/// ```swift
/// var user: JSONValue = ["name": "Ada", "tags": ["admin"]]
/// user["age"] = 36
/// user["tags"]?[0]?.string  // "admin"
/// ```
///
/// Equality ignores the order of keys and the spelling of numbers: `1.0` equals `1`.
public struct JSONValue: Sendable {
  enum Storage: Sendable {
    case null
    case bool(Bool)
    /// The text of a JSON number.
    case number(String)
    case string(String)
    case array(JSONArray)
    case object(JSONObject)
  }

  private(set) var storage: Storage

  init(storage: Storage) { self.storage = storage }

  package typealias Member = (key: String, value: JSONValue)

  /// Creates an object with its keys in the order given. The first of two equal keys wins.
  package init(members: [Member]) { storage = .object(JSONObject(members)) }

  /// The null value.
  public static let null: JSONValue = JSONValue(storage: .null)

  /// Creates a boolean.
  public init(_ value: Bool) { storage = .bool(value) }

  /// Creates a string.
  public init(_ value: String) { storage = .string(value) }

  /// Creates a whole number.
  public init(_ value: some BinaryInteger) { storage = .number(String(value)) }

  /// Creates a number, or gives nil for NaN and the infinities, which JSON lacks.
  public init?(_ value: Double) {
    let text: String = value.description
    self.init(number: text.hasSuffix(".0") ? String(text.dropLast(2)) : text)
  }

  /// Creates a number from its JSON text, such as `1.50`, or gives nil if the text is none.
  public init?(number text: String) {
    guard text.withByteView(\.isNumber) else { return nil }
    storage = .number(text)
  }

  /// Creates an array.
  public init(_ elements: [JSONValue]) { storage = .array(JSONArray(elements)) }

  /// Creates an object, with its keys in sorted order.
  public init(_ members: [String: JSONValue]) {
    self.init(members: members.sorted { $0.key < $1.key })
  }

  /// Whether the value is null.
  public var isNull: Bool { if case .null = storage { true } else { false } }

  /// The value, if it is a boolean.
  public var bool: Bool? { if case .bool(let value) = storage { value } else { nil } }

  /// The value, if it is a string.
  public var string: String? { if case .string(let value) = storage { value } else { nil } }

  /// The value, if it is a whole number that `Int` holds.
  public var int: Int? { numberText?.withByteView { $0.integer(Int.self) } }

  /// The nearest `Double`, if the value is a number in its range.
  public var double: Double? { numberText?.withByteView(\.double) }

  /// The value, if it is a number that `Decimal` holds exactly.
  public var decimal: Decimal? { numberText?.withByteView { ExactNumber($0).decimal } }

  /// The elements, if the value is an array.
  public var array: [JSONValue]? {
    if case .array(let array) = storage { array.elements } else { nil }
  }

  /// The members, if the value is an object. ``keys`` has their order.
  public var object: [String: JSONValue]? {
    members.map { Dictionary($0) { first, _ in first } }
  }

  /// The keys in order, if the value is an object.
  public var keys: [String]? { members?.map(\.key) }

  /// The member for `key`, if the value is an object that has it.
  ///
  /// Setting a member keeps its place, a new one goes last, and nil removes it. Setting one makes an
  /// object of any other value.
  public subscript(key: String) -> JSONValue? {
    get { if case .object(let object) = storage { object[key] } else { nil } }
    _modify {
      var object: JSONObject? = takeObject()
      var member: JSONValue? = object?.take(key)
      defer {
        if object == nil && member != nil { object = JSONObject(capacity: 1) }
        object?.put(member, forKey: key)
        if let object { storage = .object(object) }
      }
      yield &member
    }
  }

  /// Moves the object out of this value, and copies it if another value holds it too.
  private mutating func takeObject() -> JSONObject? {
    var object: JSONObject
    do {
      guard case .object(let present) = storage else { return nil }
      object = present
    }
    storage = .null
    return isKnownUniquelyReferenced(&object) ? object : JSONObject(object.members)
  }

  /// The element at `index`, if the value is an array that has it.
  public subscript(index: Int) -> JSONValue? {
    array.flatMap { $0.indices.contains(index) ? $0[index] : nil }
  }

  package var numberText: String? { if case .number(let text) = storage { text } else { nil } }

  package var members: [Member]? {
    if case .object(let object) = storage { Array(object.members) } else { nil }
  }

  var container: JSONContainer? {
    switch storage {
    case .array(let array): array
    case .object(let object): object
    default: nil
    }
  }

  package var kind: JSONKind {
    switch storage {
    case .null: .null
    case .bool: .bool
    case .number: .number
    case .string: .string
    case .array: .array
    case .object: .object
    }
  }

  /// The value as a message shows it.
  package var phrase: String {
    string?.maskingCredentials.quotedForMessage() ?? numberText?.shortenedForMessage()
      ?? bool?.description ?? kind.phrase
  }
}

extension JSONValue: Hashable {
  /// Whether two values are equal, whatever the order of their keys.
  public static func == (left: JSONValue, right: JSONValue) -> Bool {
    // No recursion, so that deep values compare on a small stack.
    var pending: [(JSONValue, JSONValue)] = []
    var pair: (JSONValue, JSONValue)? = (left, right)
    while let (left, right) = pair {
      switch (left.storage, right.storage) {
      case (.null, .null): break
      case (.bool(let one), .bool(let other)) where one == other: break
      case (.string(let one), .string(let other)) where one == other: break
      case (.number(let one), .number(let other))
      where one == other || ExactNumber(one) == ExactNumber(other): break
      case (.array(let one), .array(let other)) where one.elements.count == other.elements.count:
        pending.append(contentsOf: zip(one.elements, other.elements))
      case (.object(let one), .object(let other)) where one.count == other.count:
        for (key, value) in one.members {
          guard let match: JSONValue = other[key] else { return false }
          pending.append((value, match))
        }
      default: return false
      }
      pair = pending.popLast()
    }
    return true
  }

  /// Hashes the whole value, whatever the order of its keys.
  public func hash(into hasher: inout Hasher) {
    // Each value is hashed with its path, and the results are summed, which needs no recursion.
    var sum = 0
    var pending: [(value: JSONValue, path: Hasher)] = []
    var next: (value: JSONValue, path: Hasher)? = (self, Hasher())
    while let (value, path) = next {
      func extended(by step: some Hashable) -> Hasher {
        var longer: Hasher = path
        longer.combine(step)
        return longer
      }
      switch value.storage {
      case .null: sum &+= path.finalize()
      case .bool(let bool): sum &+= extended(by: bool).finalize()
      case .number(let text): sum &+= extended(by: ExactNumber(text)).finalize()
      case .string(let string): sum &+= extended(by: string).finalize()
      case .array(let array):
        sum &+= extended(by: -1).finalize()
        pending += array.elements.enumerated().lazy.map { ($1, extended(by: $0)) }
      case .object(let object):
        sum &+= extended(by: -2).finalize()
        pending += object.members.lazy.map { ($1, extended(by: $0)) }
      }
      next = pending.popLast()
    }
    hasher.combine(sum)
  }
}

extension JSONValue: CustomReflectable {
  /// No children, so that `dump` and debuggers show the description and do not recurse.
  public var customMirror: Mirror { Mirror(self, children: [:]) }
}
