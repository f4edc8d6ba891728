import Discern

/// Measures feeding a `PartialDecoder` and taking a snapshot, against decoding the whole text.
func runPartialBenchmarks() throws {
  var rows: [[String]] = [
    [
      "Partial JSON", "Feeding, in Foundation's decodes", "A snapshot, in our decodes",
      "Feeding, ms a MB", "A snapshot, ms a MB",
    ]
  ]
  let itemSize: Int = GeneratedDocuments.feed(count: 1000).count / 1000
  for megabytes in [1, 10] {
    let size: Int = megabytes * 1_000_000
    let feed: Data = GeneratedDocuments.feed(count: size / itemSize)
    rows.append(try row("feed as records", feed, [HandWrittenItem].self, [RecordItem].self))
    rows.append(
      try row("feed as plain Codable", feed, [HandWrittenItem].self, [HandWrittenItem].self))
    let sentence: String = "A line of an answer, with a \"quote\" and café.\n"
    let text: Data = try DiscernEncoder().encode([String(repeating: sentence, count: size / 50)])
    rows.append(try row("one string", text, [String].self, [String].self))
  }
  printTable(rows)
}

private func row<Plain: Decodable, Value: Codable>(
  _ name: String, _ data: Data, _: Plain.Type, _: Value.Type
) throws -> [String] {
  let pieces: [Data] = stride(from: 0, to: data.count, by: 16).map {
    Data(data[$0..<min($0 + 16, data.count)])
  }
  func fed(_ pieces: ArraySlice<Data>) throws -> PartialDecoder<Value> {
    var partial = PartialDecoder<Value>()
    for piece in pieces { try partial.append(piece) }
    return partial
  }
  let (decoder, encoder) = (DiscernDecoder(), DiscernEncoder())
  try Race.require(
    encoder.encode(fed(pieces[...]).current())
      == encoder.encode(decoder.decode(Value.self, from: data)),
    name)
  let unfinished: PartialDecoder<Value> = try fed(pieces.dropLast())
  let times: [Double] = try Race.times([
    { _ = try JSONDecoder().decode(Plain.self, from: data) }, { _ = try fed(pieces[...]) },
    { _ = try decoder.decode(Value.self, from: data) }, { _ = try unfinished.current() },
  ])
  let megabytes = Double(data.count) / 1e6
  return ["\(name), \(megabytes.text(decimals: 0)) MB"]
    + [
      times[1] / times[0], times[3] / times[2], times[1] * 1000 / megabytes,
      times[3] * 1000 / megabytes,
    ]
    .map { $0.text(decimals: 2) }
}
