/// One event of an event stream, as it was sent.
public struct ServerSentEvent: Sendable, Hashable {
  /// The event's name: `message` if it has none.
  public let name: String
  /// The last id that the server has sent, up to and including this event.
  public let id: String?
  /// The data, with a line feed between its lines.
  public let data: String

  /// Makes an event, as for a test.
  public init(name: String = "message", id: String? = nil, data: String) {
    self.name = name
    self.id = id
    self.data = data
  }
}
