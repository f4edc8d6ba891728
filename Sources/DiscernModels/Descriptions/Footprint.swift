import DiscernJSON

/// Which keys a flattened value or a union's payload may read and write in the object that it shares.
///
/// It is worked out once from the description, so that claims and merging are skipped where no
/// document can need them.
struct Footprint {
  /// The keys that it may write, and those of its tags. A name is also listed in snake case.
  private var keys: Set<String> = []
  /// Whether it may write keys that no description lists.
  private var writesAnyKey: Bool = false
  /// Whether it must be told which keys the others have claimed.
  private(set) var needsClaims: Bool = false
  /// Whether it may take the keys that no other part names.
  private(set) var takesLeftovers: Bool = false
  /// Whether a record in it decides for itself about unknown keys.
  private(set) var judgesKeys: Bool = false
  /// Whether a part of it has code of its own.
  private(set) var isOpaque: Bool = false

  private var flattenedCount: Int = 0

  init(keys: [_Key] = []) { for key in keys { add(key) } }

  init(of description: _Description) {
    description.walk(\.typesInSameObject) { add($0) }
    // Two of its own flattened values may compete for the keys that are left over.
    needsClaims = needsClaims || (takesLeftovers && flattenedCount > 1)
  }

  func mayCollide(with other: Footprint) -> Bool {
    writesAnyKey || other.writesAnyKey || !keys.isDisjoint(with: other.keys)
  }

  private mutating func add(_ key: _Key) {
    guard let name: String = key.writtenPath.first?.key else { return }
    keys.formUnion(key.isWireName ? [name] : [name, KeyCase.toSnakeCase(name)])
  }

  private mutating func add(_ description: _Description) {
    switch description {
    case .record(let record):
      for field in record.fields { add(field.key) }
      writesAnyKey = writesAnyKey || record.hasExtras
      takesLeftovers = takesLeftovers || record.hasExtras
      judgesKeys = judgesKeys || record.unknownKeys != nil
      needsClaims =
        needsClaims || record.hasExtras || record.unknownKeys != nil
        || record.flattened.contains { isOptional($0.type) }
      flattenedCount += record.flattened.count
    case .union(let union):
      add(.paths([union.form.tagPath]))
      takesLeftovers = takesLeftovers || union.otherwiseShare > .nothing
      // The cases of an untagged union are ranked by the keys that nobody else has read.
      if case .untagged = union.form { needsClaims = true }
      for element in union.cases { add(element, of: union) }
    case .dictionary, .protocolValues:
      (writesAnyKey, needsClaims, takesLeftovers) = (true, true, true)
    case .anyValue: (writesAnyKey, takesLeftovers) = (true, true)
    case .opaque: (writesAnyKey, isOpaque) = (true, true)
    default: break
    }
  }

  private mutating func add(_ element: _UnionDescription.Case, of union: _UnionDescription) {
    if union.form.sharesObjectWithPayloads {
      for field in element.fields?.fields ?? [] { add(field.key) }
    } else {
      for tag in element.tags {
        add(_Key(paths: [union.form.contentPath(for: tag)], isWireName: element.isWireName))
      }
    }
  }
}

/// Holds the footprint of `Value` in the cache of plans, whose entry for `Value` itself may be taken.
private final class CachedFootprint<Value> {
  let footprint: Footprint = Footprint(of: _Description(of: Value.self))
}

/// Whether `type` must be told which keys of its object are claimed.
func needsClaims<Value>(_ type: Value.Type, _ caches: ThreadCaches) -> Bool {
  let cached: PlanReference<CachedFootprint<Value>> = caches.plan(
    for: CachedFootprint<Value>.self, making: CachedFootprint<Value>.init)
  return cached.value.footprint.needsClaims
}
