import DiscernHTTP
import DiscernTestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) struct SessionDecodeTests {
  /// Answers by the last part of the path. Its URLs name a server that the test has started.
  private final class Mock: URLProtocol {
    static let stopped: Locked<[String]> = Locked([])

    override class func canInit(with request: URLRequest) -> Bool {
      request.url?.path.hasPrefix("/mock/") == true
    }

    override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }

    override func startLoading() {
      guard let url: URL = request.url, url.lastPathComponent != "hang",
        let response = HTTPURLResponse(
          url: url, statusCode: Int(url.lastPathComponent) ?? 200, httpVersion: nil,
          headerFields: nil)
      else { return }
      guard url.lastPathComponent != "offline" else {
        client?.urlProtocol(self, didFailWithError: URLError(.notConnectedToInternet))
        return
      }
      client?.urlProtocol(self, didReceive: response, cacheStoragePolicy: .notAllowed)
      for part: String in ["{\"id\"", ":", "5}"] {
        client?.urlProtocol(self, didLoad: Data(part.utf8))
      }
      client?.urlProtocolDidFinishLoading(self)
    }

    override func stopLoading() {
      Self.stopped.withValue { $0.append(request.url?.lastPathComponent ?? "") }
    }
  }

  private func session(_ adjust: (URLSessionConfiguration) -> Void) -> URLSession {
    let configuration: URLSessionConfiguration = .ephemeral
    adjust(configuration)
    return URLSession(configuration: configuration)
  }

  @Test func strategiesAndInferredTypesWork() async throws {
    struct Entry: Decodable, Equatable {
      let sentAt: Date
      let rawBytes: Data
    }
    let server = try TestServer(body: Data(#"[{"sent_at":5,"raw_bytes":"AQ=="}]"#.utf8))
    defer { server.stop() }
    let entries: [Entry] = try await URLSession.shared.decode(
      from: server.url(), keyDecodingStrategy: .convertFromSnakeCase,
      dateDecodingStrategy: .secondsSince1970)
    #expect(entries == [Entry(sentAt: Date(timeIntervalSince1970: 5), rawBytes: Data([1]))])
  }

  @Test(arguments: Coders.allCases, [true, false])
  func aURLRequestIsSentWhole(coders: Coders, asStream: Bool) async throws {
    let server: TestServer = try TestServer { try $1.respond(body: $0.body) }
    defer { server.stop() }
    var request = URLRequest(url: server.url("/a?b=c"), timeoutInterval: .infinity)
    let body = Data(#"{"id":3}"#.utf8)
    request.httpMethod = "POST"
    request.setValue("own", forHTTPHeaderField: "X-A")
    if asStream {
      request.httpBodyStream = InputStream(data: body)
    } else {
      request.httpBody = body
    }
    let session: URLSession = session { $0.httpAdditionalHeaders = ["x-a": "shared", "X-B": "b"] }
    #expect(
      try await session.decode(Item.self, for: request, using: coders.decoder()) == Item(id: 3))
    #expect(
      server.requests.map { [$0.target, $0.headers["x-a"], $0.headers["x-b"]] } == [
        ["/a?b=c", "own", "b"]
      ])
  }

  @Test func aBadStatusIsThrownAfterOneAttempt() async throws {
    let server = try TestServer(status: 503, body: Data("<h1>Back soon</h1>".utf8))
    defer { server.stop() }
    let error: HTTPStatusError? = await #expect(throws: HTTPStatusError.self) {
      try await URLSession.shared.decode(Item.self, from: server.url())
    }
    #expect(error?.body == Data("<h1>Back soon</h1>".utf8))
    #expect(server.requests.count == 1)
  }

  @Test func cookiesAreKeptAcrossARedirect() async throws {
    let server: TestServer = try TestServer { request, connection in
      guard request.path == "/login" else { return try connection.respond(body: "1") }
      try connection.respond(
        status: 302, headers: ["Location": "/me", "Set-Cookie": "s=1; Path=/"])
    }
    defer { server.stop() }
    #expect(try await session { _ in }.decode(Int.self, from: server.url("/login")) == 1)
    #expect(server.requests.map { $0.headers["cookie"] } == [nil, "s=1"])
  }

  @Test func theSessionsTimeoutApplies() async throws {
    let server: TestServer = try TestServer { try $1.stall() }
    defer { server.stop() }
    let session: URLSession = session { $0.timeoutIntervalForRequest = 0.3 }
    #expect(
      await urlErrorCode { try await session.decode(Int.self, from: server.url()) } == .timedOut)
  }

  @Test func aCutInTheHeadersIsSurvived() async throws {
    let server: TestServer = try TestServer { _, connection in
      try connection.send("HTTP/1.1 200 OK\r\nContent-")
      connection.close()
    }
    defer { server.stop() }
    #expect(
      await urlErrorCode { try await URLSession.shared.decode(Int.self, from: server.url()) } != nil
    )
  }

  @Test func mockProtocolsAnswer() async throws {
    let server = try TestServer(body: Data(#"{"id":1}"#.utf8))
    defer { server.stop() }
    let session: URLSession = session { $0.protocolClasses = [Mock.self] }
    #expect(try await session.decode(Item.self, from: server.url("/mock/200")) == Item(id: 5))
    await #expect(throws: HTTPStatusError.self) {
      try await session.decode(Item.self, from: server.url("/mock/404"))
    }
    #expect(
      await urlErrorCode { try await session.decode(Item.self, from: server.url("/mock/offline")) }
        == .notConnectedToInternet)
    #expect(server.requests.isEmpty)
    #expect(try await session.decode(Item.self, from: server.url("/real")) == Item(id: 1))
  }

  @Test func aMockThatHangsIsStopped() async throws {
    let server = try TestServer(body: Data())
    defer { server.stop() }
    let session: URLSession = session {
      $0.protocolClasses = [Mock.self]
      $0.timeoutIntervalForRequest = 2
    }
    #expect(
      await urlErrorCode { try await session.decode(Int.self, from: server.url("/mock/hang")) }
        == .timedOut)
    #expect(try await eventually { Mock.stopped.current.contains("hang") })
  }
}
