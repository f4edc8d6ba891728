import Discern
import DiscernTestSupport

/// Races models as programs have them against their easy twins.
func runOrdinaryBenchmarks() throws {
  let (decoder, encoder): (DiscernDecoder, DiscernEncoder) = (DiscernDecoder(), DiscernEncoder())
  func contestants<Row: Codable>(_: Row.Type, _ data: Data) throws -> [() throws -> Void] {
    let rows: [Row] = try decoder.decode([Row].self, from: data)
    try Race.require(
      JSONValue(encoding: rows) == decoder.decode(JSONValue.self, from: data), "\(Row.self)")
    return [{ _ = try decoder.decode([Row].self, from: data) }, { _ = try encoder.encode(rows) }]
  }
  func row(
    _ name: String, _ model: (some Codable).Type, _ data: Data, twin: (some Codable).Type,
    named twinName: String, on twinData: Data? = nil
  ) throws -> [String] {
    let times: [Double] = try Race.times(
      contestants(model, data) + contestants(twin, twinData ?? data))
    return [name, twinName]
      + (0...1).map { "\((100 * times[2 + $0] / times[$0]).text(decimals: 0))%" }
  }

  var random = SeededGenerator(seed: 1)
  let shuffled: Data = Ordinary.wideDocument(keys: Ordinary.wideKeys.shuffled(using: &random))
  let states: Data = Ordinary.narrowDocument { _ in Ordinary.states[Int(random.next() % 4)] }
  let identifiers: Data = Ordinary.narrowDocument { _ in
    UUID(uuid: unsafeBitCast((random.next(), random.next()), to: uuid_t.self)).uuidString
  }
  let dates: Data = Ordinary.narrowDocument { _ in
    Date(timeIntervalSince1970: Double(random.next() % 2_000_000_000)).formatted(.iso8601)
  }
  let text: Ordinary.WithText.Type = Ordinary.WithText.self
  try printTable([
    ["10,000 rows", "Twin", "Decode", "Encode"],
    row(
      "18 keys in another order", Ordinary.Wide.self, shuffled, twin: Ordinary.Wide.self,
      named: "In the declared order", on: Ordinary.wideDocument(keys: Ordinary.wideKeys)),
    row(
      "6 of 18 optionals present", Ordinary.Sparse.self,
      Ordinary.wideDocument(keys: Ordinary.sparseKeys), twin: Ordinary.Dense.self,
      named: "A record of those 6"),
    row(
      "One of four fields is an `enum: String, Codable`", Ordinary.WithEnum.self, states,
      twin: Ordinary.WithUnion.self, named: "A scalar union"),
    row(
      "A generic record", Ordinary.Generic<String>.self, states, twin: text,
      named: "The same, not generic"),
    row(
      "One field is a `UUID`", Ordinary.WithUUID.self, identifiers, twin: text, named: "A `String`"),
    row(
      "One field is an `@ISO8601` date", Ordinary.WithDate.self, dates, twin: text,
      named: "A `String`"),
  ])
}
