import DiscernJSON
import DiscernTestSupport
import Testing

/// What a hand-written `encode(to:)` may do, and Foundation's encoder allows.
@Suite struct RecoveryTests {
  private struct Refusal: Error {}

  private struct Key: CodingKey, ExpressibleByStringInterpolation {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init(stringLiteral name: String) { stringValue = name }
    init?(intValue _: Int) { nil }
  }

  private struct Script: Encodable {
    let run: (any Encoder) throws -> Void

    func encode(to encoder: any Encoder) throws { try run(encoder) }
  }

  private func object(_ run: @escaping (inout KeyedEncodingContainer<Key>) throws -> Void) -> Script
  {
    Script {
      var container = $0.container(keyedBy: Key.self)
      try run(&container)
    }
  }

  private func nested(_ keys: [Key], holding text: String, thenThrows: Bool = false) -> Script {
    object { outer in
      for key in keys {
        var inner = outer.nestedContainer(keyedBy: Key.self, forKey: key)
        try inner.encode(text, forKey: "x")
      }
      if thenThrows { throw Refusal() }
    }
  }

  private func either(_ first: Script, or second: Script) -> Script {
    Script {
      var single = $0.singleValueContainer()
      do { try single.encode(first) } catch { try single.encode(second) }
    }
  }

  @Test(arguments: Coders.allCases, [0, 40])
  func aFailedValueLeavesNoContainerBehind(coders: Coders, padding: Int) throws {
    let others: [Key] = (0..<padding).map { "k\($0)" }
    let first = nested(others + ["a"], holding: "A", thenThrows: true)
    let second = nested(others.reversed() + ["b", "a"], holding: "B")
    let value = object {
      var open = $0.nestedContainer(keyedBy: Key.self, forKey: "open")
      try $0.encode(either(first, or: second), forKey: "value")
      try open.encode(either(first, or: second), forKey: "value")
    }
    let expected = try Coders.foundation.encode(second)
    #expect(try coders.encode(value) == #"{"open":{"value":\#(expected)},"value":\#(expected)}"#)
  }

  @Test(arguments: Coders.sinceSwift63, [0, 40])
  func aNestedContainerGoesOnWithTheValueOfItsKey(coders: Coders, padding: Int) throws {
    let value = object { outer in
      try outer.encode(["a": [1], "b": [2]], forKey: "o")
      try outer.encode([["a": "],"]], forKey: "l")
      for index in 0..<padding { try outer.encode(0, forKey: "z\(index)") }
      var inner = outer.nestedContainer(keyedBy: Key.self, forKey: "o")
      try inner.encode(3, forKey: "b")
      var deeper = inner.nestedUnkeyedContainer(forKey: "a")
      try deeper.encode(deeper.count)
      var list = outer.nestedUnkeyedContainer(forKey: "l")
      try list.encode(list.count)
    }
    #expect(try coders.encode(value).hasPrefix(#"{"l":[{"a":"],"},1],"o":{"a":[1,1],"b":3}"#))
  }

  /// Random trees of values, nested containers and caught errors, each with what it must write.
  /// Foundation is no judge of them: it lets a failed value's members into the next value.
  @Test func aFailedValueLeavesNothingAnywhere() throws {
    typealias Tree = (script: Script, expected: JSONValue?)
    func tree(_ random: inout SeededGenerator, depth: Int) -> Tree {
      var expected: JSONValue? = [:]
      var steps: [(inout KeyedEncodingContainer<Key>) throws -> Void] = []
      for _ in 0..<(depth < 0 ? 0 : random.next() % 5) {
        let (name, number) = ("k\(random.next() % 3)", random.next() % 100)
        let key = Key(stringValue: name)
        let (one, other) = (tree(&random, depth: depth - 1), tree(&random, depth: depth - 1))
        switch random.next() % 6 {
        case 0:
          steps.append { try? $0.encode(one.script, forKey: key) }
          if let value = one.expected { expected?[name] = value }
        case 1, 2:
          steps.append { try $0.encode(either(one.script, or: other.script), forKey: key) }
          if let value = one.expected ?? other.expected {
            expected?[name] = value
          } else {
            expected = nil
          }
        case 3 where number < 50:
          steps.append { _ in throw Refusal() }
          expected = nil
        default:
          steps.append {
            var container = $0.nestedContainer(keyedBy: Key.self, forKey: key)
            try container.encode(number, forKey: "n\(number % 2)")
            try? container.encode(one.script, forKey: "k0")
          }
          var nested: JSONValue = expected?[name] ?? [:]
          nested["n\(number % 2)"] = JSONValue(number)
          if let value = one.expected { nested["k0"] = value }
          expected?[name] = nested
        }
      }
      return (object { for step in steps { try step(&$0) } }, expected)
    }
    var written = 0
    for seed: UInt64 in 0..<200 {
      var random = SeededGenerator(seed: seed)
      let (script, expected) = tree(&random, depth: 2)
      let actual = try? DiscernEncoder().text(of: script)
      #expect(actual == expected?.description, "seed \(seed)")
      if expected != nil { written += 1 }
    }
    #expect((100..<200).contains(written))
  }

  @Test(arguments: Coders.allCases) func aStrategyThatWritesNothingGivesAnEmptyObject(
    coders: Coders
  )
    throws
  {
    let encoder = coders.encoder()
    encoder.dateEncodingStrategy = .custom { _, _ in }
    encoder.dataEncodingStrategy = .custom { _, _ in }
    let silent = Script { _ in }
    let values: [any Encodable] = [Date(), Data(), Date?.some(Date()), Optional(silent)]
    for value in values + [either(silent, or: silent)] {
      #expect(try encoder.text(of: value) == "{}")
    }
  }

  @Test(arguments: [
    "myE\u{301}tat", "aB\u{301}C\u{301}d", "a\u{301}B", "E\u{301}tatMajor", "aİb", "xǅy",
  ])
  func snakeCaseSplitsBetweenWholeCharacters(key: String) throws {
    let texts = try Coders.allCases.map { coders in
      let encoder = coders.encoder()
      encoder.keyEncodingStrategy = .convertToSnakeCase
      return try encoder.text(of: object { try $0.encode(1, forKey: Key(stringValue: key)) })
    }
    #expect(texts[0] == texts[1])
  }

  @Test func keyStrategiesHoldForMoreKeysThanAreRemembered() throws {
    struct Row: Decodable {
      let values: [Int]

      init(from decoder: any Decoder) throws {
        let object = try decoder.container(keyedBy: Key.self)
        values = try object.allKeys.map { try object.decode(Int.self, forKey: $0) }
      }
    }
    let names = (0..<3000).map {
      "key\($0)Name" + String(repeating: "Long", count: $0 % 500 == 0 ? 200 : 0)
    }
    let rows = names.enumerated().map { index, name in
      object { try $0.encode(index, forKey: Key(stringValue: name)) }
    }
    let texts = try Coders.allCases.map { coders in
      let encoder = coders.encoder()
      encoder.keyEncodingStrategy = .convertToSnakeCase
      return try encoder.encode(rows)
    }
    #expect(texts[0] == texts[1])
    let decoder = DiscernDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    #expect(try decoder.decode([Row].self, from: texts[0]).flatMap(\.values) == Array(0..<3000))
  }
}
