/// The values besides null that an enum allows, each once.
struct ValueList {
  let constants: [Schema.Constant]
  let kinds: Set<Schema.Kind>
  private let positions: [JSONValue: Int]

  /// - Parameter kinds: What `type` allows, to which the values are fitted.
  init(_ listed: [Schema.Constant], fittedTo kinds: Set<Schema.Kind>?) {
    constants = listed.compactMap { Self.fitted($0, to: kinds) }.filter { !$0.value.isNull }
      .uniqued(by: \.value)
    self.kinds = Set(constants.compactMap(\.value.schemaKind))
    positions = Dictionary(uniqueKeysWithValues: zip(constants.map(\.value), 0...))
  }

  /// The values that both lists have. Lists that contradict each other mean the later one.
  func narrowed(by later: ValueList) -> ValueList {
    let common: [Int] = later.constants.compactMap { positions[$0.value] }
    guard !common.isEmpty else { return later }
    return common.count == constants.count
      ? self : ValueList(common.sorted().map { constants[$0] }, fittedTo: nil)
  }

  /// In YAML, a string easily loses its quotes, and a number gains them.
  private static func fitted(_ constant: Schema.Constant, to kinds: Set<Schema.Kind>?) -> Schema
    .Constant?
  {
    var constant: Schema.Constant = constant
    if kinds == [.string], constant.isWordForNull { constant.value = JSONValue(constant.spelling) }
    guard let kinds, let kind: Schema.Kind = constant.value.schemaKind,
      !kinds.contains(kind), kind != .integer || !kinds.contains(.number)
    else { return constant }
    if kinds == [.integer], let number = Int(constant.spelling) {
      constant.value = JSONValue(number)
      return constant
    }
    guard kinds == [.string], kind != .array, kind != .object else { return nil }
    constant.value = JSONValue(constant.spelling)
    return constant
  }
}
