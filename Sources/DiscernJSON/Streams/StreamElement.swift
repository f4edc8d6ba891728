/// An element of a stream, with its place in the stream and the issues met in decoding it.
///
/// ```swift
/// for try await order in orders.withDetails() where !order.issues.isEmpty {
///   print(order.line, order.issues)
/// }
/// ```
public struct StreamElement<Value> {
  /// The decoded element.
  public let value: Value
  /// Its position among the elements, from 0. Those that were skipped count too.
  public let index: Int
  /// The line on which it starts, from 1.
  public let line: Int
  /// The name of a server-sent event: `message` if it has none. Nil in other formats.
  public let event: String?
  /// The last event id that the server has sent, up to and including this event.
  public let id: String?
  /// What was dropped, repaired or not known while decoding it.
  public let issues: [DecodingIssue]
}

extension StreamElement: Sendable where Value: Sendable {}
