import Discern

/// Races Discern's coders against Foundation's on a publisher's examples, with the same generated types.
enum ExampleRace {
  /// Prints the ratios. It times nothing unless the examples pass, and both decoders agree on them.
  static func check(_ path: String, types: [String: any Codable.Type]) throws -> Bool {
    guard try PublishedExamples.check(path, types: types) else { return false }
    let decoders: [JSONDecoder] = [JSONDecoder(), DiscernDecoder()]
    let encoders: [JSONEncoder] = [JSONEncoder(), DiscernEncoder()]
    var documents: [(type: any Codable.Type, data: Data, value: any Codable)] = []
    for example in try PublishedExamples.all(in: path) {
      guard let type: any Codable.Type = types[example.schema] else { continue }
      let data = Data(example.value.description.utf8)
      let values: [any Codable] = try decoders.map { try $0.decode(type, from: data) }
      try Race.require(
        JSONValue(encoding: values[0]) == JSONValue(encoding: values[1]), example.schema)
      documents.append((type, data, values[1]))
    }

    let decoding: [() throws -> Void] = decoders.map { decoder in
      { for document in documents { _ = try decoder.decode(document.type, from: document.data) } }
    }
    let encoding: [() throws -> Void] = encoders.map { encoder in
      { for document in documents { _ = try encoder.encode(document.value) } }
    }
    let times: [Double] = try Race.times(repeating: 10, decoding + encoding)
    let megabytes: Double = Double(documents.reduce(0) { $0 + $1.data.count }) / 1e6
    let rows: [[String]] = [("Decode", 0), ("Encode", 2)].map { name, first in
      [
        name, (times[first] / times[first + 1]).text(),
        (megabytes / times[first + 1]).text(decimals: 0),
      ]
    }
    let title = "\(documents.count) examples, \(megabytes.text(decimals: 2)) MB"
    printTable([[title, "Times Foundation's speed", "MB/s"]] + rows)
    return true
  }
}
