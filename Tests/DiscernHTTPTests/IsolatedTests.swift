#if os(Linux) || os(macOS)
  import DiscernHTTP
  import DiscernTestSupport
  import Testing

  /// Tests that each run in a process of their own, where no other test holds up their tasks, shares
  /// their connections or sees their environment.
  @Suite struct IsolatedTests {
    @Test func connectionsAreReused() async {
      await #expect(processExitsWith: .success) {
        for transport: Transport in Transport.allCases {
          let server = try TestServer(body: Data(#"{"id":1}"#.utf8))
          defer { server.stop() }
          for _ in 0..<10 { try await transport.client(server).send(.item) }
          #expect(server.connectionCount == 1)
        }
      }
    }

    @Test func aDripOutlivesTheTimeoutButNotTheDeadline() async {
      await #expect(processExitsWith: .success) {
        for transport: Transport in Transport.allCases {
          let server: TestServer = try TestServer { _, connection in
            try connection.beginChunks()
            while true {
              try connection.sendChunk(" ")
              connection.pause(seconds: 0.02)
            }
          }
          defer { server.stop() }
          var client: APIClient = try transport.client(server)
          (client.timeout, client.deadline) = (.seconds(2), .seconds(3))
          let error: URLError? = await #expect(throws: URLError.self) {
            try await client.send(.item)
          }
          #expect(error?.code == .timedOut)
          #expect(error?.localizedDescription.contains("deadline") == true)
        }
      }
    }

    @Test func aTransportThatNotesActivityIsNotTimedOut() async {
      await #expect(processExitsWith: .success) {
        var client: APIClient = .stubbed(
          StubTransport { request in
            for _ in 0..<60 {
              try await Task.sleep(for: .milliseconds(50))
              request.noteActivity()
            }
            return TransportResponse(body: Data(#"{"id":1}"#.utf8))
          })
        client.timeout = .seconds(2)
        let item: Item = try await client.send(.item).value
        #expect(item == Item(id: 1))
      }
    }

    @Test func onlyTheServersSilenceTimesAStreamOut() async {
      await #expect(processExitsWith: .success) {
        let count: Locked<Int> = Locked(0)
        var client: APIClient = .stubbed(
          StubTransport { _ in
            TransportResponse {
              if count.increment() > 2 { try await Task.sleep(for: .seconds(100)) }
              return Data("1\n".utf8)
            }
          })
        (client.timeout, client.deadline) = (.seconds(2), .seconds(2))
        var elements: [Int] = []
        let code: URLError.Code? = await urlErrorCode {
          for try await element in client.stream(APIRequest<Int>.get("/")) {
            if elements.isEmpty { try await Task.sleep(for: .milliseconds(2100)) }
            elements.append(element)
          }
          return elements
        }
        #expect(elements == [1, 1])
        #expect(code == .timedOut)
      }
    }

    #if os(Linux)
      @Test func theProxyVariablesAreHonoured() async {
        await #expect(processExitsWith: .success) {
          let proxy = try TestServer(body: Data("1".utf8))
          let origin = try TestServer(body: Data("2".utf8))
          let client: APIClient = try Transport.curl.client(origin)
          setenv("http_proxy", proxy.baseURL.absoluteString, 1)
          setenv("no_proxy", "example.invalid", 1)
          #expect(try await client.send(.get("/a")).value == 1)
          #expect(proxy.requests.map(\.target) == [origin.url("/a").absoluteString])
          setenv("no_proxy", "127.0.0.1", 1)
          #expect(try await client.send(.get("/a")).value == 2)
          for server: TestServer in [proxy, origin] { server.stop() }
        }
      }
    #endif
  }
#endif
