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
