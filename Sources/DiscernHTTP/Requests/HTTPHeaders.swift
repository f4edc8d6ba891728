import Foundation

/// The header fields of a request or a response, in order. Names are compared without regard to
/// case.
///
///     var headers: HTTPHeaders = ["Accept-Language": "de"]
///     headers["accept-language"] = "fr"  // replaces "de"
///
/// A request whose header holds a line break throws `URLError.badURL`.
public struct HTTPHeaders: Sendable, Hashable {
  private struct Field {
    let name: String
    let key: String
    let value: String
    var isSecret: Bool = false
  }

  private var fields: [Field] = []

  /// No fields.
  public init() {}

  /// The fields of a dictionary, ordered by name.
  public init(_ dictionary: [String: String]) {
    for (name, value) in dictionary.sorted(by: { $0.key < $1.key }) { add(name, value) }
  }

  /// The value of a field, with repeated fields joined by commas. Setting it replaces them all.
  public subscript(name: String) -> String? {
    get {
      let values: [String] = values(for: name)
      return values.isEmpty ? nil : values.joined(separator: ", ")
    }
    set {
      let key: String = name.lowercased()
      fields.removeAll { $0.key == key }
      if let value: String = newValue { add(name, value) }
    }
  }

  /// Each value of a repeated field, such as `Set-Cookie`.
  public func values(for name: String) -> [String] {
    let key: String = name.lowercased()
    return fields.compactMap { $0.key == key ? $0.value : nil }
  }

  /// Adds a field, and keeps others of that name.
  public mutating func add(_ name: String, _ value: String) {
    fields.append(Field(name: name, key: name.lowercased(), value: value))
  }

  /// Sets a field that descriptions mask, whatever its name.
  mutating func setSecret(_ name: String, _ value: String) {
    self[name] = nil
    fields.append(Field(name: name, key: name.lowercased(), value: value, isSecret: true))
  }

  /// The lower-case names of the fields that `setSecret` has set.
  var secretKeys: Set<String> { Set(fields.filter(\.isSecret).map(\.key)) }

  /// Adds to the one `Cookie` field that a request may have.
  mutating func addCookies(_ pairs: [Parameter.Pair]) {
    self["Cookie"] = (values(for: "Cookie") + pairs.map { "\($0.name)=\($0.text)" }).joined(
      separator: "; ")
  }

  /// Whether both have the same values for each name. The order of different names does not count.
  public static func == (left: HTTPHeaders, right: HTTPHeaders) -> Bool {
    left.valuesByKey == right.valuesByKey
  }

  /// Hashes the values of each name.
  public func hash(into hasher: inout Hasher) { hasher.combine(valuesByKey) }

  private var valuesByKey: [String: [String]] {
    Dictionary(grouping: fields, by: \.key).mapValues { $0.map(\.value) }
  }

  /// These fields, with those of `others` in place of any of the same name.
  func overridden(by others: HTTPHeaders) -> HTTPHeaders {
    var merged: HTTPHeaders = self
    merged.fields.removeAll { field in others.fields.contains { $0.key == field.key } }
    merged.fields += others.fields
    return merged
  }

  /// The fields whose lower-case name passes a test.
  func keeping(_ isKept: (String) -> Bool) -> HTTPHeaders {
    var kept: HTTPHeaders = self
    kept.fields.removeAll { !isKept($0.key) }
    return kept
  }

  var mediaType: String? { self["Content-Type"]?.mediaType }

  var isCompressed: Bool {
    !["", "identity"].contains(self["Content-Encoding"]?.lowercased() ?? "")
  }
}

extension String {
  /// This `Content-Type` in lower case, and without its parameters.
  var mediaType: String { prefix { $0 != ";" }.trimmingCharacters(in: .whitespaces).lowercased() }
}

extension HTTPHeaders: ExpressibleByDictionaryLiteral {
  /// The given fields, in order.
  public init(dictionaryLiteral elements: (String, String)...) {
    for (name, value) in elements { add(name, value) }
  }
}

extension HTTPHeaders: RandomAccessCollection {
  /// The position of the first field.
  public var startIndex: Int { 0 }

  /// The position after the last field.
  public var endIndex: Int { fields.count }

  /// The field at a position.
  public subscript(position: Int) -> (name: String, value: String) {
    (fields[position].name, fields[position].value)
  }
}
