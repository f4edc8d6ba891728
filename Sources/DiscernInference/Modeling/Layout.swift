/// How a set of objects is to be modelled, in terms of the places that its values come from.
indirect enum Layout {
  /// A key and its values.
  struct Slot {
    let key: String
    let place: ValueSet
    let role: KeyRole
    /// The share of the objects that have the key, from 0 to 1.
    let share: Double
    /// The number of objects, with the key or without, and of the samples that they were in.
    let objectCount: Int
    let sampleCount: Int

    /// The values come from `place`, if they are to share a type with more than the member's own.
    init(_ member: Profile.Member, of objects: Profile, place: ValueSet? = nil) {
      (key, role, self.place) = (member.key, member.role, place ?? member.place)
      share = Double(member.count) / Double(objects.count)
      (objectCount, sampleCount) = (objects.count, objects.samples.nonzeroBitCount)
    }
  }

  /// What a case of a union holds.
  enum Body {
    case empty
    /// The value of one key.
    case value(Slot)
    /// The rest of the same object.
    case object(Layout)
  }

  /// A place that a layout takes values from.
  struct Link {
    let key: String?
    /// What the values are called: their key, or the tag that selects them.
    let name: String?
    let place: ValueSet
  }

  case opaque
  case dictionary(ValueSet)
  case record([Slot], flattened: Layout? = nil, hasExtras: Bool = false)
  case union(UnionForm, innerKey: String? = nil, [(tag: Tag, body: Body)])

  var links: [Link] {
    switch self {
    case .opaque:
      return []
    case .dictionary(let values):
      return [Link(key: nil, name: nil, place: values)]
    case .record(let slots, let flattened, _):
      return slots.map { Link(key: $0.key, name: $0.key, place: $0.place) }
        + (flattened?.links ?? [])
    case .union(_, _, let cases):
      return cases.flatMap { tag, body -> [Link] in
        switch body {
        case .empty: []
        case .value(let slot): [Link(key: slot.key, name: tag.text, place: slot.place)]
        case .object(let layout): layout.links
        }
      }
    }
  }

  /// The slots that become properties.
  var slots: [Slot] {
    switch self {
    case .opaque, .dictionary: []
    case .record(let slots, let flattened, _): slots + (flattened?.slots ?? [])
    case .union(_, _, let cases):
      cases.flatMap { if case .object(let layout) = $0.body { layout.slots } else { [Slot]() } }
    }
  }

  /// Whether the objects get a type of their own.
  var isNominal: Bool {
    switch self {
    case .opaque, .dictionary: false
    case .record, .union: true
    }
  }

  /// The key that selects the case, for a tagged union and for a record around one.
  var tagKey: String? {
    switch self {
    case .union(let form, _, _): form.tagKey
    case .record(_, let flattened, _): flattened?.tagKey
    case .opaque, .dictionary: nil
    }
  }
}
