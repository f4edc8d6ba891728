/// Reads `x-swift-name` and `x-swift-type`. Their text goes into the source, so anything but a name is an error.
extension Node {
  static let nameKey: String = "x-swift-name"
  static let typeKey: String = "x-swift-type"

  /// Whether `x-swift-name` starts with a capital, as the name of a type does.
  var namesType: Bool { json[Self.nameKey]?.string?.utf8.first?.isUppercase == true }

  /// The name that the spec gives to a property, a parameter or an operation.
  func memberName() throws(Remark) -> String? {
    guard let node: Node = take(Self.nameKey) else { return nil }
    guard let name: String = node.json.string, name.canNameMember else {
      throw Remark("\(node.json.phrase) is no Swift name of letters, digits and '_'", at: node)
    }
    return name
  }

  /// The name that the spec gives to a schema's type.
  func typeName() throws(Remark) -> String? {
    guard let name: String = try memberName() else { return nil }
    guard namesType else { throw refusalOfName("must start with a capital to name a type") }
    return name
  }

  /// The program's own type for a schema.
  func customType() throws(Remark) -> ValueType? {
    guard let node: Node = take(Self.typeKey) else { return nil }
    guard let type = ValueType(named: node.json.string ?? "") else {
      throw Remark("\(node.json.phrase) is not the name of a type", at: node)
    }
    return type
  }

  func refusalOfName(_ cause: String = "is taken") -> Remark {
    let node: Node = peek(Self.nameKey) ?? self
    return Remark("\(node.json.phrase) \(cause)", at: node)
  }
}
