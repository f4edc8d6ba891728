import DiscernHTTP
import DiscernTestSupport
import Testing

@Suite(.timeLimit(.minutes(2))) struct UploadTests {
  private let folder: Folder
  private let bytes = Data((0..<300_000).map { UInt8(truncatingIfNeeded: $0 &* 7 &+ $0 >> 8) })

  init() throws { folder = try Folder() }

  @Test(arguments: Transport.allCases) func partsStayText(transport: Transport) async throws {
    let server = try TestServer(body: Data())
    defer { server.stop() }
    let file = try folder.file("a.bin", holding: bytes)
    let request = APIRequest<NoContent>.post(
      "/",
      body: .multipart([
        .field("a\"\r\nX: \\", "é\r\n--"),
        .file("file", contentsOf: file, contentType: "application/jsonl"),
        .data("icon", Data([0]), filename: "é\".png", contentType: "image/png"),
      ]))
    try await transport.client(server).send(request)
    let received = try #require(server.requests.first)
    let boundary = try #require(
      received.headers["content-type"]?.split(separator: "multipart/form-data; boundary=").last)
    let start = "--\(boundary)\r\nContent-Disposition: form-data; name="
    let before =
      "\(start)\"a%22%0D%0AX: %5C\"\r\n\r\né\r\n--\r\n"
      + "\(start)\"file\"; filename=\"a.bin\"\r\nContent-Type: application/jsonl\r\n\r\n"
    let after =
      "\r\n\(start)\"icon\"; filename=\"é%22.png\"\r\nContent-Type: image/png\r\n\r\n\0\r\n--\(boundary)--\r\n"
    #expect(received.body == Data(before.utf8) + bytes + Data(after.utf8))
  }

  @Test(arguments: Transport.allCases, [false, true])
  func aFileIsSentAgainAfterARedirectOrARefresh(transport: Transport, isMultipart: Bool)
    async throws
  {
    let server = try TestServer { request, connection in
      let status =
        request.path == "/" ? 307 : request.headers["authorization"] == "Bearer new" ? 200 : 401
      try connection.respond(status: status, headers: ["Location": "/moved"])
    }
    defer { server.stop() }
    var client = try transport.client(server)
    client.interceptors = [BearerAuthenticator(token: "old") { "new" }]
    let file = try folder.file("a", holding: bytes)
    var request = APIRequest<NoContent>.post(
      "/", body: isMultipart ? .multipart([.file("f", contentsOf: file)]) : .file(contentsOf: file))
    let progress = Locked([UploadProgress]())
    request.onUploadProgress = { step in progress.withValue { $0.append(step) } }
    try await client.send(request)
    #expect(server.requests.count == 3 && Set(server.requests.map(\.body)).count == 1)
    let body = try #require(server.requests.last?.body)
    #expect(isMultipart ? body.range(of: bytes) != nil : body == bytes)
    #expect(try await eventually { progress.current.last?.sentBytes == Int64(body.count) })
    #expect(progress.current.allSatisfy { $0.totalBytes == Int64(body.count) })
  }

  @Test(arguments: Transport.allCases, [0, 1 << 25, 1 << 26])
  func aFileThatChangesIsAnError(transport: Transport, newSize: UInt64) async throws {
    let server = try TestServer(recordsRequests: false) { try $1.respond() }
    defer { server.stop() }
    for isMultipart in [false, true] {
      let file = try folder.file("\(isMultipart)", holding: Data(count: 1 << 25))
      let body: RequestBody =
        isMultipart ? .multipart([.file("f", contentsOf: file)]) : .file(contentsOf: file)
      var request = APIRequest<NoContent>.post("/", body: body)
      try FileManager.default.setAttributes(
        [.modificationDate: Date(timeIntervalSince1970: 1e9)], ofItemAtPath: file.path)
      request.onUploadProgress = { _ in
        let handle = try? FileHandle(forWritingTo: file)
        try? handle?.write(contentsOf: [1])
        try? handle?.truncate(atOffset: newSize)
      }
      let error = await #expect(throws: URLError.self) {
        try await transport.client(server).send(request)
      }
      #expect(error?.localizedDescription.contains("changed while") == true)
    }
  }

  @Test(arguments: Transport.allCases) func anEmptyFileIsAnEmptyBody(transport: Transport)
    async throws
  {
    let server = try TestServer(body: Data())
    defer { server.stop() }
    try await transport.client(server).send(
      APIRequest<NoContent>.put("/", body: .file(contentsOf: folder.file("a", holding: Data()))))
    #expect(server.requests.map { [$0.method, $0.headers["content-length"]] } == [["PUT", "0"]])
  }

  @Test(arguments: Transport.exceptLinuxURLSession, [401, 413])
  func aRefusalInTheMiddleOfAnUploadIsItsStatus(transport: Transport, status: Int) async throws {
    let server = try TestServer(answeringAfter: 300_000) { _, connection in
      try connection.respond(status: status, body: #"{"message":"No"}"#)
      throw CancellationError()  // Hangs up with the rest unread, which resets the connection.
    }
    defer { server.stop() }
    let file = try folder.file("a", holding: Data(count: 1 << 25))
    for _ in 0..<100 {
      let error = await #expect(throws: HTTPStatusError.self) {
        try await transport.client(server).send(
          APIRequest<NoContent>.post("/", body: .file(contentsOf: file)))
      }
      #expect(error?.status == status && error?.message == "No")
    }
  }

  @Test func nothingIsSentForABadPart() async {
    let stub = StubTransport(json: "")
    let cases: [(MultipartPart, URLError.Code)] = [
      (.file("f", contentsOf: folder.url.appendingPathComponent("none")), .fileDoesNotExist),
      (.file("f", contentsOf: folder.url), .fileIsDirectory),
      (.data("f", Data(), contentType: "a/b\r\nX: 1"), .badURL),
    ]
    for (part, code) in cases {
      let request = APIRequest<NoContent>.post("/", body: .multipart([part]))
      #expect(await urlErrorCode { try await APIClient.stubbed(stub).send(request) } == code)
    }
    #expect(stub.requests.isEmpty)
  }

  private struct Rebuilder: RequestInterceptor {
    let passesFileOn: Bool

    func intercept(_ request: TransportRequest, next: any HTTPTransport) async throws
      -> TransportResponse
    {
      var copy = TransportRequest(
        method: request.method, url: request.url, headers: request.headers)
      if passesFileOn { copy.streamedBody = request.streamedBody }
      copy.body = request.body
      return try await next.send(copy)
    }
  }

  @Test func noInterceptorDropsAFileInSilence() async throws {
    let stub = StubTransport(json: "")
    var client = APIClient.stubbed(stub)
    let request = APIRequest<NoContent>.put(
      "/", body: .multipart([.file("f", contentsOf: try folder.file("a", holding: bytes))]),
      headers: ["Content-Type": "multipart/form-data"])
    client.interceptors = [Rebuilder(passesFileOn: false)]
    #expect(await urlErrorCode { try await client.send(request) } == .requestBodyStreamExhausted)
    client.interceptors = [Rebuilder(passesFileOn: true)]
    try await client.send(request)
    #expect(stub.requests.map { $0.body?.range(of: bytes) != nil } == [true])
    #expect(stub.requests.first?.headers["Content-Type"]?.contains("boundary=") == true)
  }

  @Test func anotherTransportGetsTheBytes() async throws {
    let stub = StubTransport(json: "")
    try await APIClient.stubbed(stub).send(
      APIRequest<NoContent>.put("/", body: .file(contentsOf: folder.file("a", holding: bytes))))
    #expect(stub.requests.map(\.body) == [bytes])
  }

  @Test(arguments: Transport.allCases) func aGetWithABodyIsSentOrRefused(transport: Transport)
    async throws
  {
    let server = try TestServer(body: Data())
    defer { server.stop() }
    let request = APIRequest<NoContent>(method: "GET", path: "/", body: .raw(Data([1])))
    guard transport == .urlSession else {
      try await transport.client(server).send(request)
      return #expect(server.requests.map(\.body) == [Data([1])])
    }
    let error = await #expect(throws: URLError.self) {
      try await transport.client(server).send(request)
    }
    #expect(error?.localizedDescription.contains("GET request that has a body") == true)
  }
}
