import Foundation

/// How a stream of bytes is divided into elements. Give one where the content does not show it.
///
/// ```swift
/// // Each line is an array, so the file starts like one large array.
/// let rows = DiscernDecoder().stream([Int].self, contentsOf: file, format: .jsonLines)
/// ```
public enum StreamFormat: Sendable, Hashable {
  /// JSON values one after another: on a line each (JSON Lines, NDJSON), indented, as objects with
  /// nothing between them, or as the records of RFC 7464. Blank lines are ignored.
  case jsonLines
  /// The elements of one top-level JSON array.
  case array
  /// Server-Sent Events whose data is JSON. The data `[DONE]` ends the stream.
  case serverSentEvents
}

extension StreamFormat {
  /// The format that a lower-case media type claims.
  package init?(claimedBy mediaType: String?) {
    guard let subtype: Substring = mediaType?.split(separator: "/").last else { return nil }
    if subtype == "event-stream" {
      self = .serverSentEvents
    } else if ["ndjson", "jsonl", "jsonlines", "json-lines"].contains(where: subtype.hasSuffix) {
      self = .jsonLines
    } else {
      return nil
    }
  }

  /// The format that a file's extension claims.
  package init?(claimedBy file: URL) {
    let suffix: String = file.pathExtension.lowercased()
    switch suffix {
    case "json": self = .array
    case "sse": self = .serverSentEvents
    default: self.init(claimedBy: suffix)
    }
  }
}
