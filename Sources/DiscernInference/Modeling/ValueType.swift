/// The Swift type of a property, a payload or a whole sample.
indirect enum ValueType: Hashable {
  case bool, int, uint64, double, decimal, string, date, url, json
  case optional(ValueType)
  case array(ValueType)
  case dictionary(ValueType)
  /// An index into `Model.declarations`.
  case declared(Int)

  /// The type of the scalars of one kind that have these traits.
  init(scalar kind: Traits, traits: Traits) {
    if kind == .bool {
      self = .bool
    } else if kind == .string {
      self = !traits.contains(.inexactDate) ? .date : !traits.contains(.inexactURL) ? .url : .string
    } else if traits.isDisjoint(with: [.floatSpelling, .notInt]) {
      self = .int
    } else if traits.isDisjoint(with: [.floatSpelling, .notUInt64]) {
      self = .uint64
    } else if !traits.contains(.inexactDouble) {
      self = .double
    } else {
      self = traits.contains(.notDecimal) ? .json : .decimal
    }
  }

  /// The Swift name of a type for booleans, numbers or strings.
  var scalarName: String? {
    switch self {
    case .bool: "Bool"
    case .int: "Int"
    case .uint64: "UInt64"
    case .double: "Double"
    case .decimal: "Decimal"
    case .string: "String"
    case .date: "Date"
    case .url: "URL"
    case .json, .optional, .array, .dictionary, .declared: nil
    }
  }

  var isOptional: Bool { self != unwrapped }

  /// The type without its optionality.
  var unwrapped: ValueType {
    if case .optional(let wrapped) = self { wrapped } else { self }
  }

  /// What is left inside all optionals and collections.
  var core: ValueType {
    switch self {
    case .optional(let inner), .array(let inner), .dictionary(let inner): inner.core
    default: self
    }
  }

  /// The declaration that this type is.
  var declaration: Int? {
    if case .declared(let index) = self { index } else { nil }
  }

  func replacingCore(with new: ValueType) -> ValueType {
    switch self {
    case .optional(let inner): .optional(inner.replacingCore(with: new))
    case .array(let inner): .array(inner.replacingCore(with: new))
    case .dictionary(let inner): .dictionary(inner.replacingCore(with: new))
    default: new
    }
  }

  func redirected(to targets: [Int]) -> ValueType {
    core.declaration.map { replacingCore(with: .declared(targets[$0])) } ?? self
  }
}
