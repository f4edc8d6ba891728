import Discern

/// One row of eight fields, declared with each feature that a model can use.
enum Rows {
  static func document(count: Int) -> Data {
    let rows: [String] = (1...count).map {
      #"{"user_id":\#($0),"user_name":"name\#($0)","is_active":\#($0 % 3 != 0),"#
        + #""score":\#($0 % 100).5,"city":"\#($0 % 2 == 0 ? "Oslo" : "Lisbon")","#
        + #""like_count":\#($0 % 50),"note":"hi there","rank":\#($0 % 9)}"#
    }
    return Data("[\(rows.joined(separator: ","))]".utf8)
  }

  /// The same values, each row as an array.
  static func arrays(of document: JSONValue) -> JSONValue {
    JSONValue(
      (document.array ?? []).map { row in JSONValue((row.keys ?? []).compactMap { row[$0] }) })
  }

  struct Synthesized: Codable {
    enum CodingKeys: String, CodingKey {
      case userId = "user_id"
      case userName = "user_name"
      case isActive = "is_active"
      case likeCount = "like_count"
      case score, city, note, rank
    }

    let userId: Int
    let userName: String
    let isActive: Bool
    let score: Double
    let city: String
    let likeCount: Int
    let note: String
    let rank: Int
  }

  struct SynthesizedCamelCase: Codable {
    let userId: Int
    let userName: String
    let isActive: Bool
    let score: Double
    let city: String
    let likeCount: Int
    let note: String
    let rank: Int
  }

  @Record(names: .snakeCase)
  struct Plain {
    let userId: Int
    let userName: String
    let isActive: Bool
    let score: Double
    let city: String
    let likeCount: Int
    let note: String
    let rank: Int
  }

  @Record
  struct CamelCase {
    let userId: Int
    let userName: String
    let isActive: Bool
    let score: Double
    let city: String
    let likeCount: Int
    let note: String
    let rank: Int
  }

  @Record(names: .snakeCase)
  struct Defaults {
    var userId: Int = 0
    var userName: String = ""
    var isActive: Bool = false
    var score: Double = 0
    var city: String = ""
    var likeCount: Int = 0
    var note: String = ""
    var rank: Int = 0
  }

  @Record(names: .snakeCase)
  struct WithExtras {
    let userId: Int
    let userName: String
    let isActive: Bool
    let score: Double
    let city: String
    let likeCount: Int
    let note: String
    let rank: Int
    @Extras var rest: [String: JSONValue]
  }

  @Record(names: .snakeCase)
  struct Activity {
    let likeCount: Int
    let note: String
    let rank: Int
  }

  @Record(names: .snakeCase)
  struct Flattening {
    let userId: Int
    let userName: String
    let isActive: Bool
    let score: Double
    let city: String
    @Flatten let activity: Activity
  }

  @Union(tag: "city")
  enum Place {
    @When("Lisbon") case lisbon(Activity)
    @When("Oslo") case oslo(Activity)
    @Otherwise case other(JSONValue)
  }

  @Record(names: .snakeCase)
  struct FlatteningUnion {
    let userId: Int
    let userName: String
    let isActive: Bool
    let score: Double
    @Flatten let place: Place
  }

  @Union(.untagged)
  enum Untagged {
    case id(Int)
    case row(Plain)
  }

  @Record(names: .snakeCase)
  struct Patches {
    var userId: Patch<Int> = .absent
    var userName: Patch<String> = .absent
    var isActive: Patch<Bool> = .absent
    var score: Patch<Double> = .absent
    var city: Patch<String> = .absent
    var likeCount: Patch<Int> = .absent
    var note: Patch<String> = .absent
    var rank: Patch<Int> = .absent
  }

  @Record(names: .snakeCase)
  struct Checked {
    @Check(.range(1...)) let userId: Int
    @Check(.length(1...40)) let userName: String
    let isActive: Bool
    @Check(.range(0...100)) let score: Double
    @Check(.length(...80)) let city: String
    let likeCount: Int
    let note: String
    let rank: Int
  }

  @Record(names: .snakeCase)
  final class Object {
    let userId: Int
    let userName: String
    let isActive: Bool
    let score: Double
    let city: String
    let likeCount: Int
    let note: String
    let rank: Int
  }

  @Record(.array)
  struct Positional {
    let userId: Int
    let userName: String
    let isActive: Bool
    let score: Double
    let city: String
    let likeCount: Int
    let note: String
    let rank: Int
  }
}
