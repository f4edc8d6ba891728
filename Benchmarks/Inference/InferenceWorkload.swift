import DiscernTestSupport
import Foundation

/// The kinds of JSON Lines that inference is measured on.
enum InferenceWorkload: String, CaseIterable {
  case events = "events of 6 types"
  case nestedIDs = "new ids in a field"
  case topLevelIDs = "new ids as only keys"

  /// What the models must contain for the run to count.
  var expectedSource: String {
    switch self {
    case .events: #"@Union(tag: "type""#
    case .nestedIDs: "let members: [String: Member]"
    case .topLevelIDs: "typealias Line = [String: "
    }
  }

  /// A line in which each `~` stands for a digit that is different every time.
  fileprivate func template(using generator: inout SeededGenerator) -> String {
    func pick(_ options: String...) -> String { options.randomElement(using: &generator) ?? "" }
    let user = """
      {"id":1~~~~~~~~,"login":"user~~~~~~~","role":"\(pick("admin", "member", "guest"))",\
      "verified":\(pick("true", "false")),"avatar_url":"https://example.com/u/~~~~~~~~.png"\
      \(pick("", #","bio":"Line one\nline two""#))}
      """
    switch self {
    case .events:
      let payload: String = pick(
        #""type":"comment","text":"Looks good to me, ~~~~~~~ times over","likes":1~~"#,
        #""type":"order","total":1~~.~~,"items":[{"sku":"A~~~~~","count":2},{"sku":"B~~~~~","count":1}]"#,
        #""type":"location","latitude":5~.~~~~~~~~~~~~~,"longitude":1~.~~~~~~"#,
        #""type":"follow","target":\#(user)"#,
        #""type":"upload","url":"https://example.com/f/~~~~~~~~~~","size":1~~~~~~,"tags":["a","b"]"#,
        #""type":"login","address":"10.1~.1~.1~","device":\#(pick("null", #""phone""#))"#)
      return """
        {"id":"evt_~~~~~~~~~~~~","created_at":"2025-03-1~T1~:2~:3~.~~~Z",\
        "region":"\(pick("north", "south", "east", "west"))","actor":\(user),\(payload)}
        """
    case .nestedIDs:
      return #"{"room":1~~~~~,"members":{"u~~~~~~~~~~~~":\#(user),"u~~~~~~~~~~~~":\#(user)}}"#
    case .topLevelIDs:
      return #"{"~~~~~~~~~~~~":{"score":1~~,"seen":true},"~~~~~~~~~~~~":{"score":2~,"seen":false}}"#
    }
  }
}

/// Blocks of lines that never repeat, made much faster than they can be read.
struct InferenceLines {
  private var generator: SeededGenerator = SeededGenerator(seed: 1)
  private var block: [UInt8] = []
  private let digitOffsets: [Int]

  init(_ workload: InferenceWorkload) {
    var lines: [UInt8] = []
    while lines.count < 1 << 20 { lines += (workload.template(using: &generator) + "\n").utf8 }
    digitOffsets = lines.indices.filter { lines[$0] == UInt8(ascii: "~") }
    block = lines
  }

  mutating func nextBlock() -> Data {
    for offset in digitOffsets { block[offset] = UInt8(ascii: "0") + UInt8(generator.next() % 10) }
    return Data(block)
  }
}
