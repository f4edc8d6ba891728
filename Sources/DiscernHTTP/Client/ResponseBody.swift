import Foundation

/// The body of a response, read under the client's time-out. Releasing it closes the connection.
package final class ResponseBody: Sendable {
  package let status: Int
  package let headers: HTTPHeaders
  /// The size of the whole body, if the server gave it and did not compress it.
  package let expectedLength: Int64?
  /// The request that this answers, after all redirects.
  let hop: Hop
  private let nextChunk: @Sendable () async throws -> Data?
  private let timeLimit: TimeLimit
  private let received: Locked<Int64> = Locked(0)
  private let isClaimed: Locked<Bool> = Locked(false)

  init(_ response: TransportResponse, to hop: Hop, timeLimit: TimeLimit) {
    status = response.status
    headers = response.headers
    nextChunk = response.nextChunk
    self.hop = hop
    self.timeLimit = timeLimit
    let isAsAnnounced: Bool =
      hop.request.method != "HEAD" && status != 204 && status != 304
      && (headers["Content-Encoding"]?.lowercased() ?? "identity") == "identity"
      && headers["Transfer-Encoding"] == nil
    expectedLength = isAsAnnounced ? headers["Content-Length"].flatMap { Int64($0) } : nil
  }

  var isSuccess: Bool { (200..<300).contains(status) }

  var isAccepted: Bool { isSuccess || hop.acceptedStatuses.contains(status) }

  /// Throws for all but the first who wants to read the body.
  func claim() throws {
    try isClaimed.withValue { isClaimed in
      guard !isClaimed else {
        throw URLError(.resourceUnavailable, "the body has been read already", at: hop.request.url)
      }
      isClaimed = true
    }
  }

  /// The stream format that the `Content-Type`, or a file's extension, claims.
  package var declaredFormat: StreamFormat? {
    let url: URL = hop.request.url
    return url.isFileURL ? StreamFormat(claimedBy: url) : StreamFormat(claimedBy: headers.mediaType)
  }

  /// The next bytes, or nil at the end. The time that passes between calls does not count.
  package func next() async throws -> Data? {
    try await timeLimit.run { try await self.readChunk() }
  }

  /// The body up to `limit`, and the fault that cut it short, if any.
  func collect(limit: Int) async -> (Data, (any Error)?) {
    let collected: Locked<Data> = Locked(Data())
    var fault: (any Error)?
    do {
      if isAccepted, expectedLength ?? 0 > limit { throw tooLarge(limit) }
      try await timeLimit.run {
        while let chunk: Data = try await self.readChunk() {
          try collected.withValue { data in
            let room: Int = max(limit, 0) - data.count
            data.append(chunk.prefix(room))
            guard chunk.count <= room else { throw self.tooLarge(limit) }
          }
        }
      }
    } catch {
      fault = error
    }
    return (collected.withValue { $0 }, fault)
  }

  private func readChunk() async throws -> Data? {
    try Task.checkCancellation()
    let chunk: Data? = try await nextChunk()
    timeLimit.restart()
    let total: Int64 = received.withValue { count in
      count += Int64(chunk?.count ?? 0)
      return count
    }
    if chunk == nil, let expected: Int64 = expectedLength, total < expected {
      let cause = "the body ended after \(total) of \(expected) bytes"
      throw URLError(.networkConnectionLost, cause, at: hop.request.url)
    }
    if chunk != nil, isSuccess {
      hop.onProgress?(DownloadProgress(receivedBytes: total, expectedBytes: expectedLength))
    }
    return chunk
  }

  private func tooLarge(_ limit: Int) -> URLError {
    let cause = "the body is larger than maxResponseBytes (\(limit))"
    return URLError(.dataLengthExceedsMaximum, cause, at: hop.request.url)
  }
}
