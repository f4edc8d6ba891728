import DiscernJSON
import DiscernTestSupport
import Testing

/// A model may take its decoder or its containers to other threads, during the call or after it.
@Suite struct KeptContainerTests {
  enum Key: CodingKey { case id, name, tags, missing }

  struct Lazy: Decodable, @unchecked Sendable {
    let object: KeyedDecodingContainer<Key>

    init(from decoder: any Decoder) throws { object = try decoder.container(keyedBy: Key.self) }

    var summary: String {
      do {
        var tags = try object.nestedUnkeyedContainer(forKey: .tags)
        let values = [
          try object.decode(String.self, forKey: .name), "\(try tags.decode([Int].self))",
          "\(try object.decode(Int.self, forKey: .id))", "\(object.contains(.missing))",
        ]
        _ = try object.decode(Int.self, forKey: .name)
        return values.joined()
      } catch DecodingError.typeMismatch(_, let context) {
        let name = try? object.decode(String.self, forKey: .name)
        return "\(name ?? "") \(context.codingPath.map(\.stringValue))"
      } catch {
        return "\(error)"
      }
    }
  }

  struct Parallel: Decodable {
    let summaries: [String]

    init(from decoder: any Decoder) throws { summaries = Self.read(try [Lazy](from: decoder)) }

    static func read(_ rows: [Lazy]) -> [String] {
      let results = Locked(rows.map { _ in "" })
      let group = DispatchGroup()
      for first in 0..<4 {
        group.enter()
        Thread.detachNewThread {
          for index in stride(from: first, to: rows.count, by: 4) {
            let summary = rows[index].summary
            results.withValue { $0[index] = summary }
          }
          group.leave()
        }
      }
      group.wait()
      return results.withValue { $0 }
    }
  }

  @Test(arguments: [false, true]) func eachThreadReadsItsOwnValues(convertsKeys: Bool) throws {
    let rows = (0..<400).map { #"{"tags":[[\#($0)]],"id":\#($0),"name":"n\#($0)"}"# }
    let json = Data("[\(rows.joined(separator: ","))]".utf8)
    let expected = (0..<400).map { #"n\#($0) ["Index \#($0)", "name"]"# }
    let decoder = DiscernDecoder()
    if convertsKeys { decoder.keyDecodingStrategy = .convertFromSnakeCase }
    #expect(try decoder.decode(Parallel.self, from: json).summaries == expected)
    #expect(Parallel.read(try decoder.decode([Lazy].self, from: json)) == expected)
  }

  @Test func aContainerOutlivesTheThreadThatMadeIt() async {
    let row = await onThread(kilobytes: 512) {
      try? Coders.discern.decode(Lazy.self, #"{"tags":[[1]],"id":1,"name":"a"}"#)
    }
    for _ in 0..<3 { #expect(await onThread(kilobytes: 512) { row?.summary } == #"a ["name"]"#) }
  }
}
