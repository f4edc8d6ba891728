import DiscernHTTP

/// The element of the network benchmarks: plain `Codable`, about 200 bytes.
struct LogEntry: Codable, Sendable {
  struct Author: Codable {
    let login: String
    let isStaff: Bool
  }

  let id: Int
  let kind: String
  let text: String
  let score: Double
  let tags: [String]
  let author: Author
  let parent: Int?

  /// The JSON of the entries with these ids.
  static func texts(_ ids: Range<Int>) throws -> [String] {
    let encoder = DiscernEncoder()
    return try ids.map { id in
      let entry = LogEntry(
        id: id, kind: ["note", "reply", "review"][id % 3],
        text: "Entry \(id) of a long log, with a \"quote\" and a café in it",
        score: Double(id % 1000) / 8, tags: ["swift", "json", "tag\(id % 50)"],
        author: Author(login: "user\(id % 977)", isStaff: id.isMultiple(of: 7)),
        parent: id.isMultiple(of: 2) ? id / 2 : nil)
      return String(decoding: try encoder.encode(entry), as: UTF8.self)
    }
  }
}
