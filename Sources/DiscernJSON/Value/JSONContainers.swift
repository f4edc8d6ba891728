/// The storage of an array or an object.
///
/// A value that is built in code can be nested deeper than any stack allows, so a deep one is not
/// freed by recursion. A container is changed only while one value holds it.
class JSONContainer: @unchecked Sendable {
  /// A container of at most this height is simply released.
  private static var safeHeight: Int { 32 }

  /// At least the number of containers on the longest way down from this one.
  private(set) var height: Int = 1

  final func note(_ child: JSONValue) {
    if let below: Int = child.container?.height { height = max(height, below + 1) }
  }

  /// Removes the children, and gives the containers among them.
  fileprivate func takeContainers() -> [JSONContainer] { [] }

  fileprivate final func freeDeepChildren() {
    guard height > Self.safeHeight else { return }
    var pending: [JSONContainer] = takeContainers()
    while var last: JSONContainer = pending.popLast() {
      if last.height > Self.safeHeight && isKnownUniquelyReferenced(&last) {
        pending += last.takeContainers()
      }
    }
  }
}

final class JSONArray: JSONContainer, @unchecked Sendable {
  private(set) var elements: [JSONValue]

  init(_ elements: [JSONValue]) {
    self.elements = elements
    super.init()
    for element in elements { note(element) }
  }

  deinit { freeDeepChildren() }

  fileprivate override func takeContainers() -> [JSONContainer] {
    defer { elements = [] }
    return elements.compactMap(\.container)
  }
}

/// The members of an object in order, with no key twice.
final class JSONObject: JSONContainer, @unchecked Sendable {
  /// Up to this many members, searching them all is faster than hashing.
  private static var mostUnindexed: Int { 24 }

  /// A member that was removed leaves its slot empty, until half of them are.
  private var slots: [(key: String, value: JSONValue)?] = []
  private var indexes: [String: Int] = [:]
  private(set) var count: Int = 0

  init(capacity: Int) { slots.reserveCapacity(capacity) }

  /// The first of two equal keys wins.
  convenience init(_ members: some Sequence<(key: String, value: JSONValue)>) {
    self.init(capacity: members.underestimatedCount)
    for (key, value) in members where self[key] == nil { append(value, forNewKey: key) }
  }

  deinit { freeDeepChildren() }

  var members: some Sequence<(key: String, value: JSONValue)> { slots.lazy.compactMap { $0 } }

  subscript(key: String) -> JSONValue? { index(of: key).flatMap { slots[$0]?.value } }

  private func index(of key: String) -> Int? {
    indexes.isEmpty ? slots.firstIndex { $0?.key == key } : indexes[key]
  }

  func append(_ value: JSONValue, forNewKey key: String) {
    slots.append((key, value))
    count += 1
    note(value)
    if !indexes.isEmpty {
      indexes[key] = slots.count - 1
    } else if slots.count > Self.mostUnindexed {
      makeIndexes()
    }
  }

  private func makeIndexes() {
    indexes = [:]
    for case (let index, let member?) in slots.enumerated() { indexes[member.key] = index }
  }

  /// Moves a member's value out, so that it can be changed in place. `put` must follow.
  func take(_ key: String) -> JSONValue? {
    guard let index: Int = index(of: key) else { return nil }
    defer { slots[index]?.value = .null }
    return slots[index]?.value
  }

  /// Sets a member in its place, adds it, or with nil removes it.
  func put(_ value: JSONValue?, forKey key: String) {
    switch (index(of: key), value) {
    case (let index?, let value?):
      slots[index]?.value = value
      note(value)
    case (nil, let value?): append(value, forNewKey: key)
    case (nil, nil): break
    case (let index?, nil):
      (slots[index], indexes[key]) = (nil, nil)
      count -= 1
      guard count * 2 < slots.count else { return }
      slots.removeAll { $0 == nil }
      makeIndexes()
    }
  }

  fileprivate override func takeContainers() -> [JSONContainer] {
    defer { slots = [] }
    return slots.compactMap { $0?.value.container }
  }
}
