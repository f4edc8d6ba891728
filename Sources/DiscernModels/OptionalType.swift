/// Tells optionals from other types at run time.
protocol OptionalType {
  var isNil: Bool { get }
}

extension Optional: OptionalType {
  var isNil: Bool { self == nil }
}
