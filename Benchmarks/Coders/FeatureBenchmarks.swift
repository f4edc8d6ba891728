import Discern

/// Races each feature of a model against the same rows without it.
func runFeatureBenchmarks(only names: [String]) throws {
  let data: Data = Rows.document(count: 10_000)
  let expected = try DiscernDecoder().decode(JSONValue.self, from: data)
  var rows: [(name: String, baseline: Int)] = []
  var contestants: [() throws -> Void] = []
  @discardableResult func add<Row: Codable>(
    _ name: String, _: Row.Type, against baseline: Int, convertsKeys: Bool = false,
    isArray: Bool = false,
    decoder: JSONDecoder = DiscernDecoder(), encoder: JSONEncoder = DiscernEncoder()
  ) throws -> Int {
    guard names.isEmpty || baseline == 0 || names.contains(where: name.contains) else { return 0 }
    if convertsKeys {
      decoder.keyDecodingStrategy = .convertFromSnakeCase
      encoder.keyEncodingStrategy = .convertToSnakeCase
    }
    let expected: JSONValue = isArray ? Rows.arrays(of: expected) : expected
    let data: Data = isArray ? try DiscernEncoder().encode(expected) : data
    let value = try decoder.decode([Row].self, from: data)
    try Race.require(
      DiscernDecoder().decode(JSONValue.self, from: encoder.encode(value)) == expected, name)
    contestants.append { _ = try decoder.decode([Row].self, from: data) }
    contestants.append { _ = try encoder.encode(value) }
    rows.append((name, baseline))
    return rows.count - 1
  }
  try add(
    "Foundation", Rows.Synthesized.self, against: 0, decoder: JSONDecoder(), encoder: JSONEncoder())
  let record: Int = try add("Plain record", Rows.Plain.self, against: 0)
  try add("With defaults", Rows.Defaults.self, against: record)
  try add("Under the key strategies", Rows.CamelCase.self, against: record, convertsKeys: true)
  try add("With `@Extras`", Rows.WithExtras.self, against: record)
  try add("With a flattened record", Rows.Flattening.self, against: record)
  try add("With a flattened union", Rows.FlatteningUnion.self, against: record)
  try add("In an untagged union", Rows.Untagged.self, against: record)
  try add("With a `Patch` for each property", Rows.Patches.self, against: record)
  try add("With checks on half of them", Rows.Checked.self, against: record)
  try add("As a class", Rows.Object.self, against: record)
  try add("As a row", Rows.Positional.self, against: record, isArray: true)
  let codable: Int = try add("Plain Codable", Rows.Synthesized.self, against: 0)
  try add(
    "Codable under the key strategies", Rows.SynthesizedCamelCase.self, against: codable,
    convertsKeys: true)

  let lister = DiscernDecoder()
  contestants.append {
    try Race.require(lister.failures([Rows.Plain].self, in: data).isEmpty, "failures")
  }

  let times: [Double] = try Race.times(contestants)
  let table: [[String]] = rows.enumerated().dropFirst().map { index, row in
    [row.name]
      + (0...1).map { direction in
        let ratio: Double = times[2 * row.baseline + direction] / times[2 * index + direction]
        return row.baseline == 0
          ? "\(ratio.text()) times Foundation" : "\((100 * ratio).text(decimals: 0))%"
      }
  }
  printTable([["10,000 rows", "Decode", "Encode"]] + table)
  let decodes: Double = times[times.count - 1] / times[2 * record]
  print("`failures` on the plain records takes \(decodes.text()) times as long as decoding them.")
}
