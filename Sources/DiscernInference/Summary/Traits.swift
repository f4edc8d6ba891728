import DiscernJSON

/// What is known of a set of values. Each trait says that at least one value had it, so the traits
/// of two sets together are their union.
struct Traits: OptionSet, Hashable {
  let rawValue: UInt32

  static let null: Traits = Traits(rawValue: 1 << 0)
  static let bool: Traits = Traits(rawValue: 1 << 1)
  static let number: Traits = Traits(rawValue: 1 << 2)
  static let string: Traits = Traits(rawValue: 1 << 3)
  static let array: Traits = Traits(rawValue: 1 << 4)
  static let object: Traits = Traits(rawValue: 1 << 5)

  /// A number spelled with a fraction or an exponent, such as `1.0`.
  static let floatSpelling: Traits = Traits(rawValue: 1 << 6)
  /// A number that does not decode as `Int`.
  static let notInt: Traits = Traits(rawValue: 1 << 7)
  /// A number that does not decode as `UInt64`.
  static let notUInt64: Traits = Traits(rawValue: 1 << 8)
  /// A number that `Double` would write back as another.
  static let inexactDouble: Traits = Traits(rawValue: 1 << 9)
  /// A number that `Decimal` cannot hold.
  static let notDecimal: Traits = Traits(rawValue: 1 << 10)
  /// A number beyond the range of `Double`.
  static let notDouble: Traits = Traits(rawValue: 1 << 11)

  /// A string that does not decode as a date.
  static let notDate: Traits = Traits(rawValue: 1 << 12)
  /// A string that `Date` would not write back as the same instant.
  static let inexactDate: Traits = Traits(rawValue: 1 << 13)
  /// A string that is no web address, or that `URL` would write back as another.
  static let inexactURL: Traits = Traits(rawValue: 1 << 14)
  /// The empty string, which does not decode as `URL`.
  static let emptyString: Traits = Traits(rawValue: 1 << 15)

  /// A string that is no calendar day.
  static let notDay: Traits = Traits(rawValue: 1 << 16)
  /// A number beyond 32 bits, which is all that `Int` has on watchOS.
  static let notInt32: Traits = Traits(rawValue: 1 << 17)
  /// A string that holds no JSON object or array.
  static let notEmbedded: Traits = Traits(rawValue: 1 << 18)
  /// A string whose JSON an encoder would spell another way.
  static let inexactEmbedded: Traits = Traits(rawValue: 1 << 19)
  /// A string that is no word, or one word too many for an enum.
  static let notWord: Traits = Traits(rawValue: 1 << 20)
  /// An array that is not one of several rows of a length.
  static let notRow: Traits = Traits(rawValue: 1 << 21)

  /// The kinds of JSON value other than null.
  static let everyKind: [Traits] = [.bool, .number, .string, .array, .object]

  /// The kinds among these traits, null aside.
  var kinds: Traits { intersection([.bool, .number, .string, .array, .object]) }

  /// Whether all values other than null are of one kind.
  var isOneKind: Bool { kinds.rawValue.nonzeroBitCount == 1 }
}

extension Traits {
  /// Adds the traits of a scalar, or the kind of a container.
  mutating func insert(value node: JSONNode) throws {
    switch node.kind {
    case .null: insert(.null)
    case .bool: insert(.bool)
    case .number: insert(number: node.bytes, isInteger: node.isInteger)
    case .string:
      if node.bytes.isEmpty { insert(.emptyString) }
      // An escape may stand for half a character, which no model can decode.
      if !isPlainText || node.hasEscapes { try node.withText { insert(string: $0) } }
    case .array: insert(.array)
    case .object: insert(.object)
    }
  }
}
