import DiscernJSON

/// The Swift type of a property, a payload or a whole sample.
package indirect enum ValueType: Hashable, Sendable {
  case bool, int, uint64, double, decimal, string, date, url, json
  case int64, calendarDay
  /// A number that may also come in a string.
  case numberOrString(ValueType)
  /// A date in whole seconds since 1970.
  case unixTime
  case uuid
  /// A type of the program's own.
  case custom(String)
  /// A file in a multipart body.
  case file
  case patch(ValueType)
  case optional(ValueType)
  case array(ValueType)
  case dictionary(ValueType)
  /// An index into `Model.declarations`.
  case declared(Int)

  /// The type of a name such as `Money` or `Foundation.URL`. Nil for any other text.
  package init?(named text: String) {
    let parts: [String] = text.components(separatedBy: ".")
    let unusable: Set<String> = ReservedNames.keywords.union([
      "Any", "Protocol", "Self", "Type", "any", "borrowing", "consuming", "each", "some",
    ])
    guard parts.allSatisfy({ $0.canNameMember && !unusable.contains($0) }) else { return nil }
    let known: [String: ValueType] = [
      "UUID": .uuid, "Foundation.UUID": .uuid, "String": .string, "Int": .int, "Int64": .int64,
      "Bool": .bool, "Double": .double, "Decimal": .decimal,
    ]
    self = known[text] ?? .custom(text)
  }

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
    case .date, .unixTime: "Date"
    case .uuid: "UUID"
    case .custom(let name): name
    case .numberOrString(let number): number.scalarName
    case .calendarDay: "CalendarDay"
    case .url: "URL"
    case .json, .optional, .patch, .array, .dictionary, .declared: nil
    }
  }

  /// The property wrapper that codes the type as the wire has it.
  package var wrapperName: String? {
    switch core {
    case .date: "ISO8601"
    case .unixTime: "WholeUnixTime"
    case .uuid: "LowercaseUUID"
    case .numberOrString: "NumberOrString"
    default: nil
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
