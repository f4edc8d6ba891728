import Discern

/// Decodes a publisher's examples into generated types, and writes them back.
nonisolated enum PublishedExamples {
  @Record struct Example {
    let schema: String
    let value: JSONValue
    /// The paths of the scalars that the schema declares.
    let kept: [[JSONValue]]
  }

  static func all(in path: String) throws -> [Example] {
    try Data(contentsOf: URL(fileURLWithPath: path)).split(separator: 0x0A).map {
      try DiscernDecoder().decode(Example.self, from: $0)
    }
  }

  /// Prints each example that fails, and tells whether at least 99 of 100 pass.
  static func check(_ path: String, types: [String: any Codable.Type]) throws -> Bool {
    var (passed, all) = (0, 0)
    for example in try Self.all(in: path) {
      all += 1
      if let fault: String = fault(of: example, as: types[example.schema]) {
        print("  \(example.schema): \(fault.prefix(300))")
      } else {
        passed += 1
      }
    }
    print("\(passed) of \(all) examples decode and are written back")
    return all > 0 && passed * 100 >= all * 99
  }

  private static func fault(of example: Example, as type: (any Codable.Type)?) -> String? {
    guard let type else { return "the index has no type" }
    let data = Data(example.value.description.utf8)
    let written: JSONValue
    do {
      written = try JSONValue(encoding: DiscernDecoder().decode(type, from: data))
    } catch {
      return error is DecodingError
        ? DecodingFailure(error, in: data).localizedDescription : "\(error)"
    }
    for path in example.kept {
      let values: [JSONValue?] = [example.value, written].map { root in
        path.reduce(root as JSONValue?) { value, step in
          step.int.map { value?[$0] } ?? value?[step.string ?? ""]
        }
      }
      guard values[0] == values[1] || isSameInstant(values[0], values[1]) else {
        return "\(path) is written as \(values[1]?.description ?? "nothing")"
      }
    }
    return nil
  }

  /// A date is written in UTC.
  private static func isSameInstant(_ one: JSONValue?, _ other: JSONValue?) -> Bool {
    let dates: [ISO8601<Date>?] = [one, other].map { try? $0?.decode(ISO8601<Date>.self) }
    return dates[0] != nil && dates[0] == dates[1]
  }
}
