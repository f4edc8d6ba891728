import DiscernJSON

/// A type that says what it looks like on the wire. For generated code.
public protocol _Described {
  /// Built anew on each call. Coders keep what they work out from it.
  static var _modelDescription: _Description { get }
}

/// What a type looks like on the wire, one level deep. For generated code.
public enum _Description {
  /// A `@Record`.
  case record(_RecordDescription)
  /// A `@Union`.
  case union(_UnionDescription)
  /// Null, or a value of a type.
  case optional(Any.Type)
  /// One of Discern's property wrappers around a type.
  case wrapper(_WrapperEffect, Any.Type)
  /// An array or a set.
  case array(element: Any.Type)
  /// A dictionary.
  case dictionary(key: Any.Type, value: Any.Type)
  /// A string.
  case string
  /// A boolean.
  case bool
  /// A whole number, or a `Decimal`.
  case exactNumber
  /// A `Double` or a `Float`, which a strategy may spell as a string.
  case float
  /// A `JSONValue`.
  case anyValue
  /// A `@Polymorph`, whose types are known only at run time.
  case protocolValues
  /// A type with code of its own, which may do anything.
  case opaque
}

extension _Description {
  /// The description of any type.
  @inline(never) package init(of type: Any.Type) {
    if let described = type as? any _Described.Type {
      self = described._modelDescription
    } else if type == String.self || type == URL.self || type == CalendarDay.self {
      self = .string
    } else if type == Double.self || type == Float.self {
      self = .float
    } else if isScalar(type) && (type is any BinaryInteger.Type || type == Decimal.self) {
      self = .exactNumber
    } else {
      self = type == Bool.self ? .bool : type == JSONValue.self ? .anyValue : .opaque
    }
  }

  /// Whether this is an optional or a `Patch`, maybe inside Discern's wrappers.
  package var takesNull: Bool {
    switch self {
    case .optional: true
    case .wrapper(_, let type): _Description(of: type).takesNull
    default: false
    }
  }

  /// What the wrappers that `type` consists of ask for, from the outermost in.
  static func wrapperEffects(of type: Any.Type) -> [_WrapperEffect] {
    guard type is any _PropertyWrapper.Type,
      case .wrapper(let effect, let inner) = _Description(of: type)
    else { return [] }
    return [effect] + wrapperEffects(of: inner)
  }

  /// The types that read and write this type's own object, if it has one.
  var typesInSameObject: [Any.Type] {
    switch self {
    case .record(let record): record.flattened.map(\.type)
    case .union(let union):
      union.form.sharesObjectWithPayloads ? union.cases.compactMap(\.type) : []
    case .wrapper(.embedded, _): []
    case .optional(let type), .wrapper(_, let type): [type]
    default: []
    }
  }

  /// Visits this description and those that `children` leads to, each type once.
  ///
  /// A generic type can lead to ever new ones, so what lies too deep is given as `opaque`.
  func walk(_ children: (_Description) -> [Any.Type], visit: (_Description) -> Void) {
    var seen: Set<ObjectIdentifier> = []
    var level: [_Description] = [self]
    for _ in 0..<32 {
      level.forEach(visit)
      level = level.flatMap(children).filter { seen.insert(ObjectIdentifier($0)).inserted }
        .map(_Description.init(of:))
      if level.isEmpty { return }
    }
    visit(.opaque)
  }
}

/// Whether a tag in its own object chooses what a value of `type` is.
package func hasTags(_ type: Any.Type) -> Bool {
  var hasTags = false
  _Description(of: type).walk(\.typesInSameObject) { description in
    switch description {
    case .union(let union): hasTags = hasTags || !union.form.tagPath.isEmpty || union.form.isKeyed
    case .protocolValues: hasTags = true
    default: break
    }
  }
  return hasTags
}

// A static link leaves out each file that nothing refers to, with the conformances in it. So those
// of other modules' types are declared here, beside the casts that look for them.

extension Optional: _Described {
  /// An optional.
  public static var _modelDescription: _Description { .optional(Wrapped.self) }
}

extension Array: _Described {
  /// An array.
  public static var _modelDescription: _Description { .array(element: Element.self) }
}

extension Set: _Described {
  /// An array.
  public static var _modelDescription: _Description { .array(element: Element.self) }
}

extension Dictionary: _Described {
  /// A dictionary.
  public static var _modelDescription: _Description {
    .dictionary(key: Key.self, value: Value.self)
  }
}
