/// How a set of objects is to be modelled, in terms of the places that its values come from.
indirect enum Layout {
  /// A key and its values.
  struct Slot {
    let key: String
    let place: Place
    let isRequired: Bool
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
    let place: Place
  }

  case opaque
  case dictionary(Place)
  case record([Slot], flattened: Layout? = nil, hasExtras: Bool = false)
  case union(UnionForm, [(tag: Tag, body: Body)])

  var links: [Link] {
    switch self {
    case .opaque:
      return []
    case .dictionary(let values):
      return [Link(key: nil, name: nil, place: values)]
    case .record(let slots, let flattened, _):
      return slots.map { Link(key: $0.key, name: $0.key, place: $0.place) }
        + (flattened?.links ?? [])
    case .union(_, let cases):
      return cases.flatMap { tag, body -> [Link] in
        switch body {
        case .empty: []
        case .value(let slot): [Link(key: slot.key, name: tag.text, place: slot.place)]
        case .object(let layout): layout.links
        }
      }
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
    case .union(let form, _): form.tagKey
    case .record(_, let flattened, _): flattened?.tagKey
    case .opaque, .dictionary: nil
    }
  }
}
