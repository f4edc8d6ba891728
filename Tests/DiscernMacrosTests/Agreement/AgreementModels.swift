import DiscernMacros

/// One model twice: in synthesized `Codable`, and as records. Their descriptions are alike.
enum Synthesized {
  struct Order: Codable, Equatable {
    let orderId: Int64
    let note: String?
    let isPaid: Bool
    let lines: [Line]
    let byName: [String: Line]?
    @Lossy var extraLines: [Line]
    @Lenient var itemCount: Int
    let returns: [Order]?
  }

  struct Line: Codable, Equatable {
    let qty: UInt8
    let unitPrice: Double
    let grid: [[Int?]]
    @Lenient var label: String?
  }
}

enum Generated {
  @Record struct Order: Equatable {
    let orderId: Int64
    let note: String?
    let isPaid: Bool
    let lines: [Line]
    let byName: [String: Line]?
    @Lossy var extraLines: [Line]
    @Lenient var itemCount: Int
    let returns: [Order]?
  }

  @Record struct Line: Equatable {
    let qty: UInt8
    let unitPrice: Double
    let grid: [[Int?]]
    @Lenient var label: String?
  }
}

/// A record with a union of every form in it.
@Record(names: .snakeCase)
struct Parcel: Equatable {
  @WireKey(["meta", "id"]) var id: Int
  var retryCount: Int? = 3
  @Flatten var body: Body
  @Extras var rest: [String: JSONValue]

  @Union(tag: ["meta", "kind"], content: "body")
  indirect enum Body: Equatable {
    case nodes([Node])
    case nested(Parcel)
    case none
  }

  @Union(tag: "type")
  enum Node: Equatable {
    case line(Generated.Line)
    case plain(Synthesized.Line)
    @When(7) case choice(Choice)
    case block(block: Block, mood: Mood?)
    @Otherwise case other(JSONValue)
  }

  @Union(.keyed)
  enum Choice: Equatable {
    case one(Value)
    case many([Value])
  }

  @Union(.untagged)
  enum Value: Equatable {
    case number(Int)
    case text(String)
    case point(x: Int)
    case pair(x: Int, y: Int)
  }

  @Union(tag: "type", content: .namedByTag)
  enum Block: Equatable {
    case text(String)
  }

  @Union(.scalar)
  enum Mood: Equatable {
    case calm
    @Otherwise case other(String)
  }
}
