import Foundation

/// How an array of strings, numbers or booleans is spelled in a query or a form. An array of objects
/// or of arrays is always indexed.
public enum ArrayStyle: Sendable, Hashable {
  /// `a=1&a=2`
  case repeated
  /// `a[]=1&a[]=2`
  case brackets
  /// `a[0]=1&a[1]=2`
  case indexed
  /// `a=1,2`
  case commas
}

extension APIRequest {
  /// Sets the value whose properties follow `query`, through the strategies of the client's encoder.
  public mutating func setParameters(_ value: some Encodable & Sendable) {
    parameters = { try $0.formEncoded(value) }
  }

  /// The same for a value that belongs to the main actor, and is encoded there.
  @MainActor public mutating func setParameters(_ value: some Encodable) {
    parameters = { @MainActor in try $0.formEncoded(value) }
  }

  /// A GET request whose query is the properties of a value.
  public static func get(
    _ path: APIPath, parameters: some Encodable & Sendable, headers: HTTPHeaders = [:]
  ) -> Self {
    var request: Self = get(path, headers: headers)
    request.setParameters(parameters)
    return request
  }

  /// A GET request whose query is the properties of a value that belongs to the main actor.
  @MainActor
  public static func get(_ path: APIPath, parameters: some Encodable, headers: HTTPHeaders = [:])
    -> Self
  {
    var request: Self = get(path, headers: headers)
    request.setParameters(parameters)
    return request
  }

  /// A DELETE request whose query is the properties of a value.
  public static func delete(
    _ path: APIPath, parameters: some Encodable & Sendable, headers: HTTPHeaders = [:]
  ) -> Self {
    var request: Self = delete(path, headers: headers)
    request.setParameters(parameters)
    return request
  }

  /// A DELETE request whose query is the properties of a value that belongs to the main actor.
  @MainActor
  public static func delete(_ path: APIPath, parameters: some Encodable, headers: HTTPHeaders = [:])
    -> Self
  {
    var request: Self = delete(path, headers: headers)
    request.setParameters(parameters)
    return request
  }
}

extension BodyContext {
  /// A value as the percent-encoded pairs of a query or a form, with nested values as `a[b]=1`.
  func formEncoded(_ value: some Encodable) throws -> String {
    let json = try JSONValue(encoding: value, using: encoder)
    guard json.isNull || json.keys != nil else {
      throw refusal("parameters must encode as an object, which gives them their names")
    }
    var pairs: [String] = []
    // What is still to be spelled, last first.
    var pending: [(name: String, value: JSONValue)] = Self.members(of: json).reversed()
    while let (name, value) = pending.popLast() {
      guard let children = try children(of: value, named: name) else {
        let texts: [String] = (value.array ?? [value]).map { PercentEncoding.encode($0.formText) }
        pairs.append(PercentEncoding.encode(name) + "=" + texts.joined(separator: ","))
        continue
      }
      pending += children.reversed()
    }
    return pairs.joined(separator: "&")
  }

  /// Nil for a value that is one pair.
  private func children(of value: JSONValue, named name: String) throws -> [(
    name: String, value: JSONValue
  )]? {
    if let elements: [JSONValue] = value.array {
      let isNested: Bool = elements.contains { $0.array != nil || $0.keys != nil }
      switch isNested || elements.isEmpty ? .indexed : arrayStyle {
      case .repeated: return elements.map { (name, $0) }
      case .brackets: return elements.map { (name + "[]", $0) }
      case .indexed: return elements.enumerated().map { ("\(name)[\($0)]", $1) }
      case .commas: return nil
      }
    }
    guard value.keys != nil else { return nil }
    return try Self.members(of: value).map { key, member in
      // Servers look for brackets after they have undone percent-encoding, so nothing escapes one.
      guard !key.isEmpty, !key.utf8.contains(where: "[]".utf8.contains) else {
        throw refusal(
          "the key \(key.quotedForMessage()) in \(name.quotedForMessage()) is empty or has a bracket, "
            + "and would be read as another parameter")
      }
      return ("\(name)[\(key)]", member)
    }
  }

  private static func members(of object: JSONValue) -> [(name: String, value: JSONValue)] {
    (object.keys ?? []).compactMap { key in object[key].map { (key, $0) } }
  }

  private func refusal(_ cause: String) -> EncodingError {
    .invalidValue((), .init(codingPath: [], debugDescription: cause))
  }
}

extension JSONValue {
  /// Null is an empty value, which is how forms clear a field.
  var formText: String { string ?? (isNull ? "" : description) }
}
