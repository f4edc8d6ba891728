import DiscernJSON

/// The properties of a record, or the labelled values of a union's case. For generated code.
///
/// Each has a number, by which generated code takes it from a `_Fields`. Where `#if` leaves one out, its
/// number is unused.
public final class _RecordDescription {
  /// A property.
  package struct Field {
    package let number: Int
    /// It has no path if the property is flattened or holds the extras.
    package fileprivate(set) var key: _Key
    package let type: Any.Type
    package var hasDefault: Bool = false
    /// False for a constant, which is only written.
    package var isRead: Bool = true
    /// Whether a nil has to be written, because leaving it out would read back as the default.
    var keepsNull: Bool = false
    var checks: CheckList?

    /// The way from a value to the property, and its place in the value if it has a fixed one.
    var keyPath: AnyKeyPath?
    var offset: Int?
    /// The type again, for each direction in which this description codes it.
    var decodable: (any Decodable.Type)?
    var encodable: (any Encodable.Type)?
    var decodingCall: DecodingCall?
    var encodingCall: EncodingCall?
    /// What another library's wrapper holds, if it has a default.
    var wrappedType: Any.Type?

    package var constraints: [Constraint] { checks?.constraints ?? [] }

    /// Whether it stands under one key or at one index, so that a walk finds it.
    var isFoundByWalk: Bool { key.paths.count == 1 && key.writtenPath.count == 1 }
  }

  /// Where a description keeps a field.
  enum FieldIndex {
    case keyed(Int)
    case flattened(Int)
    case extras
  }

  /// The type whose properties these are.
  let root: Any.Type
  /// For a row, the index of its first property.
  package let rowStart: Int?
  /// Nil leaves it to the decoder.
  package let unknownKeys: DiscernDecoder.UnknownKeys?
  /// The properties that stand under a key, or at an index of a row.
  package private(set) var fields: [Field] = []
  package private(set) var flattened: [Field] = []
  private(set) var extras: Field?
  /// The name of the `@Extras` property.
  package private(set) var extrasName: String?
  /// The doc comments of a `@Documented` type.
  public var documentation: _Documentation = _Documentation()

  var hasExtras: Bool { extrasName != nil }
  var allFields: [Field] { fields + flattened + (extras.map { [$0] } ?? []) }

  /// Whether it has paths, flattened values or extras.
  var sharesObject: Bool {
    hasExtras || !flattened.isEmpty || fields.contains { $0.key.writtenName == nil }
  }

  /// For a row, how many elements it may have.
  package var rowLength: ClosedRange<Int>? {
    rowStart.map { start in
      let last: Int? = fields.lastIndex { !$0.hasDefault && !_Description(of: $0.type).takesNull }
      return start + (last ?? -1) + 1...start + fields.count
    }
  }

  package init(
    of root: Any.Type = Never.self, rowStart: Int? = nil,
    unknownKeys: DiscernDecoder.UnknownKeys? = nil
  ) {
    self.root = root
    self.rowStart = rowStart
    self.unknownKeys = unknownKeys
  }

  /// Adds a property that is only described, and never coded.
  package func add(_ number: Int, _ key: _Key, type: Any.Type, hasDefault: Bool) {
    fields.append(Field(number: number, key: key, type: type, hasDefault: hasDefault))
  }

  /// Adds a field. In a row, it gets the next index in place of its key.
  func add(_ field: Field, as role: _Role) -> FieldIndex {
    switch role {
    case .flattened:
      flattened.append(field)
      return .flattened(flattened.count - 1)
    case .extras(let name):
      (extras, extrasName) = (field, name)
      return .extras
    case .name, .wire, .paths:
      fields.append(field)
      let index: Int = fields.count - 1
      if let rowStart { fields[index].key = .paths([[.index(rowStart + index)]]) }
      return .keyed(index)
    }
  }

  func change(_ index: FieldIndex, _ change: (inout Field) -> Void) {
    switch index {
    case .keyed(let index): change(&fields[index])
    case .flattened(let index): change(&flattened[index])
    case .extras: break
    }
  }

  @usableFromInline subscript(checksOf number: Int) -> CheckList? {
    get { fields.last { $0.number == number }?.checks }
    set {
      if let index: Int = fields.lastIndex(where: { $0.number == number }) {
        fields[index].checks = newValue
      }
    }
  }
}

/// The doc comments of a type. For generated code.
public struct _Documentation {
  /// The comment of the type itself.
  public var summary: String?
  /// The comments of its properties or cases, by their numbers.
  public var members: [Int: String] = [:]
}

/// Where a value stands in an object.
package struct _Key: Hashable {
  /// The places to try in order. The first is the one that is written, and that errors name.
  package let paths: [[_PathStep]]
  /// False for a single key that goes through the coder's key strategy.
  package let isWireName: Bool

  /// A name that goes through the coder's key strategy.
  package static func name(_ name: String) -> _Key {
    _Key(paths: [[.key(name)]], isWireName: false)
  }

  /// A key exactly as it is on the wire.
  static func wire(_ name: String) -> _Key { _Key(paths: [[.key(name)]], isWireName: true) }

  /// A path, then its alternatives.
  static func paths(_ paths: [[_PathStep]]) -> _Key { _Key(paths: paths, isWireName: true) }

  package var writtenPath: [_PathStep] { paths.first ?? [] }

  /// Whether it is one key in the object itself, with no alternative.
  var isSingleKey: Bool { paths.count == 1 && writtenName != nil }

  /// The written key, if it is in the object itself.
  var writtenName: String? { writtenPath.count == 1 ? writtenPath.first?.key : nil }
}

extension _PathStep {
  /// The shape of the value that this step goes into.
  var parentShape: ValueShape { key == nil ? .array : .object }

  package var codingKey: PathKey {
    switch self {
    case .key(let key): PathKey(key)
    case .index(let index): PathKey(index: index)
    }
  }
}

extension [_PathStep] {
  /// The path as a message shows it, such as `meta.kind`.
  var phrase: String {
    String(JSONPath.spelling(of: map(\.codingKey)).dropFirst().drop { $0 == "." })
  }
}
