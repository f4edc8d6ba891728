import Discern

/// Races unions and protocol values against a hand-written `switch` on Foundation's decoder.
func runModelBenchmarks() throws {
  typealias Items = Polymorph<ItemKind, [any Item]>
  let data: Data = GeneratedDocuments.feed(count: 20_000)
  let expected: [HandWrittenItem] = try JSONDecoder().decode([HandWrittenItem].self, from: data)
  var names: [String] = []
  var contestants: [() throws -> Void] = []
  func add<Feed: Codable>(
    _ name: String, _ type: Feed.Type, on decoder: JSONDecoder, types: [any Polymorphic.Type] = []
  ) throws {
    decoder.set(types: types, for: ItemKind.self)
    let written: Data = try DiscernEncoder().encode(decoder.decode(type, from: data))
    try Race.require(
      DiscernDecoder().decode([HandWrittenItem].self, from: written) == expected, name)
    names.append("\(name), \(Swift.type(of: decoder))")
    contestants.append { _ = try decoder.decode(type, from: data) }
  }
  try add("hand-written `switch`", [HandWrittenItem].self, on: JSONDecoder())
  try add("`@Union`", [UnionItem].self, on: JSONDecoder())
  try add("`@Union`", [UnionItem].self, on: DiscernDecoder())
  try add("`@Union` of records", [RecordItem].self, on: DiscernDecoder())
  try add("`@Lossy` `@Union` of records", Lossy<[RecordItem]>.self, on: DiscernDecoder())
  for unused in [[], ItemTypes.unused(192)] {
    let count: Int = unused.count + 8
    try add(
      "`@Polymorph`, \(count) types", Items.self, on: JSONDecoder(), types: unused + ItemTypes.plain
    )
    try add(
      "`@Polymorph` of records, \(count) types", Items.self, on: DiscernDecoder(),
      types: unused + ItemTypes.records)
  }
  let times: [Double] = try Race.times(contestants)
  printTable(
    [["Decoding the feed", "Times the first row's speed"]]
      + zip(names, times).map { [$0, (times[0] / $1).text(decimals: 2)] })
}
