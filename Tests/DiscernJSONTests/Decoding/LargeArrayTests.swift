import DiscernJSON
import DiscernTestSupport
import Testing

/// The tape behind a large root array is given back as it is read. Nothing may notice.
@Suite struct LargeArrayTests {
  /// Reads only the first of its many numbers, so that a long tape is quick to go through.
  private struct Row: Decodable {
    let first: Int

    init(from decoder: any Decoder) throws {
      var container: any UnkeyedDecodingContainer = try decoder.unkeyedContainer()
      first = try container.decode(Int.self)
    }
  }

  private struct Later: Decodable {
    let decoder: any Decoder

    init(from decoder: any Decoder) { self.decoder = decoder }
  }

  /// Opens its array on another thread, and keeps that container.
  private struct OpenedElsewhere: Decodable {
    let container: any UnkeyedDecodingContainer

    init(from decoder: any Decoder) throws {
      container = try waitForOtherThread { try decoder.unkeyedContainer() }
    }
  }

  /// Asks for its path on another thread.
  private struct PlacedElsewhere: Decodable {
    let path: [Int?]

    init(from decoder: any Decoder) throws {
      path = try waitForOtherThread { decoder.codingPath.map(\.intValue) }
    }
  }

  private struct Twice: Decodable {
    let counts: [Int]

    init(from decoder: any Decoder) throws {
      let container: any SingleValueDecodingContainer = try decoder.singleValueContainer()
      counts = try (0..<2).map { _ in try container.decode([Row].self).map(\.first).reduce(0, +) }
    }
  }

  private func rows(_ count: Int, last: String = "[7]") -> Data {
    let row: String = "[7" + String(repeating: ",0", count: 1_300_000 / count) + "],"
    return Data("[\(String(repeating: row, count: count))\(last)]".utf8)
  }

  @Test(arguments: [12, 400]) func laterElementsKeepTheirValuesAndPaths(count: Int) throws {
    let decoder = DiscernDecoder()
    let data: Data = rows(count, last: "[true]")
    #expect(decoder.failure([Row].self, data)?.path == "$[\(count)][0]")
    decoder.repairs = .lossy
    let (value, issues): ([Row], [DecodingIssue]) = try decoder.decodeWithReport(
      [Row].self, from: data)
    #expect(value.map(\.first) == Array(repeating: 7, count: count))
    #expect(issues.map(\.path) == ["$[\(count)]"])
  }

  @Test func aDecoderThatIsKeptStillReads() throws {
    let kept: [Later] = try DiscernDecoder().decode([Later].self, from: rows(400))
    #expect(try kept.allSatisfy { try Row(from: $0.decoder).first == 7 })
  }

  @Test func aContainerFromAnotherThreadStillReads() throws {
    let kept: [OpenedElsewhere] = try DiscernDecoder().decode(
      [OpenedElsewhere].self, from: rows(40))
    let firsts: [Int?] = kept.map {
      var container: any UnkeyedDecodingContainer = $0.container
      return try? container.decode(Int.self)
    }
    #expect(firsts == Array(repeating: 7, count: 41))
  }

  @Test func anotherThreadFindsThePathOfALaterElement() throws {
    let placed: [PlacedElsewhere] = try DiscernDecoder().decode(
      [PlacedElsewhere].self, from: rows(40))
    #expect(placed.map(\.path) == (0...40).map { [$0] })
  }

  @Test func aModelMayReadTheArrayAgain() throws {
    #expect(try DiscernDecoder().decode(Twice.self, from: rows(400)).counts == [2807, 2807])
  }
}

private func waitForOtherThread<Value>(_ body: @escaping () throws -> Value) throws -> Value {
  let work: Locked<(() throws -> Value)?> = Locked(body)
  let result: Locked<Result<Value, any Error>?> = Locked(nil)
  let done = DispatchSemaphore(value: 0)
  Thread.detachNewThread {
    // The closure is taken out, so that nothing holds its decoder after the wait.
    result.withValue { $0 = work.withValue { $0.take().map { Result(catching: $0) } } }
    done.signal()
  }
  done.wait()
  return try #require(result.withValue { $0.take() }).get()
}
