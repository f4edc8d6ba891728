/// One difference between the shapes of old and new samples.
package struct Change: Encodable, Equatable, Sendable {
  package enum Kind: String, Encodable, Sendable {
    case tagAdded, tagRemoved, fieldAdded, fieldRemoved, becameOptional, becameNull, typeChanged
  }

  package let path: String
  package let kind: Kind
  /// The type or the tag before and after, where the kind of change has one.
  package var old: String?
  package var new: String?
  /// Whether models made from the old samples would fail on the new.
  package var breaking: Bool = false

  /// The change in words, without its path.
  package var summary: String {
    switch kind {
    case .tagAdded: "new tag \(new ?? "")"
    case .tagRemoved: "tag \(old ?? "") is gone"
    case .fieldAdded: "new field (\(new ?? ""))"
    case .fieldRemoved: "field is gone"
    case .becameOptional: "field is sometimes missing"
    case .becameNull: "became null"
    case .typeChanged: "changed from \(old ?? "") to \(new ?? "")"
    }
  }
}
