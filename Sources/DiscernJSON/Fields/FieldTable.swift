/// The properties of one type as a flat table: for each, its key, its type and where it stands.
///
/// One loop reads them and one writes them. Each goes on for as long as a property is only a key
/// with a value, and gives the number of the first that is more than that to its caller. So the table
/// knows nothing of paths, flattening or tolerance. It belongs to the thread that made it.
///
/// A number must be below `count`, and an address must be that of the values that the table describes.
@usableFromInline
package final class FieldTable {
  /// What the table is told of a property.
  package struct Field {
    package let type: Any.Type
    /// Its place in a value. If one property has none, values are written from a `_Fields`.
    package let offset: Int?
    /// The key that it is written under, if that is in the object itself.
    package var key: KeyTable.Key?
    /// Whether it is read from `key` and from nowhere else.
    package var isReadByKey: Bool = false
    /// Whether it stands under a key or at an index. The table skips all others.
    package var isMember: Bool = false
    /// Whether reading takes more than its type, as a check does.
    package var hasRules: Bool = false
    package var hasDefault: Bool = false
    /// Whether nil is written as null.
    package var keepsNull: Bool = false

    package init(type: Any.Type, offset: Int?) { (self.type, self.offset) = (type, offset) }
  }

  /// What a loop does with a property.
  enum Route: UInt8 {
    case skip
    case primitive
    /// It writes an array of the entry's `element`.
    case scalarArray
    /// It calls the decoder or encoder that was linked.
    case linked
    /// It asks the `RawValueMemo` that was linked, and stops if that does not know.
    case remembered
    case stop
  }

  struct Entry: BitwiseCopyable {
    let slot: Int
    var source: Int
    let primitive: Primitive
    var element: Primitive = Primitive(Never.self)
    var reading: Route
    var writing: Route
    let hasDefault: Bool
    var nullKeepsDefault: Bool
    var keepsNull: Bool
    var canBeNil: Bool = false
    /// What `reading` and `writing` call. Whoever links it keeps it alive.
    var reader: Unmanaged<AnyObject>?
    var writer: Unmanaged<AnyObject>?
  }

  package let count: Int
  /// The bytes that a `_Fields` needs, and their alignment.
  private let size: Int
  private let alignment: Int
  /// Memory for a `_Fields` that is not in use. Each block starts with the address of the next.
  @exclusivity(unchecked) private var spare: UnsafeMutableRawPointer?
  /// Whether every property can be written from where it stands in a value.
  package let hasOffsets: Bool
  package let keys: KeyTable
  let entries: UnsafeMutablePointer<Entry>
  let lookup: KeyLookup
  private let keyedNumbers: [Int]
  /// The numbers of the properties that are members, in order.
  let memberNumbers: TrivialStack<Int>
  /// For keys that are equal as strings are, in any normal form.
  private(set) lazy var numbersByName: [String: Int] = Dictionary(
    keyedNumbers.map { (keys.view[$0].text.string, $0) }
  ) { first, _ in first }
  private let slots: UnsafeMutablePointer<_Fields.Slot>

  /// The numbers are the indexes. One that is not used has a field of `Void` that is no member.
  package init(_ fields: [Field]) {
    count = fields.count
    hasOffsets = fields.allSatisfy { $0.offset != nil }
    keys = KeyTable(fields.map(\.key))
    keyedNumbers = fields.indices.filter { fields[$0].isReadByKey }
    lookup = KeyLookup(keys.view, count: count, numbers: keyedNumbers)
    (entries, slots) = (.allocate(capacity: count), .allocate(capacity: count))
    var members = TrivialStack<Int>(capacity: count)
    var end: Int = count * MemoryLayout<_Fields.State>.stride
    var largest: Int = MemoryLayout<UInt64>.alignment
    for (number, field) in fields.enumerated() {
      let type: Any.Type = field.type
      let (size, alignment): (Int, Int) = _openExistential(type, do: layout)
      let slot: Int = (end + alignment - 1) / alignment * alignment
      (end, largest) = (slot + size, max(largest, alignment))
      (slots + number).initialize(to: _Fields.Slot(offset: slot, type: field.type))
      (entries + number).initialize(
        to: Entry(field, slot: slot, source: hasOffsets ? field.offset ?? 0 : slot))
      if field.isMember { members.push(number) }
    }
    (size, alignment, memberNumbers) = (max(end, MemoryLayout<UInt64>.size), largest, members)
  }

  deinit {
    while let block: UnsafeMutableRawPointer = spare {
      spare = block.load(as: UnsafeMutableRawPointer?.self)
      block.deallocate()
    }
    entries.deallocate()
    slots.deallocate()
    lookup.destroy()
    memberNumbers.destroy()
  }

  /// Lends empty slots to `body`, which must leave nothing in them that it has not moved out.
  @inlinable @inline(__always) package func withFields<Result>(_ body: (_Fields) throws -> Result)
    rethrows -> Result
  {
    let fields: _Fields = takeFields()
    defer { giveBack(fields) }
    return try body(fields)
  }

  @usableFromInline func takeFields() -> _Fields {
    let memory: UnsafeMutableRawPointer
    if let spare {
      (memory, self.spare) = (spare, spare.load(as: UnsafeMutableRawPointer?.self))
    } else {
      memory = .allocate(byteCount: size, alignment: alignment)
    }
    let empty = _Fields.State(member: 0, isFilled: false)
    return _Fields(
      states: memory.initializeMemory(as: _Fields.State.self, repeating: empty, count: count),
      slots: slots)
  }

  @usableFromInline func giveBack(_ fields: _Fields) {
    fields.base.initializeMemory(as: UnsafeMutableRawPointer?.self, to: spare)
    spare = fields.base
  }

  /// Destroys all that the slots hold.
  package func clear(_ fields: _Fields) {
    for number in 0..<count where fields.states[number].isFilled {
      let primitive: Primitive = entries[number].primitive
      switch primitive.kind {
      case .bool, .int, .int64, .double: fields.states[number].isFilled = false
      case .string where !primitive.isOptional:
        _ = fields.take(number) as String
        fields.states[number].isFilled = false
      case .string, .other: fields.clear(number)
      }
    }
  }

  /// Where a property stands in the values that are written.
  package func offset(of number: Int) -> Int { entries[number].source }
}

/// The stride and the alignment.
private func layout<Value>(_: Value.Type) -> (Int, Int) {
  (MemoryLayout<Value>.stride, MemoryLayout<Value>.alignment)
}

extension FieldTable.Entry {
  fileprivate init(_ field: FieldTable.Field, slot: Int, source: Int) {
    let primitive = Primitive(field.type)
    func route(isSimple: Bool) -> FieldTable.Route {
      !field.isMember ? .skip : isSimple && primitive.kind != .other ? .primitive : .stop
    }
    self.init(
      slot: slot, source: source, primitive: primitive,
      reading: route(isSimple: !field.hasRules), writing: route(isSimple: field.key != nil),
      hasDefault: field.hasDefault, nullKeepsDefault: field.hasDefault && !primitive.isOptional,
      keepsNull: field.keepsNull)
  }
}
