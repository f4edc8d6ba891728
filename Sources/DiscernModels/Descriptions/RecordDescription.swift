import DiscernJSON

/// The properties of a record, or the labelled values of a union's case. For generated code.
///
/// Each has a number, by which generated code reads and writes it. Where `#if` leaves one out, its
/// number is unused.
public final class _RecordDescription {
  /// A property that stands under a key.
  struct Field {
    let number: Int
    let key: _Key
    let type: Any.Type
    let hasDefault: Bool
  }

  private(set) var fields: [Field] = []
  private(set) var flattened: [(number: Int, type: Any.Type)] = []
  private(set) var hasExtras: Bool = false

  /// Starts a description with no properties.
  public init() {}

  /// Adds a property that stands under a key.
  public func add(_ number: Int, _ key: _Key, _ property: AnyKeyPath, hasDefault: Bool = false) {
    add(number, key, type: type(of: property).valueType, hasDefault: hasDefault)
  }

  func add(_ number: Int, _ key: _Key, type: Any.Type, hasDefault: Bool) {
    fields.append(Field(number: number, key: key, type: type, hasDefault: hasDefault))
  }

  /// Adds a `@Flatten` property.
  public func flatten(_ number: Int, _ property: AnyKeyPath) {
    flattened.append((number, type(of: property).valueType))
  }

  /// Adds an `@Extras` property.
  public func addExtras() { hasExtras = true }
}

/// Where a value stands in an object. For generated code.
public struct _Key: Hashable {
  /// The places to try in order. The first is the one that is written, and that errors name.
  let paths: [[_PathStep]]
  /// False for a single key that goes through the coder's key strategy.
  let isWireName: Bool

  /// A name that goes through the coder's key strategy.
  public static func name(_ name: String) -> _Key { _Key(paths: [[.key(name)]], isWireName: false) }

  /// A key exactly as it is on the wire.
  public static func wire(_ name: String) -> _Key { _Key(paths: [[.key(name)]], isWireName: true) }

  /// A path, then its alternatives.
  public static func paths(_ paths: [[_PathStep]]) -> _Key { _Key(paths: paths, isWireName: true) }

  var writtenPath: [_PathStep] { paths.first ?? [] }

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

  var key: String? { if case .key(let key) = self { key } else { nil } }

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
