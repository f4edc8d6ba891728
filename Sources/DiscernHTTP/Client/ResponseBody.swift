import Foundation

/// The body of a response, read under the client's time-out. Releasing it closes the connection.
package final class ResponseBody: Sendable {
  let status: Int
  let headers: HTTPHeaders
  /// The size of the whole body, if the server gave it and did not compress it.
  package let expectedLength: Int64?
  /// The request that this answers, after all redirects.
  let prepared: PreparedRequest
  private let nextChunk: @Sendable () async throws -> Data?
  private let timeLimit: TimeLimit
  private let received: Locked<Int64> = Locked(0)
  private let isClaimed: Locked<Bool> = Locked(false)

  init(_ response: TransportResponse, to prepared: PreparedRequest, timeLimit: TimeLimit) {
    status = response.status
    headers = response.headers
    nextChunk = response.nextChunk
    self.prepared = prepared
    self.timeLimit = timeLimit
    let isAsAnnounced: Bool =
      prepared.request.method != "HEAD" && status != 204 && status != 304
      && !headers.isCompressed
      && headers["Transfer-Encoding"] == nil
    expectedLength = isAsAnnounced ? headers["Content-Length"].flatMap { Int64($0) } : nil
  }

  var isSuccess: Bool { (200..<300).contains(status) }

  var isAccepted: Bool { isSuccess || prepared.acceptedStatuses.contains(status) }

  /// Marks the body as being read, and throws if it was read before.
  func claim() throws {
    try isClaimed.withValue { isClaimed in
      guard !isClaimed else {
        throw URLError(
          .resourceUnavailable, "the body has been read already", at: prepared.request.url)
      }
      isClaimed = true
    }
  }

  /// The stream format that the `Content-Type`, or a file's extension, claims.
  var declaredFormat: StreamFormat? {
    let url: URL = prepared.request.url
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
      throw URLError(.networkConnectionLost, cause, at: prepared.request.url)
    }
    if chunk != nil, isSuccess {
      prepared.onProgress?(DownloadProgress(receivedBytes: total, expectedBytes: expectedLength))
    }
    return chunk
  }

  private func tooLarge(_ limit: Int) -> URLError {
    let cause = "the body is larger than maxResponseBytes (\(limit))"
    return URLError(.dataLengthExceedsMaximum, cause, at: prepared.request.url)
  }
}
