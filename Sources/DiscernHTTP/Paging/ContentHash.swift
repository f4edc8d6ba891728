import Foundation

/// Recognizes an item on a later page, without keeping the item.
///
/// The item's own `hashValue` is not enough. It may cover only some properties, or be an address
/// that a later object gets again.
struct ItemHash: Hashable {
  /// The hash of the item's `id`. It is nil if the item has none, or if that is nil or an address.
  let id: Int?
  private let content: Int

  init<Item>(of item: Item) {
    id = (item as? any Identifiable).flatMap { Self.hash(ofID: $0.id) }
    let mayBeAddress: Bool = id == nil && type(of: item) is AnyClass
    content = (mayBeAddress ? nil : item as? any Hashable)?.hashValue ?? contentHash(of: item)
  }

  private static func hash(ofID id: any Hashable) -> Int? {
    let mirror = Mirror(reflecting: id)
    let isNil: Bool = mirror.displayStyle == .optional && mirror.children.isEmpty
    return isNil || id is ObjectIdentifier || mirror.displayStyle == .class ? nil : id.hashValue
  }
}

/// A hash of all that a value holds, whether or not it is `Hashable`.
func contentHash(of value: Any) -> Int {
  var sum = 0
  var seen: Set<ObjectIdentifier> = []
  // Each leaf is hashed with its path, and the results are summed, which needs no recursion.
  var pending: [(value: Any, path: Int)] = [(value, 0)]
  while let (value, path) = pending.popLast() {
    // The mirror of `Data` shows an address in place of most bytes.
    if let data = value as? Data {
      sum &+= [path, data.wholeHash].hashValue
      continue
    }
    let mirror = Mirror(reflecting: value)
    if mirror.displayStyle == .class, !seen.insert(ObjectIdentifier(value as AnyObject)).inserted {
      continue
    }
    let children: [Mirror.Child] = sequence(first: mirror, next: \.superclassMirror)
      .flatMap(\.children)
    if children.isEmpty {
      sum &+= [path, (value as? any Hashable)?.hashValue ?? "\(value)".hashValue].hashValue
    }
    for (index, child) in children.enumerated() {
      // A dictionary or a set has no order, so an entry's place is its key.
      let key: Any? =
        switch mirror.displayStyle {
        case .dictionary: Mirror(reflecting: child.value).children.first?.value
        case .set: child.value
        default: nil
        }
      let place: Int = key.flatMap { $0 as? any Hashable }?.hashValue ?? index
      pending.append((child.value, [path, place, child.label.hashValue].hashValue))
    }
  }
  return sum
}

extension Data {
  /// A hash of all bytes. `hashValue` looks only at the first ones.
  var wholeHash: Int {
    var hasher = Hasher()
    withUnsafeBytes { hasher.combine(bytes: $0) }
    return hasher.finalize()
  }
}
