import Discern
import DiscernTestSupport

/// The workloads that need no public file.
enum GeneratedDocuments {
  static let message: Data = Data(
    """
    {"id":8412907731,"channel":"general","text":"The build is green again, so the release goes out at noon.",\
    "sender":{"id":48213,"name":"release-bot"},"score":0.875,"isPinned":false,"tags":["ci","ship"]}
    """.utf8)

  /// An array of objects of 8 types with 4 to 8 fields each. Half have their tag first, half last.
  static func feed(count: Int) -> Data {
    var data = Data()
    writeFeed(count: count) { data.append($0) }
    return data
  }

  static func writeFeed(count: Int, to write: (Data) throws -> Void) rethrows {
    var random = SeededGenerator(seed: 1)
    for id in 0..<count {
      let (tag, fields): (String, String) = item(using: &random)
      let members: [String] = ["\"type\":\"\(tag)\"", "\"id\":\(1_000_000 + id),\(fields)"]
      let object: String = (id.isMultiple(of: 2) ? members : members.reversed()).joined(
        separator: ",")
      try write(Data("\(id == 0 ? "[" : ","){\(object)}".utf8))
    }
    try write(Data("]".utf8))
  }

  private static let words: [String] = [
    "river", "market", "café", "window", "light", "north", "garden", "quiet", "station", "paper",
    "morning", "bridge",
  ]

  private static func item(using random: inout SeededGenerator) -> (tag: String, fields: String) {
    func number(_ limit: UInt64) -> UInt64 { random.next() % limit }
    func text(_ count: Int) -> String {
      "\"\((0..<count).map { _ in words[Int(number(12))] }.joined(separator: " "))\""
    }
    func user() -> String { "\"user\(number(100_000))\"" }
    func url() -> String { "\"https://example.com/media/\(number(1_000_000_000))\"" }
    func flag() -> Bool { number(2) == 0 }
    func real(_ limit: UInt64, decimals: Double) -> Double { Double(number(limit)) / decimals }
    switch number(8) {
    case 0:
      return (
        "post",
        #""author":\#(user()),"body":\#(text(10)),"likes":\#(number(5000)),"isPinned":\#(flag())"#
      )
    case 1:
      let caption: String = flag() ? ",\"caption\":\(text(4))" : ""
      return (
        "photo", #""url":\#(url()),"width":\#(number(4000)),"height":\#(number(3000))\#(caption)"#
      )
    case 2:
      return (
        "video",
        #""url":\#(url()),"title":\#(text(3)),"duration":\#(real(360_000, decimals: 100)),"width":1920,"#
          + #""height":1080,"isLive":\#(flag()),"views":\#(number(10_000_000))"#
      )
    case 3: return ("link", #""url":\#(url()),"title":\#(text(5)),"site":"example.com""#)
    case 4:
      return (
        "poll",
        #""question":\#(text(6)),"options":[\#(text(1)),\#(text(1)),\#(text(2))],"#
          + #""votes":[\#(number(900)),\#(number(900)),\#(number(900))],"isClosed":\#(flag())"#
      )
    case 5:
      return (
        "place",
        #""name":\#(text(2)),"latitude":\#(real(90_000_000, decimals: 1e6)),"#
          + #""longitude":\#(real(180_000_000, decimals: 1e6)),"city":\#(text(1)),"rating":\#(real(50, decimals: 10))"#
      )
    case 6:
      return (
        "offer",
        #""product":\#(text(3)),"cents":\#(number(100_000)),"currency":"EUR","stock":\#(number(500)),"#
          + #""seller":\#(user()),"isSponsored":\#(flag())"#
      )
    default:
      return (
        "follow",
        #""follower":\#(user()),"followed":\#(user()),"time":\#(1_700_000_000 + number(9_000_000))"#
      )
    }
  }
}
