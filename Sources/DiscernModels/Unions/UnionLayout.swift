import DiscernJSON

/// How a union stands on the wire, and which tags select its cases. For generated code.
///
/// It is filled once for each thread, and only read after that.
public final class _UnionLayout {
  /// Where the tag and the payload are.
  public enum Form {
    /// The tag is at a path, and the payload shares its object.
    case tagged([String])
    /// The tag and the payload are each at a path.
    case adjacent(tag: [String], content: [String])
    /// The tag is at a path, and is the key of the payload.
    case namedByTag([String])
    /// The tag is the key of the payload.
    case keyed
    /// The value is the tag.
    case scalar
    /// There is no tag.
    case untagged
  }

  /// A value that selects a case.
  public enum Tag: Hashable {
    /// A string.
    case string(String)
    /// A whole number.
    case integer(Int)
    /// A boolean.
    case bool(Bool)
    /// Null.
    case null
    /// No key at all.
    case absent
  }

  struct Case {
    let number: Int
    let name: String
    /// The first is the one that is written.
    let tags: [Tag]
    let isWireName: Bool
    let hasOptionalPayload: Bool
  }

  /// The case number of `@Otherwise`.
  static var otherwiseNumber: Int { -1 }

  let form: Form
  /// Empty unless the tag is a member of the object.
  let tagPath: [String]
  /// The tag's key, in the commonest form: one key, with the payload beside it.
  let plainTagKey: String?
  @exclusivity(unchecked) private(set) var cases: [Case] = []
  @exclusivity(unchecked) private(set) var hasOtherwise: Bool = false
  let stringTags: StringTable = StringTable()
  /// By case number, with gaps for the cases that `#if` leaves out.
  @exclusivity(unchecked) private var writtenTags: [Tag?] = []
  private var otherTags: [Tag: Int] = [:]

  /// This thread's layout of the union `type`. It lives as long as the thread, and is not retained.
  @inline(__always) static func cached(
    for type: Any.Type, make: () -> _UnionLayout
  ) -> Unmanaged<_UnionLayout> {
    let object: Unmanaged<AnyObject> =
      ThreadState.knownDescription(of: type) ?? ThreadState.keep(make(), for: type)
    // A union is only ever described by its layout.
    return Unmanaged<_UnionLayout>.fromOpaque(object.toOpaque())
  }

  /// Starts a layout with no cases.
  public init(_ form: Form) {
    self.form = form
    if case .tagged(let path) = form, path.count == 1 {
      plainTagKey = path.first
    } else {
      plainTagKey = nil
    }
    switch form {
    case .tagged(let path), .adjacent(let path, _), .namedByTag(let path): tagPath = path
    case .keyed, .scalar, .untagged: tagPath = []
    }
  }

  /// Adds a case. `isWireName` and `payload` matter only to a keyed union.
  public func add(
    _ number: Int, _ name: String, tags: [Tag] = [], isWireName: Bool = true,
    payload: Any.Type? = nil
  ) {
    cases.append(
      Case(
        number: number, name: name, tags: tags, isWireName: isWireName,
        hasOptionalPayload: payload is any OptionalType.Type))
    while writtenTags.count <= number { writtenTags.append(nil) }
    writtenTags[number] = tags.first
    for tag in tags {
      if case .string(let text) = tag {
        stringTags.insert(text, number: number)
      } else {
        otherTags[tag] = number
      }
    }
  }

  /// The type of a case's one value, which generated code cannot name.
  public static func payload<Payload, Union>(of _: (Payload) -> Union) -> Any.Type { Payload.self }

  /// Adds the case for unknown tags.
  public func addOtherwise() { hasOtherwise = true }

  func writtenTag(of caseNumber: Int) -> Tag {
    (writtenTags.indices.contains(caseNumber) ? writtenTags[caseNumber] : nil) ?? .absent
  }

  func caseNumber(for tag: Tag) -> Int? {
    if case .string(let text) = tag { stringTags[text] } else { otherTags[tag] }
  }

  /// The tag that a value is, with its case. An array is its first known entry.
  func match(_ value: JSONValue) -> (tag: Tag, number: Int)? {
    for entry in value.array ?? [value] {
      if let tag = Tag(entry), let number: Int = caseNumber(for: tag) { return (tag, number) }
    }
    return nil
  }

  /// The tags as a message lists them.
  var knownTags: String {
    let all: [String] = cases.flatMap(\.tags).map(\.phrase)
    let rest: String = all.count > 50 ? " and \(all.count - 50) more" : ""
    return all.isEmpty ? "none" : all.prefix(50).joined(separator: ", ") + rest
  }
}

extension _UnionLayout.Tag {
  init?(_ value: JSONValue) {
    if let text: String = value.string {
      self = .string(text)
    } else if let integer: Int = value.int {
      self = .integer(integer)
    } else if let bool: Bool = value.bool {
      self = .bool(bool)
    } else if value.isNull {
      self = .null
    } else {
      return nil
    }
  }

  /// The tag on the wire, or nil if it is absent.
  var value: JSONValue? {
    switch self {
    case .string(let text): JSONValue(text)
    case .integer(let integer): JSONValue(integer)
    case .bool(let bool): JSONValue(bool)
    case .null: .some(.null)
    case .absent: nil
    }
  }

  var phrase: String { value?.phrase ?? "(absent)" }

  /// The tag as the key of a payload.
  var key: String { if case .string(let text) = self { text } else { value?.phrase ?? "" } }
}
