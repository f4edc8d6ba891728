import DiscernHTTP
import DiscernTestSupport
import Testing

@Suite(.timeLimit(.minutes(2))) struct DownloadTests {
  private let folder: Folder
  private let file: URL
  private let request = APIRequest<RawBody>.get("/")

  init() throws {
    folder = try Folder()
    file = try folder.file("a.zip", holding: Data("old".utf8))
  }

  private func expectOnlyTheFile(
    holding data: Data = Data("old".utf8), sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    #expect(
      try Data(contentsOf: file) == data && folder.names == ["a.zip"],
      sourceLocation: sourceLocation)
  }

  @Test(arguments: Transport.allCases) func replacesTheFileWhateverItsSize(transport: Transport)
    async throws
  {
    let body = Data((0..<1_000_000).map { UInt8(truncatingIfNeeded: $0 &* 7 &+ $0 >> 8) })
    let attempts = Locked(0)
    let server = try TestServer { _, connection in
      guard attempts.increment() == 1 else { return try connection.respond(body: body) }
      try connection.send("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\ncut")
      connection.close()
    }
    defer { server.stop() }
    var client = try transport.client(server)
    (client.maxResponseBytes, client.retry) = (10, RetryPolicy(clock: TestClock()))
    try FileManager.default.setAttributes([.posixPermissions: 0o600], ofItemAtPath: file.path)
    #expect(try await client.download(request, to: file).value == file)
    try expectOnlyTheFile(holding: body)
    #expect(
      try FileManager.default.attributesOfItem(atPath: file.path)[.posixPermissions] as? Int
        == 0o600)
  }

  @Test(arguments: Transport.allCases, ["cut", "cancelled", "status", "unchanged"])
  func leavesTheOldFileWhole(transport: Transport, ending: String) async throws {
    let server = try TestServer { _, connection in
      if ending == "status" || ending == "unchanged" {
        return try connection.respond(status: ending == "status" ? 404 : 304)
      }
      try connection.send("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nnew")
      if ending == "cut" { connection.close() } else { try connection.stall() }
    }
    defer { server.stop() }
    let hasBegun = Locked(false)
    var request = request
    request.acceptedStatuses = [304]
    request.onProgress = { _ in hasBegun.withValue { $0 = true } }
    let task = Task { [request] in
      try await transport.client(server).download(request, to: file).status
    }
    if ending == "cancelled", try await eventually({ hasBegun.current }) { task.cancel() }
    #expect(await (try? task.value) == (ending == "unchanged" ? 304 : nil))
    try expectOnlyTheFile()
  }

  @Test(
    arguments: Transport.allCases,
    [
      ("GET", 202, ""), ("GET", 202, "pending"), ("GET", 205, ""), ("POST", 201, ""),
      ("HEAD", 200, ""),
    ])
  func anAnswerThatIsNotTheFileLeavesIt(
    transport: Transport, sample: (method: String, status: Int, body: String)
  ) async throws {
    let server = try TestServer { try $1.respond(status: sample.status, body: sample.body) }
    defer { server.stop() }
    let response = try await transport.client(server).download(
      APIRequest<RawBody>(method: sample.method, path: "/"), to: file)
    #expect(response.status == sample.status && response.body == Data(sample.body.utf8))
    try expectOnlyTheFile()
  }

  /// The range that is asked for, the one that is sent with its bytes, and the file that "old" becomes.
  private static let ranges: [(asked: String?, sent: String?, body: String, saved: String?)] = [
    ("3-", "3-5/6", "new", "oldnew"), ("3-", "3-5/*", "new", "oldnew"),
    ("1-", "1-2/3", "ne", "one"),
    ("3-4", "3-4/6", "ne", "oldne"), ("3-", nil, "whole", "whole"), ("3-", "0-3/4", "olds", "olds"),
    (nil, "0-2/3", "new", "new"), (nil, "0-2/6", "new", nil), (nil, "3-5/6", "new", nil),
    (nil, "0-2/*", "new", nil), ("4-", "4-5/6", "ew", nil), ("3-", "3-4/6", "ne", nil),
    ("0-0", "0-0/6", "n", nil), ("-2", "4-5/6", "ew", nil), ("3-", "3-5/6", "ne", nil),
    ("3-", "x", "new", nil), ("1-", "1-1/2", "n", nil),
  ]

  @Test(arguments: Transport.allCases, ranges.indices)
  func aRangeContinuesTheFileOrIsAnError(transport: Transport, index: Int) async throws {
    let (asked, sent, body, saved) = Self.ranges[index]
    let server = try TestServer { _, connection in
      try connection.respond(
        status: sent == nil ? 200 : 206,
        headers: sent.map { ["Content-Range": "bytes \($0)"] } ?? [:],
        body: body)
    }
    defer { server.stop() }
    var request = request
    request.headers["Range"] = asked.map { "bytes=\($0)" }
    let result = try? await transport.client(server).download(request, to: file)
    #expect((result == nil) == (saved == nil))
    try expectOnlyTheFile(holding: Data((saved ?? "old").utf8))
  }

  @Test(arguments: Transport.allCases, [0, 4, 8, 100, .max])
  func gzipIsSavedOnlyIfItIsKnownToBeWhole(transport: Transport, missing: Int) async throws {
    let server = try TestServer(
      headers: ["Content-Encoding": "gzip"], body: gzip("new", runs: 2000).dropLast(missing))
    defer { server.stop() }
    let isSaved = (try? await transport.client(server).download(request, to: file)) != nil
    #expect(isSaved == (missing == 0 && transport != .urlSession))
    let whole = "new" + String(repeating: "w", count: 2000 * 258)
    try expectOnlyTheFile(holding: Data((isSaved ? whole : "old").utf8))
    #expect(server.requests.map { $0.headers["accept-encoding"] } == ["identity"])
  }

  @Test(arguments: [
    ("bytes=3-", false), ("bytes=2-5", false), ("bytes=3-5", true), ("bytes=-3", true),
  ])
  func aNewFileIsARangeOnlyIfThatHasBothEnds(range: String, isSaved: Bool) async throws {
    let stub = StubTransport(status: 206, headers: ["Content-Range": "bytes 3-5/6"], json: "new")
    let new = folder.url.appendingPathComponent("new")
    _ = try? await APIClient.stubbed(stub).download(
      APIRequest<RawBody>.get("/", headers: ["Range": range]), to: new)
    #expect((try? Data(contentsOf: new)) == (isSaved ? Data("new".utf8) : nil))
  }

  @Test func aRangeMayComeUnder200() async throws {
    let stub = StubTransport(headers: ["Content-Range": "bytes 3-5/6"], json: "new")
    try await APIClient.stubbed(stub).download(
      APIRequest<RawBody>.get("/", headers: ["Range": "bytes=3-"]), to: file)
    try expectOnlyTheFile(holding: Data("oldnew".utf8))
  }

  @Test func nothingIsSentForAPlaceThatCannotBeWritten() async {
    let stub = StubTransport(json: "new")
    for (place, code) in [
      (folder.url, URLError.Code.fileIsDirectory),
      (folder.url.appendingPathComponent("no/a"), .cannotCreateFile),
    ] {
      #expect(
        await urlErrorCode { try await APIClient.stubbed(stub).download(request, to: place) }
          == code)
    }
    #expect(stub.requests.isEmpty)
  }

  #if os(Linux)
    /// A limit on the size of files, in a process of its own, stands for a full disk.
    @Test func aFullDiskLeavesTheOldFileWhole() async {
      await #expect(processExitsWith: .success) {
        let test = try DownloadTests()
        var limit = rlimit(rlim_cur: 1000, rlim_max: 1000)
        signal(SIGXFSZ, SIG_IGN)
        try #require(setrlimit(__rlimit_resource_t(RLIMIT_FSIZE.rawValue), &limit) == 0)
        let client = APIClient.stubbed(StubTransport(json: String(repeating: "a", count: 5000)))
        #expect(
          await urlErrorCode { try await client.download(test.request, to: test.file) }
            == .cannotWriteToFile)
        try test.expectOnlyTheFile()
      }
    }
  #endif
}
