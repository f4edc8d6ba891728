import Discern

/// Models as programs have them, each beside a twin that is as easy as a model can be.
enum Ordinary {
  static let count: Int = 10_000

  /// The keys of a wide row, in the order in which its records declare them.
  static let wideKeys: [String] = [
    "id", "name", "active", "score", "city", "likes", "note", "rank", "country", "age", "verified",
    "weight", "team", "followers", "language", "level", "admin", "ratio",
  ]

  /// Rows with these keys of a wide row, in this order.
  static func wideDocument(keys: [String]) -> Data {
    document { row in
      keys.map { key in
        let value: String =
          switch key {
          case "name", "city", "note", "country", "team", "language": "\"\(key)\(row % 100)\""
          case "active", "verified", "admin": "\(row % 3 == 0)"
          case "score", "weight", "ratio": "\(row % 100).5"
          default: "\(row)"
          }
        return "\"\(key)\":\(value)"
      }.joined(separator: ",")
    }
  }

  /// Rows of four fields, of which `value` gives the last.
  static func narrowDocument(_ value: (Int) -> String) -> Data {
    document { #""id":\#($0),"name":"name\#($0)","score":\#($0 % 100).5,"value":"\#(value($0))""# }
  }

  private static func document(_ members: (Int) -> String) -> Data {
    Data("[\((1...count).map { "{\(members($0))}" }.joined(separator: ","))]".utf8)
  }

  @Record struct Wide {
    let id: Int
    let name: String
    let active: Bool
    let score: Double
    let city: String
    let likes: Int
    let note: String
    let rank: Int
    let country: String
    let age: Int
    let verified: Bool
    let weight: Double
    let team: String
    let followers: Int
    let language: String
    let level: Int
    let admin: Bool
    let ratio: Double
  }

  @Record struct Sparse {
    let id: Int?
    let name: String?
    let active: Bool?
    let score: Double?
    let city: String?
    let likes: Int?
    let note: String?
    let rank: Int?
    let country: String?
    let age: Int?
    let verified: Bool?
    let weight: Double?
    let team: String?
    let followers: Int?
    let language: String?
    let level: Int?
    let admin: Bool?
    let ratio: Double?
  }

  static let sparseKeys: [String] = ["id", "score", "note", "age", "team", "admin"]

  @Record struct Dense {
    let id: Int?
    let score: Double?
    let note: String?
    let age: Int?
    let team: String?
    let admin: Bool?
  }

  static let states: [String] = ["open", "closed", "merged", "draft"]

  enum RawState: String, Codable { case open, closed, merged, draft }

  @Union(.scalar) enum UnionState { case open, closed, merged, draft }

  @Record struct WithText {
    let id: Int
    let name: String
    let score: Double
    let value: String
  }

  @Record struct WithEnum {
    let id: Int
    let name: String
    let score: Double
    let value: RawState
  }

  @Record struct WithUnion {
    let id: Int
    let name: String
    let score: Double
    let value: UnionState
  }

  @Record struct Generic<Value> {
    let id: Int
    let name: String
    let score: Double
    let value: Value
  }

  @Record struct WithUUID {
    let id: Int
    let name: String
    let score: Double
    let value: UUID
  }

  @Record struct WithDate {
    let id: Int
    let name: String
    let score: Double
    @ISO8601 var value: Date
  }
}
