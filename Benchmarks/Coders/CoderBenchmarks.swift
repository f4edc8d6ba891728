import Discern
import DiscernTestSupport

/// How many times as fast as Foundation's coders Discern's are on one document.
struct CoderResult {
  static let rowNames: [String] = [
    "plain Codable, decode", "plain Codable, encode", "records, decode", "records, encode",
  ]

  static let speedNames: [String] = ["Foundation, decode", "records, decode", "records, encode"]

  let name: String
  /// In the order of `rowNames`.
  let ratios: [Double]
  /// In the order of `speedNames`, each for the size of the document.
  let megabytesPerSecond: [Double]
}

/// Races the coders on the workloads that `names` has, or on all of them.
func runCoderBenchmarks(only names: [String]) throws -> [CoderResult] {
  var results: [CoderResult] = []
  func add<Plain: Codable & Equatable, Record: Codable>(
    _ name: String, _ data: @autoclosure () throws -> Data, _ plain: Plain.Type,
    _ record: Record.Type
  ) throws {
    if names.isEmpty || names.contains(name) {
      results.append(try race(name, data(), plain, record))
    }
  }
  if PublicData.isAvailable {
    try add(
      "twitter", PublicData.contents("bench/twitter.json"), PlainTwitter.Document.self,
      RecordTwitter.Document.self)
    try add(
      "citm", PublicData.contents("bench/citm_catalog.json"), PlainCitm.Document.self,
      RecordCitm.Document.self)
    try add(
      "canada", PublicData.contents("bench/canada.json"), PlainCanada.Document.self,
      RecordCanada.Document.self)
  } else {
    print("twitter, citm and canada are skipped: DISCERN_DATA is not set.\n")
  }
  try add("feed", GeneratedDocuments.feed(count: 20_000), [HandWrittenItem].self, [RecordItem].self)
  try add(
    "200 bytes", GeneratedDocuments.message, PlainMessage.Document.self, RecordMessage.Document.self
  )

  let ratios: [[String]] = CoderResult.rowNames.enumerated().map { row, name in
    [name] + results.map { $0.ratios[row].text() }
  }
  let speeds: [[String]] = CoderResult.speedNames.enumerated().map { row, name in
    [name] + results.map { $0.megabytesPerSecond[row].text(decimals: 0) }
  }
  printTable([["Times Foundation's speed"] + results.map(\.name)] + ratios)
  printTable([["MB/s"] + results.map(\.name)] + speeds)
  return results
}

private func race<Plain: Codable & Equatable, Record: Codable>(
  _ name: String, _ data: Data, _: Plain.Type, _: Record.Type
) throws -> CoderResult {
  let (theirDecoder, theirEncoder): (JSONDecoder, JSONEncoder) = (JSONDecoder(), JSONEncoder())
  let (decoder, encoder): (DiscernDecoder, DiscernEncoder) = (DiscernDecoder(), DiscernEncoder())
  let plain: Plain = try theirDecoder.decode(Plain.self, from: data)
  let record: Record = try decoder.decode(Record.self, from: data)
  try Race.require(decoder.decode(Plain.self, from: data) == plain, "\(name), decoded")
  try Race.require(
    theirDecoder.decode(Plain.self, from: encoder.encode(plain)) == plain, "\(name), encoded")
  try Race.require(
    theirDecoder.decode(Plain.self, from: encoder.encode(record)) == plain, "\(name), as records")

  let times: [Double] = try Race.times(
    repeating: max(1, 400_000 / data.count),
    [
      { _ = try theirDecoder.decode(Plain.self, from: data) },
      { _ = try decoder.decode(Plain.self, from: data) },
      { _ = try decoder.decode(Record.self, from: data) },
      { _ = try theirEncoder.encode(plain) },
      { _ = try encoder.encode(plain) },
      { _ = try encoder.encode(record) },
    ])
  return CoderResult(
    name: name,
    ratios: [times[0] / times[1], times[3] / times[4], times[0] / times[2], times[3] / times[5]],
    megabytesPerSecond: [times[0], times[2], times[5]].map { Double(data.count) / $0 / 1e6 })
}
