import DiscernJSON

/// Goes from the bytes of a tag straight to its type, for the tags that are one string.
///
/// Its tables never change, so threads may share it.
final class TagShortcut: @unchecked Sendable {
  private let key: KeyTable
  /// Whether the key is one lowercase word, such as `kind`, which `.convertFromSnakeCase` leaves alone.
  private let isLowerCase: Bool
  private let tags: StringTable
  private let types: [any Polymorphic.Type]

  /// Nil if no tag qualifies. Those that have another key than the first are left out.
  init?<Tag: TypeExtractor>(
    _ choices: [(tag: Tag, type: any Polymorphic.Type)], caches: ThreadCaches
  ) {
    func isIndependent<Value>(_ type: Value.Type) -> Bool { !needsClaims(type, caches) }
    let members: [(key: String, text: String, type: any Polymorphic.Type)] = choices.compactMap {
      tag, type in
      isIndependent(type) ? TagProbe.member(for: tag).map { ($0.key, $0.text, type) } : nil
    }
    guard let name: String = members.first?.key else { return nil }
    key = KeyTable([(name, true)])
    isLowerCase = name.utf8.allSatisfy { (0x61...0x7A).contains($0) }
    tags = StringTable(members.enumerated().filter { $1.key == name }.map { ($1.text, $0) })
    types = members.map(\.type)
  }

  /// Nil where the extractor has to decide.
  func type(of input: _Input) -> (any Polymorphic.Type)? {
    guard !input.hasCustomKeyStrategy, isLowerCase || !input.convertsKeys,
      let number: Int = input.number(ofMember: key.view, among: tags)
    else { return nil }
    return types[number]
  }
}
