/// Any of the standard library's ranges, as a rule of `@Check` takes it.
public protocol _Bounds<Bound>: RangeExpression {
  /// The range as it is written in Swift.
  var _spelling: String { get }
}

extension ClosedRange: _Bounds {
  /// Such as `1...5`.
  public var _spelling: String { "\(lowerBound)...\(upperBound)" }
}

extension Range: _Bounds {
  /// Such as `1..<5`.
  public var _spelling: String { "\(lowerBound)..<\(upperBound)" }
}

extension PartialRangeFrom: _Bounds {
  /// Such as `1...`.
  public var _spelling: String { "\(lowerBound)..." }
}

extension PartialRangeThrough: _Bounds {
  /// Such as `...5`.
  public var _spelling: String { "...\(upperBound)" }
}

extension PartialRangeUpTo: _Bounds {
  /// Such as `..<5`.
  public var _spelling: String { "..<\(upperBound)" }
}
