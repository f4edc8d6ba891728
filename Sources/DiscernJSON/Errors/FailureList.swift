import Foundation

/// What a value throws once all of its failures are in the list.
package struct FailuresListed: Error {
  package init() {}
}

/// The first failures of a document, by their place in it.
final class FailureList {
  static let capacity: Int = 100

  private var entries: [(offset: Int, failure: DecodingFailure)] = []
  /// How many values have failed or were passed over.
  fileprivate var count: Int = 0

  fileprivate func hasRoom(at offset: Int) -> Bool {
    entries.count < Self.capacity || offset < entries[Self.capacity - 1].offset
  }

  /// Two parts of a shared object may fail in the same way, which is one failure.
  fileprivate func add(_ failure: DecodingFailure, at offset: Int) {
    let isKnown: Bool = entries.contains {
      $0.offset == offset && $0.failure.path == failure.path && $0.failure.reason == failure.reason
    }
    guard !isKnown else { return }
    entries.insert(
      (offset, failure), at: entries.firstIndex { $0.offset > offset } ?? entries.count)
    if entries.count > Self.capacity { entries.removeLast() }
  }

  /// The failures with their lines and columns, which take one pass over the text.
  func failures(in data: Data) -> [DecodingFailure] {
    do {
      return try TextEncoding.withUTF8(of: data) { (text: ByteView) in
        var last: TextLocation?
        let hidden: [Range<Int>] = CredentialFinder.ranges(in: text)
        let credentials = KnownCredentials(in: text)
        return entries.map { offset, failure in
          let location = TextLocation(offset: offset, in: text, after: last)
          var placed: DecodingFailure = failure
          placed.place(at: location, in: text, masking: hidden)
          placed.maskCredentials { credentials }
          last = location
          return placed
        }
      }
    } catch {
      return [DecodingFailure(error, in: data)]
    }
  }
}

/// Goes on after a failure, while the mode `listsFailures`.
extension _Input {
  /// A number that grows with each value that fails.
  package var failureCount: Int { mode.listsFailures ? session?.failures?.count ?? 0 : 0 }

  /// Throws if a value has failed since `failureCount` was `count`.
  package func throwIfFailed(since count: Int) throws {
    if failureCount != count { throw FailuresListed() }
  }

  /// Reads the value, and lists its failure. Once the list is full, later values are skipped.
  package func listingFailure(_ read: (_Input) throws -> Void) throws {
    do {
      guard hasRoomForFailure else { throw FailuresListed() }
      try read(self)
    } catch {
      try list(error)
      if !(error is FailuresListed) { exemptKeys() }
    }
  }

  /// Lists an error of this value or of one inside it, or throws it if nothing may go on after it.
  package func list(_ error: any Error) throws {
    guard mode.listsFailures, let list: FailureList = session?.failures, let node,
      error is FailuresListed || !error.endsDecoding
    else { throw error }
    list.count += 1
    guard !(error is FailuresListed), hasRoomForFailure else { return }
    let path: [any CodingKey] = codingPath
    let details = ErrorDetails(error, at: path)
    let locator = PathLocator(Array(details.path.dropFirst(path.count)), from: node)
    list.add(
      DecodingFailure(
        details, at: wirePath + locator.path, found: locator.isComplete ? locator.node.phrase : nil),
      at: session?.host?.offsetInOutermostText ?? details.cause?.offset ?? locator.node.offset)
  }

  var hasRoomForFailure: Bool { session?.failures?.hasRoom(at: offsetInOutermostText) ?? true }

  private var offsetInOutermostText: Int {
    session?.host?.offsetInOutermostText ?? node?.offset ?? 0
  }
}
