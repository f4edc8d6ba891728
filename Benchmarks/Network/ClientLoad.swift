#if os(Linux)
  import DiscernHTTP
  import DiscernTestSupport

  /// The processor time of many requests: at once over TLS, and beside many open streams.
  enum ClientLoad {
    private static let (requests, atOnce, idleStreams): (Int, Int, Int) = (3000, 64, 1000)

    static func run() throws {
      let server = try TestServer(recordsRequests: false) { request, connection in
        guard request.path == "/idle" else { return try connection.respond(body: "1") }
        try connection.beginChunks()
        try connection.stall()
      }
      defer { server.stop() }
      print("Processor time of a request beside \(idleStreams) idle streams")
      NetworkRace.printRow(
        "client.send", try NetworkRace.runChild(["idle", server.baseURL.absoluteString]))

      print("\(requests) requests over TLS, \(atOnce) at a time")
      let environment: [String: String] = ProcessInfo.processInfo.environment
      guard let base: String = environment["DISCERN_NGINX_HTTPS"],
        let certificate: String = environment["DISCERN_NGINX_CERTIFICATE"]
      else { return print("  skipped: run under scripts/with-nginx") }
      let curl: [String] = [
        "curl", "--silent", "--no-progress-meter", "--http1.1", "--parallel",
        "--parallel-immediate", "--parallel-max", String(atOnce),
        "--cacert", certificate, "\(base)/about?[1-\(requests)]",
      ]
      let contenders: [(name: String, arguments: [String], program: URL?)] = [
        ("curl", curl, URL(fileURLWithPath: "/usr/bin/env")),
        ("client.send", ["tls", base, certificate], nil),
      ]
      for (name, arguments, program) in contenders {
        let before: Double = processorTime(of: RUSAGE_CHILDREN)
        let answers: [Substring] = try NetworkRace.runChild(arguments, of: program).split(
          separator: "}")
        let seconds: Double = processorTime(of: RUSAGE_CHILDREN) - before
        guard answers.count == requests else { throw NetworkRace.Disagreement() }
        // Each answer names its connection, and differs in nothing else.
        NetworkRace.printRow(
          name, String(format: "%.2f s of CPU, on %d connections", seconds, Set(answers).count))
      }
    }

    /// Takes the server's URL, and prints the time with and without the streams.
    static func sendBesideIdleStreams(_ arguments: [String]) async throws {
      let client = APIClient(baseURL: arguments.first.flatMap(URL.init(string:)))
      func microseconds() async throws -> Double {
        var least = Double.infinity
        for _ in 0..<5 {
          let before: Double = processorTime(of: RUSAGE_SELF)
          for _ in 0..<500 { try await client.send(APIRequest<Int>.get("/")) }
          least = min(least, (processorTime(of: RUSAGE_SELF) - before) / 500 * 1e6)
        }
        return least
      }
      let alone: Double = try await microseconds()
      var readers: [Task<Void, any Error>] = []
      for _ in 0..<idleStreams {
        let response: OpenResponse = try await client.open(APIRequest<Int>.get("/idle"))
        readers.append(Task { for try await _ in response.events {} })
      }
      let beside: Double = try await microseconds()
      for reader in readers { reader.cancel() }
      print(
        String(format: "%.2f times that with none (%.0f µs)", beside / alone, alone), terminator: ""
      )
    }

    /// Takes the server's URL and the path of its certificate, and prints the answers.
    static func sendOverTLS(_ arguments: [String]) async throws {
      guard arguments.count == 2 else { throw URLError(.badURL) }
      let transport = CurlTransport(trustedCertificates: URL(fileURLWithPath: arguments[1]))
      let client = APIClient(baseURL: URL(string: arguments[0]), transport: transport)
      try await withThrowingTaskGroup(of: Data.self) { group in
        var answers = Data()
        for index in 0..<requests {
          if index >= atOnce { answers += try await group.next() ?? Data() }
          group.addTask { try await client.send(APIRequest<JSONValue>.get("/about")).body }
        }
        for try await answer in group { answers += answer }
        try FileHandle.standardOutput.write(contentsOf: answers)
      }
    }

    private static func processorTime(of who: __rusage_who) -> Double {
      var usage = rusage()
      getrusage(who.rawValue, &usage)
      return [usage.ru_utime, usage.ru_stime].reduce(0) {
        $0 + Double($1.tv_sec) + Double($1.tv_usec) / 1e6
      }
    }
  }
#endif
