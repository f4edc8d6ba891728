// The macros read their arguments as source text. These types exist so that the compiler checks
// and completes the arguments, and hold nothing.

/// A key, written as a string literal, or a path, written as an array of keys and indexes.
///
///     @WireKey("html_url") let link: URL
///     @WireKey(["labels", 0, "name"]) let firstLabel: String?
public struct WirePath: ExpressibleByStringLiteral, ExpressibleByArrayLiteral, Sendable {
  /// One key, dots and all.
  public init(stringLiteral key: String) {}

  /// A path.
  public init(arrayLiteral steps: any WirePathStep...) {}
}

/// Lets a `WirePath` literal mix strings, which are keys, with integers, which are indexes.
public protocol WirePathStep {}

extension String: WirePathStep {}

extension Int: WirePathStep {}

/// The form of a record whose JSON is not an object.
///
///     @Record(.array) struct Point { let x: Double; let y: Double }
public struct RecordForm: Sendable {
  /// `[1, 2.5]`: the properties in order.
  public static var array: RecordForm { RecordForm() }
}

/// A rule of `@Check`. Each range may be open at one end, as in `1...` and `..<10`.
///
///     @Check(.range(0...100)) let percent: Int
public struct CheckRule: Sendable {
  /// Bounds the number of a string's Unicode scalars.
  public static func length(_ bounds: some RangeExpression<Int>) -> CheckRule { CheckRule() }

  /// Asks for a regular expression to match anywhere in a string, as in JSON Schema.
  public static func pattern(_ pattern: String) -> CheckRule { CheckRule() }

  /// Bounds a number.
  public static func range(_ bounds: some RangeExpression) -> CheckRule { CheckRule() }

  /// Bounds the number of elements of an array, a set or a dictionary.
  public static func count(_ bounds: some RangeExpression<Int>) -> CheckRule { CheckRule() }
}

/// Where the payload of a union stands: a key, a path or `.namedByTag`.
///
///     @Union(tag: "type", content: "payload") enum Event { case push(Push) }
public struct UnionContent: ExpressibleByStringLiteral, ExpressibleByArrayLiteral, Sendable {
  /// Under the key that the tag names: `{"type":"text","text":…}`.
  public static var namedByTag: UnionContent { [] }

  /// One key, dots and all.
  public init(stringLiteral key: String) {}

  /// A path.
  public init(arrayLiteral keys: String...) {}
}

/// The forms of a union that have no key for the tag.
///
///     @Union(.scalar) enum Status { case open, closed }
public enum UnionForm: Sendable {
  /// `{"text":…}`: the first declared case whose key is present.
  case keyed
  /// `"text"`: the value is the tag.
  case scalar
  /// No tag: the case that fits the value best.
  case untagged
  /// As `keyed`, but a case with no payload is a string: `"auto"` or `{"fixed":{"size":3}}`.
  case keyedOrScalar
}

/// A tag of a union's case: a string, integer or boolean literal, `.null` or `.absent`.
///
///     @When("text", .absent) case text(Text)
public struct UnionTag: ExpressibleByStringLiteral, ExpressibleByIntegerLiteral,
  ExpressibleByBooleanLiteral, Sendable
{
  /// The tag is `null`.
  public static var null: UnionTag { false }

  /// The object has no tag.
  public static var absent: UnionTag { false }

  /// A string tag.
  public init(stringLiteral tag: String) {}

  /// An integer tag.
  public init(integerLiteral tag: Int64) {}

  /// A boolean tag.
  public init(booleanLiteral tag: Bool) {}
}
