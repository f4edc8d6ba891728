import DiscernJSON

/// How a union stands on the wire, and which tags select its cases. For generated code.
///
/// Each case has a number, by which generated code reads and writes it. Where `#if` leaves one out,
/// its number is unused.
public final class _UnionDescription {
  package struct Case {
    package let number: Int
    package let name: String
    /// The first is the one that is written.
    package let tags: [_UnionTag]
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

  package let form: _UnionForm
  package private(set) var cases: [Case] = []
  private(set) var hasOtherwise: Bool = false
  /// What `@Otherwise` takes of an object that it shares.
  private(set) var otherwiseShare: LeftoverShare = .nothing
  /// The doc comments of a `@Documented` type.
  public var documentation: _Documentation = _Documentation()

  /// Starts a description with no cases.
  public init(_ form: _UnionForm) { self.form = form }

  /// Adds a case with no payload.
  public func add(_ number: Int, _ name: String, tags: [_UnionTag] = [], isWireName: Bool = true) {
    cases.append(Case(number: number, name: name, tags: tags, isWireName: isWireName))
  }

  /// Adds a case with one value. Generated code cannot name its type, so it shows it by a closure.
  public func add<Union, Payload>(
    _ number: Int, _ name: String, tags: [_UnionTag] = [], isWireName: Bool = true,
    payload _: (Union) throws -> Payload
  ) {
    cases.append(
      Case(number: number, name: name, tags: tags, isWireName: isWireName, type: Payload.self))
  }

  /// Adds a case whose values have labels, and gives the builder for them. `Values` is their tuple, or
  /// the type of the only one.
  public func addFields<Union, Values>(
    _ number: Int, _ name: String, tags: [_UnionTag] = [], isWireName: Bool = true,
    values _: (Union) throws -> Values
  ) -> _RecordBuilder<Values> {
    let fields = _RecordBuilder<Values>(rowStart: form == .row ? 1 : nil)
    cases.append(
      Case(number: number, name: name, tags: tags, isWireName: isWireName, fields: fields.record))
    return fields
  }

  /// Adds the case for unknown tags. `keepsAnyKey` is set if its payload is a `JSONValue` or a dictionary.
  public func addOtherwise(hasPayload: Bool = false, keepsAnyKey: Bool = false) {
    hasOtherwise = true
    otherwiseShare = keepsAnyKey ? .asUnknownValue : hasPayload ? .possibly : .nothing
  }
}

extension _UnionTag {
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
}
