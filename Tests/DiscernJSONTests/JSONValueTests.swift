import DiscernJSON
import DiscernTestSupport
import Testing

@Suite struct JSONValueTests {
  @Test func keepsOrderAndDigits() throws {
    let json: String =
      #"{"z":1.50,"a":[9007199254740993,1E400,-0.0],"snake_key":{"camelKey":null}}"#
    let (decoder, encoder): (DiscernDecoder, DiscernEncoder) = (DiscernDecoder(), DiscernEncoder())
    (decoder.keyDecodingStrategy, encoder.keyEncodingStrategy) = (
      .convertFromSnakeCase, .convertToSnakeCase
    )
    let value: JSONValue = try decoder.decode(JSONValue.self, from: Data(json.utf8))
    #expect(try encoder.text(of: value) == json)
    #expect(value.keys == ["z", "a", "snake_key"] && value.description == json)
  }

  @Test(arguments: Coders.allCases) func roundTripsOnEveryCoder(coders: Coders) throws {
    let json: String =
      #"{"a":[true,null,"x",0.1,-3,18446744073709551615,0.12345678901234567890123],"b":{}}"#
    #expect(try coders.encode(coders.decode(JSONValue.self, json)) == json)
  }

  @Test func worksWithPropertyLists() throws {
    let value: JSONValue = ["a": [1, 2.5, true, "x", 9_007_199_254_740_993], "b": [:]]
    #expect(
      try PropertyListDecoder().decode(JSONValue.self, from: PropertyListEncoder().encode(value))
        == value)
  }

  @Test func accessorsGiveOnlyTheirOwnKind() throws {
    let value: JSONValue = ["n": 2.0, "r": 2.5, "s": "2", "b": true, "list": [.null]]
    #expect(
      [value["n"]?.int, value["r"]?.int, value["s"]?.int, value["b"]?.int] == [2, nil, nil, nil])
    #expect(value["r"]?.double == 2.5 && value["r"]?.decimal == 2.5 && value["b"]?.bool == true)
    #expect(
      value["list"]?[0]?.isNull == true && value["list"]?[1] == nil && value["list"]?[-1] == nil)
    #expect(value[0] == nil && value.array == nil && value.object?.count == 5)
    #expect(try value["list"]?.decode([Int?].self) == [nil])
    #expect(JSONValue(Double.nan) == nil && JSONValue(number: "1x") == nil)
  }

  @Test func equalityIgnoresKeyOrderAndSpelling() throws {
    let values: [JSONValue] = try Coders.discern.decode(
      [JSONValue].self, #"[{"a":1,"b":[100]},{"b":[1e2],"a":1.0}]"#)
    #expect(Set(values).count == 1)
    let distinct: [JSONValue] = [
      1, "1", true, [1], ["1": 1], .null, 9_007_199_254_740_993, 9_007_199_254_740_992,
    ]
    #expect(distinct.allSatisfy { value in distinct.count { $0 == value } == 1 })
  }

  @Test func membersAreSetInPlace() throws {
    var value = try JSONValue(encoding: ["b": ["n": 1]])
    value["a"] = true
    value["c"] = "x"
    value["b"]?["n"] = 2
    value["a"] = nil
    #expect(value.description == #"{"b":{"n":2},"c":"x"}"#)
  }

  @Test func editsLeaveCopiesAloneAndKeepTheOrder() {
    var value: JSONValue = ["a": [:], "n": 1]
    let original = value
    for index in 0..<100 { value["a"]?["k\(index)"] = JSONValue(index) }
    let full = value
    for index in 0..<98 { value["a"]?["k\(index)"] = nil }
    value["a"]?["k0"] = true
    value["n"]?["gone"] = nil
    value["none"]?["x"] = 1
    #expect(value.description == #"{"a":{"k98":98,"k99":99,"k0":true},"n":1}"#)
    #expect(original == ["a": [:], "n": 1] && full["a"]?.keys?.count == 100)
  }

  @Test func valuesThatDifferDeepDownHashApart() {
    let values = (0..<200).map { number in
      (0..<12).reduce(JSONValue(number)) { inner, _ in [["k": inner]] }
    }
    #expect(Set(values.map(\.hashValue)).count == 200)
    let (one, other): (JSONValue, JSONValue) = (["a": 1.0, "b": [2]], ["b": [2], "a": 1])
    #expect(one.hashValue == other.hashValue)
    #expect(JSONValue([1, 2]).hashValue != JSONValue([2, 1]).hashValue)
  }

  @Test(arguments: ["-0", "-0.0", "-0e3"])
  func aNegativeZeroKeepsItsSignOnFoundationsEncoder(text: String) throws {
    let value = try DiscernDecoder().decode(JSONValue.self, from: Data(text.utf8))
    let number = try JSONDecoder().decode(Double.self, from: JSONEncoder().encode(value))
    #expect(number == 0 && number.sign == .minus)
  }

  @Test func aValueMayBeDeeperThanAnyStack() async {
    let results = await onThread(kilobytes: 256) {
      func deep() -> JSONValue {
        (0..<20_000).reduce(.null) { inner, level in
          var edited: JSONValue = [:]
          edited["k"] = inner
          return [[inner], ["k": inner], edited][level % 3]
        }
      }
      var dumped = ""
      dump(deep(), to: &dumped)
      return [deep() == deep(), deep().hashValue == deep().hashValue, dumped.contains("too deep")]
    }
    #expect(results == [true, true, true])
  }
}
