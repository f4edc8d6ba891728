import Discern

/// A message of about 200 bytes, in plain Codable.
enum PlainMessage {
  struct Document: Codable, Equatable, Sendable {
    let id: Int
    let channel: String
    let text: String
    let sender: Sender
    let score: Double
    let isPinned: Bool
    let tags: [String]
  }

  struct Sender: Codable, Equatable, Sendable {
    let id: Int
    let name: String
  }
}

/// A message of about 200 bytes, as records.
enum RecordMessage {
  @Record
  struct Document: Equatable, Sendable {
    let id: Int
    let channel: String
    let text: String
    let sender: Sender
    let score: Double
    let isPinned: Bool
    let tags: [String]
  }

  @Record
  struct Sender: Equatable, Sendable {
    let id: Int
    let name: String
  }
}
