/// A property wrapper that `print` shows as the value that it holds.
public protocol _PrintedAsValue: CustomStringConvertible, CustomDebugStringConvertible {
  /// What is shown.
  var _printedValue: Any { get }
}

extension _PrintedAsValue {
  /// The description of the wrapped value.
  public var description: String { String(describing: _printedValue) }

  /// The wrapped value, as a model shows it for a property.
  public var debugDescription: String { String(reflecting: _printedValue) }
}

extension _ModeWrapper {
  /// The value.
  public var _printedValue: Any { wrappedValue }
}

extension Ignored: _PrintedAsValue {
  /// The value.
  public var _printedValue: Any { wrappedValue }
}

extension Polymorph: _PrintedAsValue {
  /// The value, or nil if a single one was never set.
  public var _printedValue: Any {
    guard let value: Value = stored ?? Polymorph.emptyValue else { return Value?.none as Any }
    return value
  }
}
