import DiscernJSON

extension Tag {
  /// The longest string that can be a tag, in bytes.
  static let maxLength: Int = 200

  /// The tag that `node` would be under a key with that role, if it could be one.
  init?(_ node: JSONNode, role: KeyRole) throws {
    guard try role.admits(node) else { return nil }
    switch node.kind {
    case .string:
      self = .string(try node.string())
    case .number:
      guard let value: Int = node.wholeNumber else { return nil }
      self = .integer(value)
    case .bool: self = .bool(node.isTrue)
    case .null: self = .null
    case .array, .object: return nil
    }
  }

  /// The tag as it stands in JSON, fit for a message.
  var spelling: String {
    switch self {
    case .string(let text): text.quotedForMessage(limit: Tag.maxLength)
    case .integer, .bool: swiftLiteral
    case .null: "null"
    case .absent: "absent"
    }
  }

  func matches(_ node: JSONNode) throws -> Bool {
    switch self {
    case .string(let text): try node.kind == .string && node.spells(text)
    case .integer(let value): node.kind == .number && node.wholeNumber == value
    case .bool(let value): node.kind == .bool && node.isTrue == value
    case .null: node.kind == .null
    case .absent: false
    }
  }
}
