/// Makes up an API at random, and JSON Lines that it might send. `scripts/check-inferred` compiles
/// this file too, so it imports nothing.
struct RandomSamples<Generator: RandomNumberGenerator> {
  private indirect enum Schema {
    case scalar([String])
    case array(Schema)
    case dictionary(Schema)
    case either([Schema])
    case object([Member])
    case union(key: String, cases: [(tag: String, members: [Member])])
    /// The whole sample again.
    case recursion
  }

  private struct Member {
    let key: String
    let schema: Schema
    var presence: Double = 1
  }

  private let keys: [String] = [
    "id", "name", "user", "users", "created_at", "imageURL", "image_url", "ImageURL", "class", "3d",
    "@id", "Self", "self", "", "data", "items", "children", "next", "value", "payload", "default",
    "x-rate-limit", "a.b", "größe", "名前", "TOTAL_COUNT", "user_ids", "line_1", "description",
    "labels", "properties", "error", "state", #"q\"\\(x)"#, #"\n"#, "42", "text/plain", "init",
    "a_rather_long_key_that_takes_up_most_of_a_line_and_then_goes_on_for_a_while_longer",
  ]
  private let tags: [String] = [
    #""text""#, #""image""#, #""tool_use""#, #""PushEvent""#, #""charge.failed""#, #""default""#,
    #""unknown""#, #""""#, #""a \"b\"""#, #""SHOUT""#, #""é""#, #""data""#, "0", "7", "-1", "null",
  ]
  private let scalars: [[String]] = [
    ["true", "false"], ["0", "-7", "9007199254740993"], ["1", "18446744073709551615"],
    ["0.1", "2", "-1.5e-7", "1.0", "0.30000000000000004"], ["0.1234567890123456789", "12.50"],
    ["1e400", "1"], ["-9223372036854775809", "3"], [#""a""#, #""b c""#, #""\u00e9\n""#, #""""#],
    [#""on""#, #""off""#], [#""2025-03-01T10:00:00Z""#, #""1999-12-31 23:59:59.25+01:00""#],
    [#""https://example.com/a?b=c%20d""#, #""http:\/\/localhost:8080""#], ["null"],
  ]

  private var generator: Generator

  init(using generator: Generator) { self.generator = generator }

  /// Samples of one new API.
  mutating func lines(count: Int) -> [String] {
    let root: Schema = chance(0.5) ? union(depth: 0) : .object(members(depth: 0, atLeast: 2))
    return (0..<count).map { _ in value(of: root, root: root, depth: 0) }
  }

  private mutating func chance(_ share: Double) -> Bool {
    Double.random(in: 0..<1, using: &generator) < share
  }

  private mutating func number(_ range: ClosedRange<Int>) -> Int {
    Int.random(in: range, using: &generator)
  }

  private mutating func pick<Item>(_ items: [Item]) -> Item { items[number(0...items.count - 1)] }

  private mutating func schema(depth: Int) -> Schema {
    switch depth > 2 ? 0 : number(0...15) {
    case 0...7: .scalar(pick(scalars) + (chance(0.2) ? ["null"] : []))
    case 8, 9: .array(schema(depth: depth + 1))
    case 10: .dictionary(schema(depth: depth + 1))
    case 11: .either([schema(depth: depth + 1), schema(depth: depth + 1)])
    case 12, 13: .object(members(depth: depth, atLeast: 0))
    case 14: union(depth: depth)
    default: .recursion
    }
  }

  private mutating func members(depth: Int, atLeast least: Int) -> [Member] {
    keys.shuffled(using: &generator).prefix(number(least...4)).map { key in
      Member(key: key, schema: schema(depth: depth + 1), presence: chance(0.25) ? 0.5 : 1)
    }
  }

  private mutating func union(depth: Int) -> Schema {
    let common: [Member] = members(depth: depth + 1, atLeast: 0)
    let form: Int = number(0...2)
    let cases: [(tag: String, members: [Member])] = tags.shuffled(using: &generator)
      .prefix(number(2...4)).map { tag in
        let own: [Member] = members(depth: depth, atLeast: 0)
        let key: String =
          form == 1 || tag.first != "\"" ? "body" : String(tag.dropFirst().dropLast())
        let payload: Schema = chance(0.7) ? .object(own) : schema(depth: depth + 1)
        return (tag, common + (form == 0 ? own : [Member(key: key, schema: payload)]))
      }
    return .union(key: pick(["type", "kind", "event_type", "op", "sport"]), cases: cases)
  }

  private mutating func value(of schema: Schema, root: Schema, depth: Int) -> String {
    switch schema {
    case .scalar(let values):
      return pick(values)
    case .array(let element):
      let items: [String] = (0..<number(0...3)).map { _ in
        value(of: element, root: root, depth: depth)
      }
      return "[\(items.joined(separator: ","))]"
    case .dictionary(let entry):
      let members: [Member] = (0..<number(0...3)).map {
        Member(key: "\(number(100...99_999))\($0)", schema: entry)
      }
      return object(members, root: root, depth: depth)
    case .either(let options):
      return value(of: pick(options), root: root, depth: depth)
    case .object(let members):
      return object(members, root: root, depth: depth)
    case .union(let key, let cases):
      let (tag, members): (String, [Member]) = pick(cases)
      return object(members + [Member(key: key, schema: .scalar([tag]))], root: root, depth: depth)
    case .recursion:
      return depth > 2 || chance(0.4) ? "null" : value(of: root, root: root, depth: depth + 1)
    }
  }

  /// A key may come twice, as it does in the wild.
  private mutating func object(_ members: [Member], root: Schema, depth: Int) -> String {
    var parts: [String] = []
    for member in members where chance(member.presence) {
      parts.append("\"\(member.key)\":\(value(of: member.schema, root: root, depth: depth))")
    }
    return "{\(parts.joined(separator: ","))}"
  }
}
