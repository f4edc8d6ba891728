/// An object as one property of a record sees it: with that property's member, or with none.
final class SingleMember: MemberSource {
  private let name: String
  private let value: _Input?

  init(name: String, value: _Input?) {
    self.name = name
    self.value = value
  }

  func names() -> [String] { value == nil ? [] : [name] }

  func contains(_ name: String) -> Bool { names().contains(name) }

  func member(_ name: String, isWireName _: Bool) -> _Input? { name == self.name ? value : nil }

  // The one member belongs to the property.
  func forEachUnclaimed(_: (String, _Input) throws -> Void) {}

  func unclaimedCount() -> Int { 0 }
}
