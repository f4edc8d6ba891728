/// How a stream of bytes is divided into elements.
public enum StreamFormat: Sendable, Hashable {
  /// One JSON value on each line (JSON Lines, NDJSON). Blank lines are ignored.
  case jsonLines
  /// The elements of one top-level JSON array.
  case array
  /// Server-Sent Events whose data is JSON. The data `[DONE]` ends the stream.
  case serverSentEvents
}
