/// Shows a member that a record has already found to a program's overload of `decode(_:forKey:)`.
///
/// The overload asks for it by one name, although it may stand under an alternative key or at a path.
final class SingleMember: MemberSource {
  private let name: String
  private let value: _Input?
  /// Finds the object's other members. Nil if it shows none.
  private let others: KeyIndex?

  init(name: String, value: _Input?, others: KeyIndex? = nil) {
    self.name = name
    self.value = value
    self.others = others
  }

  private var consultedOthers: KeyIndex? {
    ThreadCaches.noteContextRead()
    return others
  }

  func names(in object: _Input) throws -> [String] {
    try consultedOthers?.names(in: object) ?? (value == nil ? [] : [name])
  }

  func contains(_ name: String, in object: _Input) throws -> Bool {
    name == self.name ? value != nil : try consultedOthers?.contains(name, in: object) ?? false
  }

  func member(_ name: String, isWireName: Bool, in object: _Input) throws -> _Input? {
    name == self.name
      ? value : try consultedOthers?.member(name, isWireName: isWireName, in: object)
  }
}
