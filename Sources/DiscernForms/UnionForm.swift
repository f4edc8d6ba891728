/// Where the tag and the payload of a union stand on the wire. For generated code.
@frozen public enum _UnionForm: Hashable {
  /// `{"type":"a","x":1}`: the tag is at a path, and the payload shares its object.
  case tagged([_PathStep])
  /// `{"type":"a","data":{"x":1}}`: the tag and the payload are each at a path.
  case adjacent(tag: [_PathStep], content: [_PathStep])
  /// `{"type":"a","a":{"x":1}}`: the tag is at a path, and is the key of the payload.
  case namedByTag([_PathStep])
  /// `{"a":{"x":1}}`: the tag is the key of the payload.
  case keyed
  /// The same as `keyed`, but a case with no payload is only its tag, as in `"a"`.
  case keyedOrScalar
  /// `["a",1]`: the tag is the first element of an array, and the payload's values follow it.
  case row
  /// `"a"`: the value is the tag.
  case scalar
  /// `{"x":1}`: there is no tag.
  case untagged

  /// Empty unless the tag is inside the object.
  package var tagPath: [_PathStep] {
    switch self {
    case .tagged(let path), .adjacent(let path, _), .namedByTag(let path): path
    case .keyed, .keyedOrScalar, .row, .scalar, .untagged: []
    }
  }

  /// Where the payload stands when `tag` selects it. Empty if it is the union's own value.
  package func contentPath(for tag: _UnionTag) -> [_PathStep] {
    switch self {
    case .adjacent(_, let path): path
    case .namedByTag, .keyed, .keyedOrScalar: [.key(tag.key)]
    case .tagged, .row, .scalar, .untagged: []
    }
  }

  package var sharesObjectWithPayloads: Bool {
    switch self {
    case .tagged, .untagged: true
    case .adjacent, .namedByTag, .keyed, .keyedOrScalar, .row, .scalar: false
    }
  }

  /// Whether a tag is the key of its payload, and stands nowhere else.
  package var isKeyed: Bool {
    switch self {
    case .keyed, .keyedOrScalar: true
    case .tagged, .adjacent, .namedByTag, .row, .scalar, .untagged: false
    }
  }
}

/// A value that selects a case of a union. For generated code.
@frozen public enum _UnionTag: Hashable {
  /// A string.
  case string(String)
  /// A whole number.
  case integer(Int)
  /// A boolean.
  case bool(Bool)
  /// Null.
  case null
  /// The object has no key for the tag.
  case absent

  /// The text of a string tag.
  package var text: String? { if case .string(let text) = self { text } else { nil } }

  /// The tag as the key of a payload.
  package var key: String {
    switch self {
    case .string(let text): text
    case .integer(let integer): String(integer)
    case .bool(let bool): String(bool)
    case .null: "null"
    case .absent: ""
    }
  }
}
