import DiscernJSON

/// Takes the rules of a `@Check`, for a property whose type is `Value`, or an optional or `Patch`
/// of it. For generated code.
@frozen public struct _Checks<Stored, Value> {
  @usableFromInline let number: Int
  @usableFromInline let record: _RecordDescription
  @usableFromInline let unwrap: (Stored) -> Value?

  @inlinable init(
    of number: Int, in record: _RecordDescription, unwrap: @escaping (Stored) -> Value?
  ) {
    self.number = number
    self.record = record
    self.unwrap = unwrap
  }

  @inlinable @inline(__always)
  func adding(
    _ rule: Constraint, passes: @escaping (Value) -> Bool,
    explain: @escaping (Value) -> CheckList.Finding
  ) -> Self {
    record[checksOf: number] = .adding(rule, to: record[checksOf: number]) {
      [unwrap] (stored: Stored) in
      unwrap(stored).map(passes) ?? true
    } explain: { [unwrap] in
      unwrap($0).map(explain) ?? .found("nil")
    }
    return self
  }
}

extension _RecordBuilder {
  /// Begins the checks of a property that was added. `value` takes it out of its wrappers.
  @inlinable @inline(__always)
  public func checks<Stored, Value>(
    _ number: Int, _: KeyPath<Root, Stored>, value: @escaping (Stored) -> Value?
  ) -> _Checks<Stored, Value> {
    _Checks(of: number, in: record, unwrap: value)
  }

  /// Begins the checks of a `Patch`.
  @inlinable @inline(__always)
  public func checks<Stored, Value>(
    _ number: Int, _: KeyPath<Root, Stored>, value: @escaping (Stored) -> Patch<Value>
  ) -> _Checks<Stored, Value> {
    _Checks(of: number, in: record) { value($0).value }
  }
}

extension _Checks where Value == String {
  /// Bounds the number of Unicode scalars.
  @inlinable @discardableResult public func length(_ bounds: some _Bounds<Int>) -> Self {
    adding(.length(bounds._ends.interval)) {
      // A scalar has one to four bytes, so most strings need no counting.
      (bounds.contains($0.utf8.count) && bounds.contains(($0.utf8.count + 3) / 4))
        || bounds.contains($0.unicodeScalars.count)
    } explain: {
      .found("\(Self.quoted($0)) of length \($0.unicodeScalars.count)")
    }
  }

  /// Asks for a match of a regular expression.
  @discardableResult public func pattern(_ source: String) -> Self {
    let pattern = Pattern(source)
    return adding(.pattern(source)) {
      pattern.search($0) == .found
    } explain: {
      switch pattern.search($0) {
      case .invalid: .misuse(Constraint.pattern(source).mistake ?? "")
      case .gaveUp: .found("\(Self.quoted($0)), on which the pattern backtracks too much")
      case .found, .notFound: .found(Self.quoted($0))
      }
    }
  }

  /// Static, since a check that held `self` would keep its own description alive.
  @usableFromInline static func quoted(_ text: String) -> String { JSONValue(text).phrase }
}

extension _Checks where Value: Numeric & Comparable {
  /// Bounds a number.
  @inlinable @discardableResult public func range(_ bounds: some _Bounds<Value>) -> Self {
    adding(.range(bounds._ends.interval)) {
      bounds.contains($0)
    } explain: {
      .found("\($0)")
    }
  }
}

// Swift makes a `Decimal` literal from a `Double`, so that `19.99` would be a little less than 19.99.
extension _Checks where Value == Decimal {
  /// Bounds a number by the digits that the bounds are written with.
  @discardableResult public func range(_ bounds: some _Bounds<Double>) -> Self {
    range(between: bounds._ends.compactMap { $0.isFinite ? Decimal(string: $0.description) : nil })
  }

  /// Bounds a number by whole ones.
  @discardableResult public func range(_ bounds: some _Bounds<Int>) -> Self {
    range(between: bounds._ends.compactMap { Decimal($0) })
  }

  private func range(between ends: _Ends<Decimal>) -> Self {
    adding(.range(ends.interval), passes: ends.contains) { .found("\($0)") }
  }
}

extension _Checks where Value: _Counted {
  /// Bounds the number of elements.
  @inlinable @discardableResult public func count(_ bounds: some _Bounds<Int>) -> Self {
    adding(.count(bounds._ends.interval)) {
      bounds.contains($0.count)
    } explain: {
      .found("\($0.count) element\($0.count == 1 ? "" : "s")")
    }
  }
}

/// These make the compiler say what is wrong with a rule that does not suit the type.
extension _Checks {
  /// `.length` on a type that is no string.
  @available(
    *, unavailable,
    message: "it is for a String; for a collection, use .count, and for a number, .range"
  )
  @discardableResult public func length(_: some _Bounds<Int>) -> Self { self }

  /// `.pattern` on a type that is no string.
  @available(*, unavailable, message: "it is for a String")
  @discardableResult public func pattern(_: String) -> Self { self }

  /// `.range` on a type that is no number, or with bounds of another type.
  @available(
    *, unavailable,
    message:
      "it is for a number, with bounds of the same type; for a String, use .length, and for a collection, .count"
  )
  @discardableResult public func range(_: some _Bounds) -> Self { self }

  /// `.count` on a type that is no collection.
  @available(
    *, unavailable, message: "it is for an array, a set or a dictionary; for a String, use .length"
  )
  @discardableResult public func count(_: some _Bounds<Int>) -> Self { self }
}

/// A collection that `.count` applies to. For generated code.
public protocol _Counted: Collection {}

extension Array: _Counted {}
extension Set: _Counted {}
extension Dictionary: _Counted {}
