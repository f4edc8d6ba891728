import DiscernJSON

/// The type of a response whose body does not matter. It decodes from any value, and from none.
///
/// ```swift
/// try await client.send(APIRequest<NoContent>.delete("/users/7"))
/// ```
public struct NoContent: Hashable, Sendable {
  /// Creates the one value.
  public init() {}
}

extension NoContent: _DirectDecodable, Encodable {
  /// Accepts any value.
  public init(from _: any Decoder) {}

  /// Accepts any value.
  public init(_from input: _Input) { input.exemptKeys() }

  /// A missing value is fine.
  public static var _absent: NoContent? { NoContent() }

  /// Writes an empty object.
  public func encode(to encoder: any Encoder) { _ = encoder.container(keyedBy: PathKey.self) }
}
