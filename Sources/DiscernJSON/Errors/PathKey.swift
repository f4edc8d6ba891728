package typealias PathKey = _PathKey

/// The coding key of paths, and of keys that are known only at run time. For generated code.
public struct _PathKey: CodingKey, Hashable {
  /// The key as a model knows it.
  public let stringValue: String
  /// The index of an array's element, or the number that a dictionary's key spells.
  public let intValue: Int?
  /// The key as it stands in the document, when that is known. No key strategy applies to it.
  package let wireName: String?

  /// A key that stands in the document as `wireName`, and that the model knows as `name`.
  package init(_ wireName: String, knownAs name: String? = nil, intValue: Int? = nil) {
    stringValue = name ?? wireName
    self.intValue = intValue
    self.wireName = wireName
  }

  /// An array index, spelled as Foundation does.
  package init(index: Int) {
    stringValue = "Index \(index)"
    intValue = index
    wireName = nil
  }

  /// A name that goes through the coder's key strategy.
  public init(stringValue: String) {
    self.stringValue = stringValue
    intValue = nil
    wireName = nil
  }

  /// A key that spells a number.
  public init(intValue: Int) { self.init(String(intValue)) }

  package init(_ name: String, isWireName: Bool) {
    if isWireName { self.init(name) } else { self.init(stringValue: name) }
  }

  static var `super`: PathKey { PathKey(stringValue: "super") }
}

/// Spells paths as `$.items[3].price`, and `$["a.b"]` for a key that is no identifier.
package enum JSONPath {
  package static func spelling(of path: [any CodingKey]) -> String {
    "$" + path.map { $0.arrayIndex.map { "[\($0)]" } ?? step(key: $0.wireSpelling) }.joined()
  }

  /// One key with what leads it: `.name` or `["a.b"]`.
  package static func step(key: String) -> String {
    let isIdentifier: Bool =
      !key.isEmpty && key.utf8.count <= 200
      && key.unicodeScalars.enumerated().allSatisfy { index, scalar in
        scalar == "_" || scalar.properties.isAlphabetic
          || (index > 0 && ("0"..."9").contains(scalar))
      }
    return isIdentifier ? ".\(key)" : "[\(key.quotedForMessage(limit: 200))]"
  }
}

extension CodingKey {
  /// The index, if this key stands for an array's element.
  package var arrayIndex: Int? { intValue.flatMap { stringValue == "Index \($0)" ? $0 : nil } }

  package var wireSpelling: String { (self as? PathKey)?.wireName ?? stringValue }
}
