#if os(Linux)
  import DiscernHTTP
  import DiscernTestSupport

  /// The peak resident memory of a process that downloads a file of 1 GB, or uploads it.
  enum TransferMemory {
    private static let megabytes: Int = 1000

    static func run(in folder: URL) throws {
      let block = Data(repeating: 7, count: 1_000_000)
      let server = try TestServer(recordsRequests: false) { request, connection in
        guard request.method == "GET" else {
          return try connection.respond(body: String(request.bodyLength))
        }
        try connection.beginChunks()
        for _ in 0..<megabytes { try connection.sendChunk(block) }
        try connection.endChunks()
      }
      defer { server.stop() }
      print("Peak resident memory of a process that moves a file of 1 GB")
      for direction in ["download", "upload"] {
        let arguments: [String] = [
          direction, server.url().absoluteString, folder.appendingPathComponent("large.bin").path,
        ]
        NetworkRace.printRow(direction, try NetworkRace.runChild(["transfer"] + arguments))
      }
    }

    /// Takes the direction, a URL and the file's path, and prints the peak.
    static func transfer(_ arguments: [String]) async throws {
      guard arguments.count == 3, let url = URL(string: arguments[1]) else {
        throw URLError(.badURL)
      }
      let file = URL(fileURLWithPath: arguments[2])
      let size: Int?
      if arguments[0] == "download" {
        try await APIClient.shared.download(APIRequest<RawBody>.get(url), to: file)
        size = try file.resourceValues(forKeys: [.fileSizeKey]).fileSize
      } else {
        let body: RequestBody = .multipart([.file("file", contentsOf: file)])
        size = try await APIClient.shared.send(APIRequest<Int>.post(APIPath(url), body: body)).value
      }
      guard size.map({ $0 / 1_000_000 }) == megabytes else { throw NetworkRace.Disagreement() }
      print("\(try ProcessUsage.residentBytes(atPeak: true) / 1_000_000) MB", terminator: "")
    }
  }
#endif
