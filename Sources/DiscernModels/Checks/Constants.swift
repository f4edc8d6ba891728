import DiscernJSON

/// A record with properties for which its spec lists one value. For generated code.
///
/// An untagged union chooses the record only if the properties have those values. Elsewhere, another string
/// or number is accepted, since the server may have added one. Another boolean is an error, since
/// `"deleted": false` would mean the opposite of `"deleted": true`.
public protocol _HoldsConstants: Validating {
  /// The properties, with their values.
  var _constants: [_Constant] { get }
}

/// A property that should have one value. For generated code.
public struct _Constant {
  /// How a property differs from its constant.
  fileprivate struct Difference: Error, CustomStringConvertible {
    let key: String
    let expected: String
    let isBoolean: Bool

    var description: String { "expected \(key.quotedForMessage()) to be \(expected)" }
  }

  fileprivate let difference: Difference?

  /// Compares a property with its constant. A nil property always passes.
  public init<Value: Equatable>(_ key: String, _ value: Value?, _ expected: Value) {
    difference =
      value ?? expected == expected
      ? nil
      : Difference(key: key, expected: String(reflecting: expected), isBoolean: expected is Bool)
  }

  /// The constants of a record that a property holds.
  public init(_ record: some _HoldsConstants) { difference = record.firstDifference }
}

extension _HoldsConstants {
  fileprivate var firstDifference: _Constant.Difference? {
    _constants.lazy.compactMap(\.difference).first
  }

  /// Throws if a boolean differs from its constant.
  public func validate() throws {
    for constant in _constants {
      if let difference = constant.difference, difference.isBoolean { throw difference }
    }
  }
}

extension _UnionReader {
  /// The payload of a case, which with no tag to choose it must have its constants.
  public func value<Value: Decodable & _HoldsConstants>() throws -> Value {
    let value: Value = try anyValue()
    try requireConstants(of: [value])
    return value
  }

  /// The same for an array of such payloads.
  public func value<Element: Decodable & _HoldsConstants>() throws -> [Element] {
    let elements: [Element] = try anyValue()
    try requireConstants(of: elements)
    return elements
  }

  private func requireConstants(of records: [some _HoldsConstants]) throws {
    guard payload == .untagged,
      let difference: _Constant.Difference = records.lazy.compactMap(\.firstDifference).first
    else { return }
    throw input.failure(difference.description)
  }
}
