import DiscernJSON
import DiscernTestSupport
import Testing

@Suite struct ContainerOrderTests {
  private enum Key: CodingKey { case a, b, c }

  private struct Script: Encodable {
    let run: (any Encoder) throws -> Void

    func encode(to encoder: any Encoder) throws { try run(encoder) }
  }

  private func text(_ run: @escaping (any Encoder) throws -> Void) throws -> String {
    try DiscernEncoder().text(of: Script(run: run))
  }

  private func object(_ run: @escaping (inout KeyedEncodingContainer<Key>) throws -> Void) throws
    -> String
  {
    try text {
      var container: KeyedEncodingContainer<Key> = $0.container(keyedBy: Key.self)
      try run(&container)
    }
  }

  @Test func keysKeepTheirOrderAndTheLastValueWins() throws {
    let json: String = try text {
      try ["c": 1].encode(to: $0)
      try ["a": 2].encode(to: $0)
      var single: any SingleValueEncodingContainer = $0.singleValueContainer()
      try single.encode(["c": [3]])
    }
    #expect(json == #"{"c":[3],"a":2}"#)
  }

  @Test func nestedContainersMayBeUsedInTurnsAndAskedForAgain() throws {
    let json: String = try object { outer in
      var first: KeyedEncodingContainer<Key> = outer.nestedContainer(keyedBy: Key.self, forKey: .b)
      var list: any UnkeyedEncodingContainer = outer.nestedUnkeyedContainer(forKey: .a)
      var inner: KeyedEncodingContainer<Key> = list.nestedContainer(keyedBy: Key.self)
      try outer.encode(0, forKey: .c)
      try list.encode(1)
      try first.encode(2, forKey: .c)
      try inner.encode(3, forKey: .a)
      var again: KeyedEncodingContainer<Key> = outer.nestedContainer(keyedBy: Key.self, forKey: .b)
      try again.encode(4, forKey: .a)
      try outer.encode(list.count, forKey: .c)
      #expect(inner.codingPath.map(\.stringValue) == ["a", "Index 0"])
    }
    #expect(json == #"{"b":{"c":2,"a":4},"a":[{"a":3},1],"c":2}"#)
  }

  @Test func aCustomKeyStrategySeesTheModelsPath() throws {
    let encoder = DiscernEncoder()
    encoder.keyEncodingStrategy = .custom {
      GeneratedModel.Key(stringValue: $0.map(\.stringValue).joined(separator: ">"))
    }
    #expect(
      try encoder.text(of: [1: [[2: [3: 0]]]]) == #"{"1":[{"1>Index 0>2":{"1>Index 0>2>3":0}}]}"#)
  }

  @Test func aCaughtErrorLeavesNothingBehind() throws {
    let json: String = try object { container in
      try container.encode(1, forKey: .a)
      let error: EncodingError? = #expect(throws: EncodingError.self) {
        try container.encode(["x": [1, Double.nan]], forKey: .b)
      }
      if case .invalidValue(_, let context) = error {
        #expect(context.codingPath.map(\.stringValue) == ["b", "x", "Index 1"])
      }
      try container.encode(2, forKey: .c)
    }
    #expect(json == #"{"a":1,"c":2}"#)
  }

  @Test func throwsWhereFoundationTrapsOrLosesData() {
    let scripts: [(any Encoder) throws -> Void] = [
      {
        try 1.encode(to: $0)
        try 2.encode(to: $0)
      },
      {
        try ["a": 1].encode(to: $0)
        try [1].encode(to: $0)
      },
      {
        try ["a": 1].encode(to: $0)
        try "text".encode(to: $0)
      },
      {
        try [1].encode(to: $0)
        _ = $0.container(keyedBy: Key.self)
      },
      { _ in },
      {
        try Script(run: {
          var single = $0.singleValueContainer()
          try single.encode(Decimal.nan)
        }).encode(to: $0)
      },
    ]
    for script in scripts { #expect(throws: EncodingError.self) { try text(script) } }
    #expect(throws: EncodingError.self) {
      try object {
        try $0.encode(1, forKey: .a)
        _ = $0.nestedContainer(keyedBy: Key.self, forKey: .a)
      }
    }
    #expect(throws: EncodingError.self) {
      try object {
        _ = $0.nestedUnkeyedContainer(forKey: .a)
        _ = $0.nestedContainer(keyedBy: Key.self, forKey: .a)
      }
    }
  }

  @Test func aContainerRefusesWritesOutOfItsTurn() throws {
    var kept: [KeyedEncodingContainer<Key>] = []
    _ = try object { kept = [$0, $0.nestedContainer(keyedBy: Key.self, forKey: .a)] }
    for var container in kept {
      #expect(throws: EncodingError.self) { try container.encode(1, forKey: .b) }
      #expect(container.codingPath.isEmpty)
    }
    #expect(throws: EncodingError.self) {
      try object { outer in
        var copy: KeyedEncodingContainer<Key> = outer
        try outer.encode(Script { _ in try copy.encode(1, forKey: .b) }, forKey: .a)
      }
    }
  }

  @Test func nestedContainersCountTowardsTheDepthLimit() {
    #expect(throws: EncodingError.self) {
      try text {
        var list: any UnkeyedEncodingContainer = $0.unkeyedContainer()
        for _ in 0..<100_000 { list = list.nestedUnkeyedContainer() }
      }
    }
  }
}
