import Discern
import DiscernTestSupport

/// Times the first decode of a process, as an app makes it at launch. Each is in a process of its own.
func runFirstDecodeBenchmarks() throws {
  let names: [String] = ["200 bytes"] + (PublicData.isAvailable ? ["twitter"] : [])
  let rows: [[String]] = try names.map { name in
    var least: [Double] = [.infinity, .infinity]
    for _ in 0..<Race.rounds {
      for (index, coder) in ["Foundation", "records"].enumerated() {
        least[index] = min(least[index], try Race.figure(ofChild: ["first-child", name, coder]))
      }
    }
    return [name] + least.map { ($0 * 1e6).text(decimals: 0) }
  }
  printTable([["The first decode, in microseconds", "Foundation", "Records"]] + rows)
}

/// Decodes one document, and prints the CPU time in seconds.
func runFirstDecodeChild(_ name: String, isFoundation: Bool) throws {
  func time(_ data: Data, _ plain: (some Decodable).Type, _ record: (some Decodable).Type) throws {
    let start: Double = Race.cpuTime()
    if isFoundation {
      _ = try JSONDecoder().decode(plain, from: data)
    } else {
      _ = try DiscernDecoder().decode(record, from: data)
    }
    print(Race.cpuTime() - start)
  }
  guard name == "twitter" else {
    return try time(
      GeneratedDocuments.message, PlainMessage.Document.self, RecordMessage.Document.self)
  }
  try time(
    PublicData.contents("bench/twitter.json"), PlainTwitter.Document.self,
    RecordTwitter.Document.self)
}
