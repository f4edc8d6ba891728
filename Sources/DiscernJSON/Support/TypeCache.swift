/// A table from types to objects that were worked out once for them.
///
/// Conformance checks cost more than decoding a small value, so their results are kept here. Each
/// thread has its own tables, which therefore need no lock.
struct TypeCache {
  private struct Slot {
    var type: UInt = 0
    var object: Unmanaged<AnyObject>?
  }

  /// Open addressing, never more than half full, so that probing ends. Each object is retained.
  private var slots: UnsafeMutablePointer<Slot>
  private var mask: Int
  private var count: Int = 0

  init(capacity: Int = 64) {
    slots = .allocate(capacity: capacity)
    slots.initialize(repeating: Slot(), count: capacity)
    mask = capacity - 1
  }

  func destroy() {
    for index in 0...mask { slots[index].object?.release() }
    slots.deallocate()
  }

  @inline(__always) private func slot(for type: UInt) -> UnsafeMutablePointer<Slot> {
    var index = Int(bitPattern: (type >> 3) ^ (type >> 11)) & mask
    while slots[index].type != type && slots[index].type != 0 { index = (index &+ 1) & mask }
    return slots + index
  }

  @inline(__always) fileprivate func object(for type: Any.Type) -> Unmanaged<AnyObject>? {
    slot(for: UInt(bitPattern: ObjectIdentifier(type))).pointee.object
  }

  fileprivate mutating func insert(_ object: AnyObject, for type: Any.Type) -> Unmanaged<AnyObject>
  {
    if let existing: Unmanaged<AnyObject> = self.object(for: type) { return existing }
    if count * 2 >= mask { grow() }
    let key = UInt(bitPattern: ObjectIdentifier(type))
    let retained: Unmanaged<AnyObject> = .passRetained(object)
    slot(for: key).pointee = Slot(type: key, object: retained)
    count += 1
    return retained
  }

  private mutating func grow() {
    var larger = TypeCache(capacity: (mask + 1) * 4)
    for index in 0...mask where slots[index].type != 0 {
      larger.slot(for: slots[index].type).pointee = slots[index]
    }
    larger.count = count
    slots.deallocate()
    self = larger
  }
}

extension ThreadCaches {
  /// The object in one of the tables for `type`, which lives as long as the thread's state. What
  /// `make` gives for a type must always be an `Object`.
  @inline(__always) func object<Object: AnyObject>(
    in table: Table, for type: Any.Type, making make: () -> AnyObject
  ) -> Unmanaged<Object> {
    if let known: Unmanaged<AnyObject> = self[table].object(for: type) {
      return .fromOpaque(known.toOpaque())
    }
    // Making one object may add others to the table.
    let made: AnyObject = make()
    return .fromOpaque(self[table].insert(made, for: type).toOpaque())
  }

  /// What a layer above has worked out for `type`, or nil if it has not. It must always ask for the
  /// class that it kept for the type.
  @inline(__always) package func plan(for type: Any.Type) -> Unmanaged<AnyObject>? {
    self[.plans].object(for: type)
  }

  package func keep(_ plan: AnyObject, for type: Any.Type) -> Unmanaged<AnyObject> {
    self[.plans].insert(plan, for: type)
  }
}
