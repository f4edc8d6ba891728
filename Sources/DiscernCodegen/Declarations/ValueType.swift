/// The Swift type of a property, a payload or a whole sample.
package indirect enum ValueType: Hashable {
  case bool, int, uint64, double, decimal, string, date, url, json
  case int64
  /// A `Date` that is written as a day.
  case day
  /// A file in a multipart body.
  case file
  case patch(ValueType)
  case optional(ValueType)
  case array(ValueType)
  case dictionary(ValueType)
  /// An index into `Model.declarations`.
  case declared(Int)

  /// The Swift name of a type for booleans, numbers or strings.
  package var scalarName: String? {
    switch self {
    case .bool: "Bool"
    case .int: "Int"
    case .uint64: "UInt64"
    case .double: "Double"
    case .decimal: "Decimal"
    case .string: "String"
    case .int64: "Int64"
    case .file: "MultipartFile"
    case .date, .day: "Date"
    case .url: "URL"
    case .json, .optional, .patch, .array, .dictionary, .declared: nil
    }
  }

  package var isOptional: Bool { if case .optional = self { true } else { false } }

  /// The type without its optionality.
  package var unwrapped: ValueType {
    switch self {
    case .optional(let wrapped), .patch(let wrapped): wrapped
    default: self
    }
  }

  /// What is left inside all optionals and collections.
  package var core: ValueType {
    switch self {
    case .optional(let inner), .patch(let inner), .array(let inner), .dictionary(let inner):
      inner.core
    default: self
    }
  }

  /// The declaration that this type is.
  package var declaration: Int? {
    if case .declared(let index) = self { index } else { nil }
  }

  package func replacingCore(with new: ValueType) -> ValueType {
    switch self {
    case .optional(let inner): .optional(inner.replacingCore(with: new))
    case .patch(let inner): .patch(inner.replacingCore(with: new))
    case .array(let inner): .array(inner.replacingCore(with: new))
    case .dictionary(let inner): .dictionary(inner.replacingCore(with: new))
    default: new
    }
  }

  package func redirected(to targets: [Int]) -> ValueType {
    core.declaration.map { replacingCore(with: .declared(targets[$0])) } ?? self
  }
}
