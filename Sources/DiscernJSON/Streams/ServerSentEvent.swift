/// One server-sent event with its data as text, for a stream that is not to be decoded as JSON.
///
/// ```swift
/// for try await event in response.events { print(event.name, event.data) }
/// ```
public struct ServerSentEvent: Sendable, Hashable {
  /// The event's name: `message` if it has none.
  public let name: String
  /// The last id that the server has sent, up to and including this event.
  public let id: String?
  /// The data, with a line feed between its lines.
  public let data: String

  /// Creates an event.
  public init(name: String = "message", id: String? = nil, data: String) {
    self.name = name
    self.id = id
    self.data = data
  }
}
