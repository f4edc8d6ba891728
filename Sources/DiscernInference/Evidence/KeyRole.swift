import DiscernJSON

/// How likely a key is to be a tag, going by its name alone. The likelier, the less evidence it needs.
enum KeyRole: Comparable {
  /// Names a thing, and not its kind: `id`, `login`, `title`.
  case never
  /// `name`, which selects a payload in tool calls and is a plain name nearly everywhere else.
  case unlikely
  case ordinary
  /// Names an object that may have a tag inside: `meta`, `header`.
  case holder
  /// A boolean that tells success from failure.
  case outcome
  /// Often a tag: `event`, `op`, `action`.
  case likely
  /// Ends in "type" or "kind": `cell_type`.
  case qualified
  /// `type`, `kind`, `__typename`.
  case certain
  /// Named by the user.
  case forced

  private static let certainNames: Set<String> = ["type", "kind", "typename", "discriminator"]
  private static let likelyNames: Set<String> = [
    "action", "channel", "class", "cmd", "command", "event", "eventname", "method", "object",
    "op", "opcode", "operation", "role", "t", "tag", "topic", "ty", "typ", "variant", "verb",
  ]
  private static let holderNames: Set<String> = [
    "attributes", "envelope", "head", "header", "headers", "meta", "metadata", "sys",
  ]
  private static let identityEndings: Set<String> = [
    "id", "ids", "uid", "uuid", "guid", "login", "username", "handle", "title", "text", "email",
    "slug", "sha", "hash", "url", "uri", "href", "path", "description", "message", "label", "lang",
    "language", "locale", "currency", "country", "city", "color", "zone", "timezone", "token",
    "password", "secret", "author", "user", "owner", "value", "ref", "family", "font", "image",
    "version", "page", "parent", "namespace", "system", "unit", "region", "host", "file",
  ]

  init(name: String) {
    let words: [String] = Words(name).parts
    let whole: String = words.joined()
    let last: String = words.last ?? ""
    if Self.certainNames.contains(whole) {
      self = .certain
    } else if Self.likelyNames.contains(whole) {
      self = .likely
    } else if last.hasSuffix("type") || last == "kind" {
      self = whole.hasPrefix("mime") ? .ordinary : .qualified
    } else if Tag.outcomeKeys.contains(whole) {
      self = .outcome
    } else if Self.holderNames.contains(whole) {
      self = .holder
    } else if whole == "name" {
      self = .unlikely
    } else {
      self = last == "name" || Self.identityEndings.contains(last) ? .never : .ordinary
    }
  }

  var isTagName: Bool { self >= .holder }

  /// Whether `value` has the form of a tag under such a key.
  func admits(_ value: JSONNode) throws -> Bool {
    switch value.kind {
    case _ where self == .holder: false
    case .string where self >= .qualified:
      value.bytes.count <= Tag.maxLength
    case .string:
      try self != .never && value.bytes.count <= 64 && value.withText(KeyPattern.isToken)
    case .number:
      self >= .likely && value.bytes.count <= 6 && (value.isInteger || value.wholeNumber != nil)
        && !value.bytes.starts(with: "-0".utf8)
    case .bool: self == .outcome || self == .forced
    case .null: isTagName
    case .array, .object: false
    }
  }
}
