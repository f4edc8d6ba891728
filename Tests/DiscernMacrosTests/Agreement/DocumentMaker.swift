import DiscernTestSupport

/// Writes random documents for the agreement models, with faults if asked.
struct DocumentMaker {
  private var random: SeededGenerator
  /// One value in so many is replaced or left out; 0 for none.
  private let faultOdds: Int
  private let isSnakeCase: Bool

  init(seed: UInt64, faultOdds: Int, isSnakeCase: Bool = false) {
    random = SeededGenerator(seed: seed)
    self.faultOdds = faultOdds
    self.isSnakeCase = isSnakeCase
  }

  mutating func order(depth: Int = 2) -> String {
    var members: [(String, String)] = [
      ("orderId", pick("0", "-7", "9007199254740993", "1e2")), ("note", pick("null", text())),
      ("isPaid", pick("true", "false")), ("lines", array { $0.line() }),
      ("byName", pick("null", object([("a_b", line())]))), ("extraLines", array { $0.line() }),
      ("itemCount", pick("3", #""12""#)), ("unused", text()),
    ]
    if depth > 0 { members.append(("returns", array { $0.order(depth: depth - 1) })) }
    return object(members)
  }

  mutating func parcel(depth: Int = 2) -> String {
    let kind: String = pick("nodes", "nodes", "none", depth > 0 ? "nested" : "nodes")
    var members: [(String, String)] = [
      ("meta", object([("id", "4"), ("kind", "\"\(kind)\"")])), ("retry_count", pick("1", "null")),
      (pick("x", "y_z"), pick("[1,{}]", text())),
    ]
    if kind == "nodes" { members.append(("body", array { $0.node() })) }
    if kind == "nested" { members.append(("body", parcel(depth: depth - 1))) }
    return object(members)
  }

  private mutating func node() -> String {
    switch pick("line", "plain", "choice", "block", "new") {
    case "choice":
      let choice: (String, String) =
        Bool.random(using: &random) ? ("one", value()) : ("many", array { $0.value() })
      return object([("type", "7"), choice])
    case "block":
      let block: String = object([("type", #""text""#), ("text", text())])
      return object([("type", #""block""#), ("block", block), ("mood", pick(#""calm""#, text()))])
    case let tag:
      return line(with: [("type", "\"\(tag)\"")])
    }
  }

  private mutating func value() -> String {
    pick("1", text(), object([("x", "1")]), object([("x", "1"), ("y", "2")]))
  }

  private mutating func line(with others: [(String, String)] = []) -> String {
    object(
      others + [
        ("qty", pick("0", "255")), ("unitPrice", pick("0.1", "-3", "2.5e-3")),
        ("grid", array { $0.array { $0.pick("0", "null", "-12") } }),
        ("label", pick("null", "12", text())),
      ])
  }

  private mutating func text() -> String { pick(#""""#, #""a""#, #""é\n\"\ud83d\ude00""#) }

  private mutating func pick(_ choices: String...) -> String {
    choices[Int.random(in: choices.indices, using: &random)]
  }

  private mutating func isFault() -> Bool {
    faultOdds > 0 && Int.random(in: 0..<faultOdds, using: &random) == 0
  }

  private mutating func damaged(_ value: String) -> String {
    isFault()
      ? pick("null", "2.5", "256", #""x""#, #""1""#, "true", "[]", "{}", "[\(value)]") : value
  }

  private mutating func array(_ element: (inout Self) -> String) -> String {
    let elements: [String] = (0..<Int.random(in: 0...2, using: &random)).map { _ in
      let value: String = element(&self)
      return damaged(value)
    }
    return "[\(elements.joined(separator: ","))]"
  }

  private mutating func object(_ members: [(String, String)]) -> String {
    var written: [String] = []
    for (name, value): (String, String) in members where !isFault() {
      let key: String =
        isSnakeCase ? name.map { $0.isUppercase ? "_\($0.lowercased())" : "\($0)" }.joined() : name
      written.append("\"\(key)\":\(damaged(value))")
      if isFault() { written.append("\"\(key)\":\(damaged(value))") }
    }
    return "{\(written.shuffled(using: &random).joined(separator: ","))}"
  }
}
