#if os(Linux)
  import DiscernHTTP
  import Testing

  private let environment: [String: String] = ProcessInfo.processInfo.environment

  /// The default transport against a real server. `scripts/with-nginx` starts it.
  @Suite(
    .enabled(if: environment["DISCERN_NGINX_HTTPS"] != nil, "run under scripts/with-nginx"),
    .serialized, .timeLimit(.minutes(5)))
  struct NginxTests {
    private struct About: Decodable {
      let version: String
      let connection: Int
      let key: String
    }

    private func client(_ scheme: String, isTrusting: Bool = true) throws -> APIClient {
      let certificate = URL(
        fileURLWithPath: try #require(environment["DISCERN_NGINX_CERTIFICATE"]))
      let transport: CurlTransport = try #require(
        CurlTransport(trustedCertificates: isTrusting ? certificate : nil))
      let base: String = try #require(environment["DISCERN_NGINX_\(scheme)"])
      var client = APIClient(baseURL: URL(string: base), transport: transport)
      client.headers["X-Key"] = "secret"
      client.retry = .never
      return client
    }

    private func about(_ client: APIClient, at path: APIPath = "/about") async throws -> About {
      try await client.send(.get(path)).value
    }

    @Test func aTrustedCertificateGivesHTTP2AndAnUntrustedOneNothing() async throws {
      #expect(try await about(client("HTTPS")).version == "HTTP/2.0")
      // The trusting client's connection is still open, and must not be borrowed.
      #expect(
        await urlErrorCode { try await about(client("HTTPS", isTrusting: false)) }
          == .serverCertificateUntrusted)
    }

    @Test func aCertificateForAnotherNameIsRefused() async throws {
      var client: APIClient = try client("HTTPS")
      client.baseURL = URL(string: "https://localhost:\(client.baseURL?.port ?? 0)")
      #expect(await urlErrorCode { try await about(client) } == .serverCertificateUntrusted)
    }

    /// Runs in a process of its own, where no other test can push a connection out of the pool.
    @Test func connectionsAreKeptAlive() async {
      await #expect(processExitsWith: .success) {
        for scheme: String in ["HTTP", "HTTPS"] {
          let client: APIClient = try NginxTests().client(scheme)
          var connections: Set<Int> = []
          for _ in 0..<20 { connections.insert(try await NginxTests().about(client).connection) }
          #expect(connections.count == 1)
        }
      }
    }

    /// The server retires each connection after three requests.
    @Test(arguments: ["GET", "POST"])
    func requestsAtOnceSurviveTheirConnections(method: String) async throws {
      let client: APIClient = try client("IMPATIENT")
      try await withThrowingTaskGroup(of: Void.self) { group in
        for _ in 0..<20 {
          group.addTask {
            for _ in 0..<10 {
              let answer: Int = try await client.send(.init(method: method, path: "/")).value
              #expect(answer == 1)
            }
          }
        }
        try await group.waitForAll()
      }
    }

    @Test func aLargeBodyComesWholeOverHTTP2() async throws {
      let request: APIRequest<NoContent> = .get("/gzip/large.bin")
      #expect(try await client("HTTPS").send(request).body.count == 96 << 20)
    }

    @Test func cancellingAnHTTP2RequestLeavesTheOthersTheirAnswers() async throws {
      let client: APIClient = try client("HTTPS")
      for round: Int in 0..<100 {
        let doomed: Task<Int, any Error> = Task {
          try await client.send(APIRequest<NoContent>.get("/items.jsonl")).status
        }
        async let answer: About = client.send(.get("/about", headers: ["X-Key": "\(round)"])).value
        try await Task.sleep(for: .microseconds(round * 20))
        doomed.cancel()
        #expect(try await answer.key == "\(round)")
      }
    }

    @Test func aPostWithABodyIsAnsweredOverHTTP2() async throws {
      let request: APIRequest<About> = .post("/about", body: Array(0..<100))
      #expect(try await client("HTTPS").send(request).value.version == "HTTP/2.0")
    }

    @Test func redirectsKeepSecretsAndTLS() async throws {
      #expect(try await about(client("HTTPS"), at: "/moved").key == "secret")
      let upgraded: About = try await about(client("HTTP"), at: "/up")
      #expect(upgraded.version == "HTTP/2.0")
      #expect(upgraded.key.isEmpty)
      #expect(
        await urlErrorCode { try await about(client("HTTPS"), at: "/down") }
          == .secureConnectionFailed)
    }

    @Test(arguments: [false, true])
    func aPostAvoidsAConnectionThatTheServerHasClosed(isStreamed: Bool) async throws {
      let client: APIClient = try client("IMPATIENT")
      let request: APIRequest<Int> = .post("/", body: [1])
      for round: Int in 0..<8 {
        if round == 1 { try await Task.sleep(for: .milliseconds(1300)) }
        if isStreamed {
          #expect(await drain(client.stream(request)).elements == [1])
        } else {
          #expect(try await client.send(request).value == 1)
        }
      }
    }

    // Streams come last: later requests could reuse the HTTP/1.1 connections that they leave.

    @Test(arguments: ["HTTP", "HTTPS"])
    func aGzippedStreamIsReadWhole(scheme: String) async throws {
      let request: APIRequest<Item> = .get("/gzip/items.jsonl")
      #expect(try await client(scheme).open(request).headers["Content-Encoding"] == "gzip")
      let (items, error) = await drain(try client(scheme).stream(request))
      #expect(items.map(\.id) == Array(1...50_000))
      #expect(error == nil)
    }

    @Test(arguments: ["HTTP", "HTTPS"], ["/large.bin", "/gzip/large.bin"] as [APIPath])
    func aPausedBodyDisturbsNoOtherRequest(scheme: String, path: APIPath) async throws {
      let client: APIClient = try client(scheme)
      let body: ResponseBody = try await client.open(APIRequest<RawBody>.get(path)).body
      try await Task.sleep(for: .milliseconds(300))
      let others: [Task<About, any Error>] = (0..<40).map { _ in Task { try await about(client) } }
      for other: Task<About, any Error> in others { #expect(try await other.value.key == "secret") }
      var total = 0
      while let chunk: Data = try await body.next() { total += chunk.count }
      #expect(total == 96 << 20)
    }
  }
#endif
