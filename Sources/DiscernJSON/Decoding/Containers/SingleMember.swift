/// An object with at most one member, which may really stand under another key or deeper inside.
final class SingleMember: MemberSource {
  private let name: String
  private let value: _Input?

  init(name: String, value: _Input?) {
    self.name = name
    self.value = value
  }

  func names(in _: _Input) -> [String] { value == nil ? [] : [name] }

  func contains(_ name: String, in _: _Input) -> Bool { value != nil && name == self.name }

  func member(_ name: String, isWireName _: Bool, in _: _Input) -> _Input? {
    name == self.name ? value : nil
  }
}
