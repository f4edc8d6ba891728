import Foundation

// These overloads take the dictionary literals that `JSONValue` and `Encodable` cannot: those that
// hold a variable, or values of mixed types.

extension RequestBody {
  /// A JSON object of any `Encodable` values, nil, and arrays and dictionaries of these.
  @_disfavoredOverload
  public static func json(
    _ members: sending KeyValuePairs<String, Any?>, isolation: isolated (any Actor)? = #isolation
  ) -> RequestBody {
    RequestBody(MixedValue(members), encodedOn: isolation)
  }

  /// Encodes on the actor that wrote the literal, since its values may be isolated to that actor.
  fileprivate init(_ value: MixedValue, encodedOn actor: (any Actor)?) {
    self.init(contentType: "application/json") {
      StreamedBody(try await value.encoded(by: $0.json, on: actor))
    }
  }
}

extension APIRequest {
  /// A POST request with a JSON object of mixed values.
  @_disfavoredOverload
  public static func post(
    _ path: APIPath, body: sending KeyValuePairs<String, Any?>, query: Query = [:],
    headers: HTTPHeaders = [:], isolation: isolated (any Actor)? = #isolation
  ) -> Self {
    post(
      path, body: RequestBody(MixedValue(body), encodedOn: isolation), query: query,
      headers: headers)
  }

  /// A PUT request with a JSON object of mixed values.
  @_disfavoredOverload
  public static func put(
    _ path: APIPath, body: sending KeyValuePairs<String, Any?>, query: Query = [:],
    headers: HTTPHeaders = [:], isolation: isolated (any Actor)? = #isolation
  ) -> Self {
    put(
      path, body: RequestBody(MixedValue(body), encodedOn: isolation), query: query,
      headers: headers)
  }

  /// A PATCH request with a JSON object of mixed values.
  @_disfavoredOverload
  public static func patch(
    _ path: APIPath, body: sending KeyValuePairs<String, Any?>, query: Query = [:],
    headers: HTTPHeaders = [:], isolation: isolated (any Actor)? = #isolation
  ) -> Self {
    patch(
      path, body: RequestBody(MixedValue(body), encodedOn: isolation), query: query,
      headers: headers)
  }
}

/// The unchecked `Sendable` is safe: the value came as a `sending` parameter, and is only read.
private struct MixedValue: Encodable, @unchecked Sendable {
  private let value: Any?

  init(_ value: Any?) { self.value = value }

  func encoded(by encoder: JSONEncoder, on _: isolated (any Actor)?) throws -> Data {
    try encoder.encode(self)
  }

  func encode(to encoder: any Encoder) throws {
    try _Output.withOutput(of: encoder) { output in
      switch value {
      case nil: try output.encodeNull()
      case let value as any Encodable: try output.encode(value)
      case let members as KeyValuePairs<String, Any?>:
        try output.beginObject()
        var seen: Set<String> = []
        for (key, member) in members where seen.insert(key).inserted {
          try output.encode(MixedValue(member), forKey: key)
        }
      case let members as [String: Any?]: try output.encode(members.mapValues(MixedValue.init))
      case let elements as [Any?]: try output.encode(elements.map(MixedValue.init))
      case let value?:
        throw output.failure("\(type(of: value)) is not Encodable")
      }
    }
  }
}
