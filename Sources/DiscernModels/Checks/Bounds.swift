/// Any of the standard library's ranges, as a rule of `@Check` takes it.
public protocol _Bounds<Bound>: RangeExpression {
  /// The ends of the range.
  var _ends: _Ends<Bound> { get }
}

/// The ends of a range. One that is nil is open.
public struct _Ends<Bound: Comparable> {
  fileprivate var lower: Bound?
  fileprivate var upper: Bound?
  fileprivate var includesUpper: Bool = true

  @usableFromInline var interval: Interval {
    Interval(from: lower.map { "\($0)" }, to: upper.map { "\($0)" }, includesUpper: includesUpper)
  }

  func contains(_ value: Bound) -> Bool {
    lower.map { value >= $0 } != false
      && upper.map { includesUpper ? value <= $0 : value < $0 } != false
  }

  func compactMap<Other>(_ convert: (Bound) -> Other?) -> _Ends<Other> {
    _Ends<Other>(
      lower: lower.flatMap(convert), upper: upper.flatMap(convert), includesUpper: includesUpper)
  }
}

extension ClosedRange: _Bounds {
  /// Its ends.
  public var _ends: _Ends<Bound> { _Ends(lower: lowerBound, upper: upperBound) }
}

extension Range: _Bounds {
  /// Its ends.
  public var _ends: _Ends<Bound> {
    _Ends(lower: lowerBound, upper: upperBound, includesUpper: false)
  }
}

extension PartialRangeFrom: _Bounds {
  /// Its ends.
  public var _ends: _Ends<Bound> { _Ends(lower: lowerBound) }
}

extension PartialRangeThrough: _Bounds {
  /// Its ends.
  public var _ends: _Ends<Bound> { _Ends(upper: upperBound) }
}

extension PartialRangeUpTo: _Bounds {
  /// Its ends.
  public var _ends: _Ends<Bound> { _Ends(upper: upperBound, includesUpper: false) }
}
