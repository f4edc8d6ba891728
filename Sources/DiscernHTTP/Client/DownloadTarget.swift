import Foundation

/// Decides whether a response's body replaces the downloaded file, continues it, or is refused.
struct DownloadTarget {
  /// How many bytes of the old file come before the body.
  let keptBytes: Int64
  /// How many bytes the body must have, if it is a range.
  let rangeLength: Int64?
  /// Whether an empty body stands for an empty file, and not for no file.
  let mayBeEmpty: Bool

  /// Nil if the body is not the file, as under "202 Accepted".
  ///
  /// - Throws: `URLError` if saving it could leave a damaged file.
  init?(_ body: ResponseBody, oldSize: Int64) throws {
    let request: TransportRequest = body.prepared.request
    guard body.isSuccess, request.method != "HEAD", ![202, 204, 205].contains(body.status) else {
      return nil
    }
    func refusal(_ cause: String) -> URLError {
      URLError(.badServerResponse, "\(cause); the file is unchanged", at: request.url)
    }
    guard !body.headers.isCompressed || request.headers["Accept-Encoding"] != "identity" else {
      throw refusal(
        "the server has compressed the download, and this transport cannot tell whether it is "
          + "whole; give the request an Accept-Encoding header to take it anyway")
    }
    mayBeEmpty = body.status == 200 || body.status == 203
    // Some servers send a range under 200.
    guard let sent = ByteRange(contentRange: body.headers["Content-Range"]) else {
      guard body.status != 206 else {
        throw refusal("the server has sent a part of the file, but not as one range of bytes")
      }
      (keptBytes, rangeLength) = (0, nil)
      return
    }
    let asked: Substring? = request.headers["Range"]?.split(separator: "=").last
    let isToEnd: Bool = asked?.hasSuffix("-") ?? true
    let askedStart: Int64? = asked.map { Int64($0.prefix { $0 != "-" }) } ?? 0
    // A new file may be just a range that has both of its ends. Any other range continues the file.
    let isExcerpt: Bool = oldSize == 0 && !isToEnd
    let startsRight: Bool =
      askedStart.map { isExcerpt ? sent.start == $0 : sent.start <= $0 } ?? true
    guard startsRight, !isToEnd || sent.isLast ?? (asked != nil) else {
      throw refusal("the server has sent only \(sent), which is not what was asked for")
    }
    let isWhole: Bool = sent.start == 0 && sent.isLast == true
    guard isExcerpt || isWhole || (sent.start...sent.end).contains(oldSize) else {
      throw refusal("\(sent) do not continue the \(oldSize) bytes of the file")
    }
    (keptBytes, rangeLength) = (min(sent.start, oldSize), sent.end - sent.start)
  }
}

/// What `Content-Range: bytes 1000-1999/2000` says (RFC 9110, section 14.4).
private struct ByteRange: CustomStringConvertible {
  let start: Int64
  /// The position after the last byte.
  let end: Int64
  /// Whether the range reaches the end of the resource. Nil if the server does not know.
  let isLast: Bool?

  init?(contentRange header: String?) {
    let words: [Substring] = header?.split(whereSeparator: " =-/".contains) ?? []
    guard words.count == 4, words[0].lowercased() == "bytes", let first = Int64(words[1]),
      let last = Int64(words[2]), first <= last, last < .max
    else { return nil }
    (start, end, isLast) = (first, last + 1, Int64(words[3]).map { $0 == last + 1 })
  }

  var description: String { "the bytes \(start) to \(end - 1)" }
}
