import Foundation

/// Recognises the events that a server sends again after a reconnection.
///
/// A correct server repeats the events without an id that followed the last id. Others repeat the
/// last event too, or ignore `Last-Event-ID` and start over. An event is known by a hash of its id,
/// name and data, and only the latest ones are remembered, so memory stays constant.
struct ReplayFilter {
  private static let capacity: Int = 4096

  /// A ring of the latest events.
  private var recent: [Int] = []
  private var count: Int = 0
  private var firstID: String?
  /// How often each event may still be repeated. Empty once the stream has moved on.
  private var repeatable: [Int: Int] = [:]
  private var resumedID: String?

  mutating func reconnect(after id: String?) {
    resumedID = id
    repeatable = Dictionary(recent.map { ($0, 1) }, uniquingKeysWith: +)
  }

  /// Throws if the server starts over from further back than is remembered.
  mutating func isNew(_ frame: StreamFrame, at url: URL?) throws -> Bool {
    let hash: Int = Self.fingerprint(of: frame)
    if let times: Int = repeatable[hash], times > 0 {
      repeatable[hash] = times - 1
      return false
    }
    if frame.id != resumedID, !repeatable.isEmpty {
      guard count <= Self.capacity || frame.id != firstID else {
        let cause = "the server ignored Last-Event-ID and started the stream over"
        throw URLError(.badServerResponse, cause, at: url)
      }
      repeatable = [:]
    }
    firstID = firstID ?? frame.id
    if count < Self.capacity { recent.append(hash) } else { recent[count % Self.capacity] = hash }
    count += 1
    return true
  }

  private static func fingerprint(of frame: StreamFrame) -> Int {
    var hasher = Hasher()
    hasher.combine(frame.id)
    hasher.combine(frame.event)
    frame.bytes.withUnsafeBytes { hasher.combine(bytes: $0) }
    return hasher.finalize()
  }
}
