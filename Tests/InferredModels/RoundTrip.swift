import Discern

/// Checks the promise of `discern-cli infer` for one model. The scripts compile this
/// file together with the models.
enum RoundTrip {
  /// What is wrong with `Model` as the type of the samples in a file.
  static func faults<Model: Codable & Hashable>(of _: Model.Type, in path: String) -> [String] {
    do {
      let samples: [Data] = try samples(in: path)
      if samples.isEmpty { return ["no samples"] }
      return samples.compactMap { fault(of: Model.self, in: $0) }
    } catch {
      return ["\(error)"]
    }
  }

  /// Prints how many of the samples in a file decode, and how many of those lose nothing.
  static func score<Model: Codable & Hashable>(_: Model.Type, on path: String, label: String) throws
  {
    let samples: [Data] = try samples(in: path)
    let decoded: [Data] = samples.filter { sample in
      if case .success = Result(catching: { try DiscernDecoder().decode(Model.self, from: sample) })
      {
        true
      } else {
        false
      }
    }
    let whole: Int = decoded.count { fault(of: Model.self, in: $0) == nil }
    let total: Int = max(samples.count, 1)
    print(
      "\(label): \(decoded.count * 100 / total)% of \(samples.count) decode, \(whole * 100 / total)% with nothing new"
    )
  }

  static func fault<Model: Codable & Hashable>(of _: Model.Type, in sample: Data) -> String? {
    do {
      let decoder = DiscernDecoder()
      let (value, issues): (Model, [DecodingIssue]) = try decoder.decodeWithReport(
        Model.self, from: sample)
      // No model can hold both values of a key that a sample repeats.
      if let issue: DecodingIssue = issues.first(where: { !$0.message.hasSuffix("comes twice") }) {
        return "reported \(issue.path): \(issue.message)"
      }
      let written: Data = try DiscernEncoder().encode(value)
      return try difference(
        decoder.decode(JSONValue.self, from: sample), decoder.decode(JSONValue.self, from: written),
        at: "$")
    } catch {
      return DecodingFailure(error, in: sample).description
    }
  }

  private static func samples(in path: String) throws -> [Data] {
    let data = try Data(contentsOf: URL(fileURLWithPath: path))
    let lines: [Data] = data.split(separator: UInt8(ascii: "\n"))
    if path.hasSuffix(".jsonl") { return lines }
    guard path.hasSuffix(".sse") else { return [data] }
    // An event with a name and no tag of its own is what a keyed union reads as `{"name": data}`.
    return zip([Data()] + lines, lines).filter { $1.starts(with: "data: {".utf8) }.map {
      head, line in
      let isKeyed: Bool =
        head.starts(with: "event: ".utf8) && !line.starts(with: #"data: {"type""#.utf8)
      guard isKeyed else { return line.dropFirst(6) }
      return Data("{\"".utf8) + head.dropFirst(7) + Data("\":".utf8) + line.dropFirst(6)
        + Data("}".utf8)
    }
  }

  private static func difference(_ sent: JSONValue?, _ written: JSONValue?, at path: String)
    -> String?
  {
    if sent == written || (sent?.isNull ?? true && written?.isNull ?? true) { return nil }
    if let first = sent?.object, let second = written?.object {
      return Set(first.keys).union(second.keys).lazy
        .compactMap { difference(first[$0], second[$0], at: "\(path).\($0)") }.first
    }
    if let first: [JSONValue] = sent?.array, let second: [JSONValue] = written?.array,
      first.count == second.count
    {
      return first.indices.lazy.compactMap {
        difference(first[$0], second[$0], at: "\(path)[\($0)]")
      }.first
    }
    if let moment: String = instant(sent), moment == instant(written) { return nil }
    return "\(path): \(String(describing: sent)) was written back as \(String(describing: written))"
  }

  /// Whole seconds and the digits of the fraction, so that a lost digit shows.
  private static func instant(_ value: JSONValue?) -> String? {
    guard let text: String = value?.string else { return nil }
    let fraction: Substring = text.drop { $0 != "." }.dropFirst().prefix(while: \.isNumber)
    let decoder = DiscernDecoder()
    decoder.dateDecodingStrategy = .tolerantISO8601
    guard let date: Date = try? decoder.decode(Date.self, from: JSONEncoder().encode(text)) else {
      return nil  // It is no date, and the caller reports the two texts.
    }
    let digits = String(fraction.reversed().drop { $0 == "0" }.reversed())
    return "\(date.timeIntervalSince1970.rounded(.down)) \(digits)"
  }
}
