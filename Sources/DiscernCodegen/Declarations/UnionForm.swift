/// How a union's case is chosen, and where its payload is: the forms of `@Union`.
package enum UnionForm: Hashable {
  case inline(tag: String)
  case content(tag: String, key: String)
  case namedByTag(tag: String)
  case keyed
  case scalar
  /// Objects of different shapes.
  case shape
  /// Values of different JSON kinds.
  case kind

  package var tagKey: String? {
    switch self {
    case .inline(let tag), .content(let tag, _), .namedByTag(let tag): tag
    case .keyed, .scalar, .shape, .kind: nil
    }
  }

  /// The key whose value is the payload of a case, or nil if the payload is the value itself.
  package func contentKey(for tag: Tag) -> String? {
    switch self {
    case .content(_, let key): key
    case .namedByTag, .keyed: tag.text
    case .inline, .scalar, .shape, .kind: nil
    }
  }
}

/// A value that selects a case of a union.
package enum Tag: Hashable {
  case string(String)
  case integer(Int)
  case bool(Bool)
  case null
  case absent

  /// The keys whose boolean tells success from failure.
  package static let outcomeKeys: Set<String> = ["ok", "success"]

  /// Whether this is a value, and not the lack of one.
  package var isValue: Bool { self != .null && self != .absent }

  /// The text of a string tag.
  package var text: String? {
    if case .string(let text) = self { text } else { nil }
  }
}
