import DiscernJSON

/// The kinds of JSON values that a type may decode from, when the decoder repairs nothing.
struct AcceptedKinds {
  private(set) var kinds: Set<JSONKind> = []
  /// Whether it takes a string that the decoder's strategy turns into a float.
  private(set) var hasFloat: Bool = false

  /// With no description, those of a case that has no payload.
  init(of description: _Description?) {
    guard let description else {
      kinds = [.null]
      return
    }
    description.walk(Self.typesOfSameValue) { add($0) }
  }

  private static func typesOfSameValue(_ description: _Description) -> [Any.Type] {
    switch description {
    case .optional(let type), .wrapper(_, let type): return [type]
    case .union(let union):
      guard case .untagged = union.form else { return [] }
      return union.cases.compactMap(\.type)
    default: return []
    }
  }

  private mutating func add(_ description: _Description) {
    switch description {
    case .record(let record): kinds.insert(record.rowStart == nil ? .object : .array)
    case .union(let union): add(union)
    case .optional: kinds.insert(.null)
    case .array: kinds.insert(.array)
    case .dictionary(let key, _):
      kinds.formUnion(key == String.self || key == Int.self ? [.object] : [.object, .array])
    case .string: kinds.insert(.string)
    case .bool: kinds.insert(.bool)
    case .exactNumber: kinds.insert(.number)
    case .float:
      kinds.insert(.number)
      hasFloat = true
    case .wrapper, .anyValue, .protocolValues, .opaque: kinds = Set(JSONKind.allCases)
    }
  }

  private mutating func add(_ union: _UnionDescription) {
    switch union.form {
    case .scalar:
      kinds.formUnion(
        JSONKind.allCases.filter { $0 != .object && ($0 != .array || union.hasOtherwise) })
    case .row: kinds.insert(.array)
    case .keyedOrScalar: kinds.formUnion([.object, .string])
    case .untagged where union.hasOtherwise: kinds = Set(JSONKind.allCases)
    case .untagged:
      for element in union.cases where element.type == nil {
        kinds.insert(element.fields == nil ? .null : .object)
      }
    case .tagged, .adjacent, .namedByTag, .keyed: kinds.insert(.object)
    }
  }
}
