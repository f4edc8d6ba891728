#if os(Linux)
  import DiscernHTTP
  import DiscernTestSupport

  /// The peak resident memory of a process that reads a 1 GB stream more slowly than it is sent.
  enum StreamMemory {
    private static let blockSize: Int = 5000

    static func run(in folder: URL) async throws {
      let block = Data(try LogEntry.texts(0..<blockSize).map { "\($0)\n" }.joined().utf8)
      let blocks: Int = 1_000_000_000 / block.count + 1
      let file: URL = folder.appendingPathComponent("large.jsonl")
      try Data().write(to: file)
      let handle = try FileHandle(forWritingTo: file)
      for _ in 0..<blocks { try handle.write(contentsOf: block) }
      try handle.close()
      let server: TestServer = try TestServer { _, connection in
        try connection.beginChunks()
        for _ in 0..<blocks { try connection.sendChunk(block) }
        try connection.endChunks()
      }
      defer { server.stop() }

      print("Peak resident memory of a process that slowly reads 1 GB of JSON Lines")
      for (name, url) in [("file", file), ("HTTP", server.url())] {
        NetworkRace.printRow(
          name,
          try NetworkRace.runChild(["stream", url.absoluteString, String(blocks * blockSize)]))
      }
    }

    /// Takes a URL and the number of elements to expect, and prints the peak.
    static func readSlowly(_ arguments: [String]) async throws {
      guard arguments.count == 2, let url = URL(string: arguments[0]) else {
        throw URLError(.badURL)
      }
      let entries: DecodedSequence<LogEntry> =
        url.isFileURL
        ? DiscernDecoder().stream(LogEntry.self, contentsOf: url)
        : APIClient.shared.stream(.get(url))
      let before: Int = try ProcessUsage.residentBytes()
      var count = 0
      for try await entry in entries {
        if entry.id == 0 { try await Task.sleep(for: .milliseconds(count == 0 ? 2000 : 2)) }
        count += 1
      }
      guard String(count) == arguments[1] else { throw NetworkRace.Disagreement() }
      let peak: Int = try ProcessUsage.residentBytes(atPeak: true)
      print(
        "\(peak / 1_000_000) MB  (\(before / 1_000_000) MB before the first byte)", terminator: "")
    }
  }
#endif
