import DiscernJSON

/// A `@Union(.scalar)`, whose values are also spelled outside JSON: in a path or a query. For
/// generated code.
public protocol _ScalarUnion: _Described {
  /// The number of this value's case, or what its `@Otherwise` case holds.
  var _case: _ScalarCase { get }
}

/// Which case a value of a scalar union is. For generated code.
public enum _ScalarCase {
  /// The case with this number.
  case known(Int)
  /// The `@Otherwise` case, with its payload if it has one.
  case otherwise(Any?)
}

extension _ScalarUnion {
  /// The value as the wire spells it, without quotes. It is nil for an `@Otherwise` that kept nothing.
  package var wireText: String? {
    switch _case {
    case .known(let number):
      UnionPlan.of(Self.self, .current).value.cases[number].writtenTag.key
    case .otherwise(let payload as JSONValue): payload.string ?? payload.description
    case .otherwise(let payload as any _ScalarUnion): payload.wireText
    case .otherwise(let payload): payload.map { "\($0)" }
    }
  }
}
