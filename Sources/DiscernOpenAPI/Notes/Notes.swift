import DiscernCodegen

/// What the generator has left out or simplified.
final class Notes {
  private struct Note: Hashable {
    /// What notes of one line have in common.
    let kind: String
    /// What is said about this place alone.
    let message: String
    let node: Node
    var isUnread: Bool = false
  }

  /// The summary stays within this many lines by putting the rarest unread keys on one.
  private static let mostLines: Int = 19
  private static let placesPerLine: Int = 3

  private var notes: [Note] = []
  private var seen: Set<Note> = []

  /// - Parameter detail: A longer form of `kind`, which may quote the spec.
  func add(_ kind: String, at node: Node, detail: String? = nil) {
    let note = Note(kind: kind, message: detail ?? kind, node: node)
    if seen.insert(note).inserted { notes.append(note) }
  }

  /// Tells that an operation's function could not have its usual name.
  func add(clashOf usual: String, settledAs function: MemberName, at node: Node) {
    let advice: String = "choose one with x-swift-name"
    add(
      "the function's usual name is not unique; \(advice)", at: node,
      detail: "the name \(usual) is not unique, so this is \(function.text); \(advice)")
  }

  func add(unread node: Node) {
    let isElement: Bool = node.parent?.json.kind == .array
    let key: String = (isElement ? node.parent?.key : nil) ?? node.key
    let kind = "skipped \(isElement ? "an entry of " : "")\(key.quotedForMessage(limit: 40))"
    notes.append(Note(kind: kind, message: kind, node: node, isUnread: true))
  }

  /// One remark for each place.
  var all: [Remark] { notes.map { Remark($0.message, at: $0.node) } }

  /// One remark for each kind, with a count and the first places.
  var summary: [Remark] {
    var groups: [[Note]] = notes.grouped(by: \.kind).map(\.elements)
    var rare: [[Note]] = []
    if groups.count > Self.mostLines {
      let unread: [[Note]] = groups.filter { $0[0].isUnread }.sorted { $0.count > $1.count }
      rare = unread.suffix(groups.count - Self.mostLines + 1)
      let kinds = Set(rare.map { $0[0].kind })
      groups.removeAll { kinds.contains($0[0].kind) }
    }
    let lines: [Remark] = groups.map { group in
      group.count == 1
        ? Remark(group[0].message, at: group[0].node) : Self.line(group[0].kind, for: group)
    }
    guard !rare.isEmpty else { return lines }
    let keys: [String] = rare.prefix(20).map { $0[0].node.key.quotedForMessage(limit: 40) }
    let kind: String = "skipped " + keys.joined(separator: ", ")
    return lines + [
      Self.line(kind + (rare.count > 20 ? " and others" : ""), for: rare.flatMap { $0 })
    ]
  }

  private static func line(_ kind: String, for notes: [Note]) -> Remark {
    let places: [String] = notes.prefix(placesPerLine).map {
      $0.node.place.shortenedForMessage(limit: 200)
    }
    let more: String = notes.count > placesPerLine ? ", …" : ""
    return Remark("\(kind) (\(notes.count) places: \(places.joined(separator: ", "))\(more))")
  }
}
