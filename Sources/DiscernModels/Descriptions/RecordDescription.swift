import DiscernJSON

/// The properties of a record, or the labelled values of a union's case. For generated code.
///
/// Each has a number, by which generated code reads and writes it. Where `#if` leaves one out, its
/// number is unused.
public final class _RecordDescription {
  /// A property that stands under a key, or at an index of a row.
  package struct Field {
    package let number: Int
    package let key: _Key
    package let type: Any.Type
    package var hasDefault: Bool = false
    /// False for a constant, which is only written.
    package var isRead: Bool = true
    /// Whether the type is a property wrapper, which may bring overloads for the keyed containers.
    var isWrapper: Bool = false
    var checks: CheckList?

    package var constraints: [Constraint] { checks?.constraints ?? [] }
  }

  /// For a row, the index of its first property.
  package let rowStart: Int?
  /// Nil leaves it to the decoder.
  package let unknownKeys: DiscernDecoder.UnknownKeys?
  package private(set) var fields: [Field] = []
  package private(set) var flattened: [(number: Int, type: Any.Type, isRead: Bool)] = []
  /// The name of the `@Extras` property.
  package private(set) var extrasName: String?
  /// The doc comments of a `@Documented` type.
  public var documentation: _Documentation = _Documentation()

  var hasExtras: Bool { extrasName != nil }

  /// For a row, how many elements it may have.
  package var rowLength: ClosedRange<Int>? {
    rowStart.map { start in
      let last: Int? = fields.lastIndex { !$0.hasDefault && !_Description(of: $0.type).takesNull }
      return start + (last ?? -1) + 1...start + fields.count
    }
  }

  /// Starts the description of an object, or of a row whose properties begin at `rowStart`.
  public init(rowStart: Int? = nil, unknownKeys: DiscernDecoder.UnknownKeys? = nil) {
    self.rowStart = rowStart
    self.unknownKeys = unknownKeys
  }

  /// Adds a property that stands under a key. In a row, it stands behind the last one instead.
  public func add(
    _ number: Int, _ key: _Key, _ property: AnyKeyPath, hasDefault: Bool = false,
    isRead: Bool = true, isWrapper: Bool = false
  ) {
    let stored: Any.Type = type(of: property).valueType
    guard !isWrapper || !isIgnored(stored) else { return }
    add(number, key, type: stored, hasDefault: hasDefault)
    (fields[fields.count - 1].isRead, fields[fields.count - 1].isWrapper) = (isRead, isWrapper)
  }

  package func add(_ number: Int, _ key: _Key, type: Any.Type, hasDefault: Bool) {
    let place: _Key = rowStart.map { .paths([[.index($0 + fields.count)]]) } ?? key
    fields.append(Field(number: number, key: place, type: type, hasDefault: hasDefault))
  }

  @usableFromInline subscript(checksOf number: Int) -> CheckList? {
    get { fields.last { $0.number == number }?.checks }
    set {
      if let index: Int = fields.lastIndex(where: { $0.number == number }) {
        fields[index].checks = newValue
      }
    }
  }

  /// Adds a `@Flatten` property.
  public func flatten(_ number: Int, _ property: AnyKeyPath, isRead: Bool = true) {
    flattened.append((number, type(of: property).valueType, isRead))
  }

  /// Adds an `@Extras` property.
  public func addExtras(_ name: String) { extrasName = name }
}

/// The doc comments of a type. For generated code.
public struct _Documentation {
  /// That of the type itself.
  public var summary: String?
  /// Those of its properties or cases, by their numbers.
  public var members: [Int: String] = [:]
}

/// Where a value stands in an object. For generated code.
public struct _Key: Hashable {
  /// The places to try in order. The first is the one that is written, and that errors name.
  package let paths: [[_PathStep]]
  /// False for a single key that goes through the coder's key strategy.
  package let isWireName: Bool

  /// A name that goes through the coder's key strategy.
  public static func name(_ name: String) -> _Key { _Key(paths: [[.key(name)]], isWireName: false) }

  /// A key exactly as it is on the wire.
  public static func wire(_ name: String) -> _Key { _Key(paths: [[.key(name)]], isWireName: true) }

  /// A path, then its alternatives.
  public static func paths(_ paths: [[_PathStep]]) -> _Key { _Key(paths: paths, isWireName: true) }

  package var writtenPath: [_PathStep] { paths.first ?? [] }

  /// The written key, if it is in the object itself.
  var writtenName: String? { writtenPath.count == 1 ? writtenPath.first?.key : nil }
}

/// One step of a path: a key, or an index into an array. For generated code.
public enum _PathStep: Hashable, ExpressibleByStringLiteral, ExpressibleByIntegerLiteral {
  /// A member of an object.
  case key(String)
  /// An element of an array.
  case index(Int)

  /// A key.
  public init(stringLiteral key: String) { self = .key(key) }

  /// An index.
  public init(integerLiteral index: Int) { self = .index(index) }

  var index: Int? { if case .index(let index) = self { index } else { nil } }

  package var key: String? { if case .key(let key) = self { key } else { nil } }

  /// The shape of the value that this step goes into.
  var parentShape: ValueShape { key == nil ? .array : .object }

  var codingKey: PathKey {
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
