import DiscernHTTP
import DiscernTestSupport
import Testing

struct Item: Codable, Equatable, Sendable {
  let id: Int
}

extension APIRequest where Value == Item {
  static var item: APIRequest<Item> { .get("/") }
}

extension APIClient {
  /// A client for `https://api.example.com/v1` whose requests never leave the process.
  static func stubbed(_ stub: StubTransport, clock: TestClock = TestClock()) -> APIClient {
    var client = APIClient(
      baseURL: URL(string: "https://api.example.com/v1"), transport: stub)
    client.retry.clock = clock
    return client
  }
}

extension StubTransport {
  /// Gives the answers in order, and the last one from then on.
  init(answers: [Result<(status: Int, headers: HTTPHeaders, body: String), URLError>]) {
    let count: Locked<Int> = Locked(0)
    self.init { _ in
      let answer = try answers[min(count.increment(), answers.count) - 1].get()
      return TransportResponse(
        status: answer.status, headers: answer.headers, body: Data(answer.body.utf8))
    }
  }
}

extension Locked {
  var current: Value { withValue { $0 } }
}

extension Locked where Value == Int {
  @discardableResult
  func increment() -> Int {
    withValue { count in
      count += 1
      return count
    }
  }
}

/// A clock that never waits, and remembers for how long it was asked to.
struct TestClock: Clock {
  let now: ContinuousClock.Instant = .now
  let minimumResolution: Duration = .zero
  let sleeps: Locked<[Duration]> = Locked([])

  func sleep(until deadline: ContinuousClock.Instant, tolerance: Duration?) async throws {
    sleeps.withValue { $0.append(now.duration(to: deadline)) }
  }
}

/// The code of the `URLError` that an operation must throw.
func urlErrorCode(
  sourceLocation: SourceLocation = #_sourceLocation, _ operation: () async throws -> Any
) async -> URLError.Code? {
  await #expect(throws: URLError.self, sourceLocation: sourceLocation) { try await operation() }?
    .code
}

/// Whether a condition comes true within 20 seconds.
func eventually(_ condition: () -> Bool) async throws -> Bool {
  for _ in 0..<2000 where !condition() { try await Task.sleep(for: .milliseconds(10)) }
  return condition()
}

/// The elements of a sequence, and the error that ended it.
func drain<Elements: AsyncSequence>(_ sequence: Elements) async -> (
  elements: [Elements.Element], error: (any Error)?
) {
  var elements: [Elements.Element] = []
  do {
    for try await element in sequence { elements.append(element) }
    return (elements, nil)
  } catch {
    return (elements, error)
  }
}

/// A folder that is removed when the test ends.
final class Folder: Sendable {
  let url: URL = FileManager.default.temporaryDirectory.appendingPathComponent("discern-\(UUID())")

  init() throws {
    try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
  }

  deinit { try? FileManager.default.removeItem(at: url) }

  var names: [String] {
    get throws { try FileManager.default.contentsOfDirectory(atPath: url.path).sorted() }
  }

  func file(_ name: String, holding data: Data) throws -> URL {
    let file: URL = url.appendingPathComponent(name)
    try data.write(to: file)
    return file
  }
}
