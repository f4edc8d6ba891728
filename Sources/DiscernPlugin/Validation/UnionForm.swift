extension _UnionForm {
  init(of macro: Attribute) throws(Diagnostic) {
    guard let tagArgument: Attribute.Argument = macro.argument("tag") else {
      switch macro.argument(nil).flatMap({ Literal($0.value) }) {
      case .member("keyed"): self = .keyed
      case .member("keyedOrScalar"): self = .keyedOrScalar
      case .member("scalar"): self = .scalar
      case .member("untagged"): self = .untagged
      default:
        throw Diagnostic(
          "say where the tag is: @Union(tag: \"type\"), @Union(.keyed), @Union(.scalar) "
            + "or @Union(.untagged)", at: macro.argument(nil)?.start ?? macro.start)
      }
      return
    }
    if case .integer(let index) = Literal(tagArgument.value) {
      guard index == 0, macro.argument("content") == nil else {
        throw Diagnostic(
          "the tag of a row is its first element, and its values follow; write @Union(tag: 0)",
          at: tagArgument.start)
      }
      self = .row
      return
    }
    let tag: [_PathStep] = try Key.path(from: tagArgument)
    guard let contentArgument: Attribute.Argument = macro.argument("content") else {
      self = .tagged(tag)
      return
    }
    if Literal(contentArgument.value) == .member("namedByTag") {
      self = .namedByTag(tag)
      return
    }
    let content: [_PathStep] = try Key.path(from: contentArgument)
    guard !content.starts(with: tag) else {
      throw Diagnostic(
        "the content cannot stand in the place of the tag; give it another key",
        at: contentArgument.start)
    }
    self = .adjacent(tag: tag, content: content)
  }

  /// The path of the tag within the object that holds a case's labels, if it stands there.
  var tagAmongLabels: [_PathStep]? {
    switch self {
    case .tagged(let tag): tag
    case .adjacent(let tag, let content) where tag.starts(with: content):
      Array(tag.dropFirst(content.count))
    default: nil
    }
  }
}

extension _UnionTag {
  init(_ argument: Attribute.Argument) throws(Diagnostic) {
    switch Literal(argument.value) {
    case .string(let value): self = .string(value)
    case .integer(let value): self = .integer(Int(value))
    case .bool(let value): self = .bool(value)
    case .member("null"): self = .null
    case .member("absent"): self = .absent
    default:
      throw Diagnostic(
        "a macro cannot evaluate this; write the tag as a one-line string literal, a 64-bit "
          + "integer literal, true, false, .null or .absent", at: argument.start)
    }
  }

  /// The tag as it is written in `@When`.
  var literal: String {
    switch self {
    case .string(let value): value.quoted
    case .integer(let value): String(value)
    case .bool(let value): String(value)
    case .null: ".null"
    case .absent: ".absent"
    }
  }

  /// Why this tag cannot select a case of a union in `form`, if it cannot.
  func problem(in form: _UnionForm, hasPayload: Bool) -> String? {
    switch (form, self) {
    case (.untagged, _):
      "an untagged union has no tags; remove @When"
    case (.namedByTag(let path), .string(let key)) where hasPayload && path == [.key(key)]:
      "the content of this case would take the tag's own key \(literal); give it another tag"
    case (_, .string):
      nil
    case (.keyed, _), (.keyedOrScalar, _):
      "the tags of a keyed union are its keys; write a string"
    case (.namedByTag, _) where hasPayload:
      "the tag names the key of this case's content; write a string"
    case (.row, .absent):
      "a row starts with its tag, which cannot be absent; give this case another"
    case (.scalar, .absent):
      "a scalar union is its tag, which cannot be absent; make the property optional instead"
    default:
      nil
    }
  }
}
