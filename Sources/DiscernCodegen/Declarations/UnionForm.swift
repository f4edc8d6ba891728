@_exported import DiscernForms

package typealias UnionForm = _UnionForm
package typealias Tag = _UnionTag

/// The generators put a tag and a payload under one key each.
extension UnionForm {
  package var tagKey: String? { tagPath.first?.key }

  /// The key whose value is the payload of a case, or nil if the payload is the value itself.
  package func contentKey(for tag: Tag) -> String? {
    if case .adjacent(_, let content) = self { return content.first?.key }
    return tag.text == nil ? nil : contentPath(for: tag).first?.key
  }
}

extension Tag {
  /// The keys whose boolean tells success from failure.
  package static let outcomeKeys: Set<String> = ["ok", "success"]

  /// Whether this is a value, and not the lack of one.
  package var isValue: Bool { self != .null && self != .absent }
}
