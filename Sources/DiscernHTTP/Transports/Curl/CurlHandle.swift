#if os(Linux)
  import Foundation

  /// Owns one easy handle and its list of headers, set up for one request.
  final class CurlHandle {
    let easy: CurlLibrary.Handle
    private let curl: CurlLibrary
    private let url: URL
    private var headerList: CurlLibrary.Handle?

    init(_ request: TransportRequest, trusting certificates: URL?, curl: CurlLibrary) throws {
      guard let easy: CurlLibrary.Handle = curl.easyInit() else {
        throw URLError(.unknown, "libcurl could not start a transfer", at: request.url)
      }
      self.easy = easy
      self.curl = curl
      url = request.url
      try set(.url, text: url.absoluteString)
      try set(.protocols, Curl.httpAndHTTPS)
      try set(.noSignal, 1)
      try set(.tcpKeepAlive, 1)
      try set(.suppressConnectHeaders, 1)
      // The client enforces the time-outs, so libcurl's own is turned off.
      try set(.connectTimeout, Int(Duration.practicallyForever.inSeconds))
      if request.verifiesCompression {
        try set(.contentDecoding, 0)
      } else {
        try set(.acceptEncoding, text: "")  // Every encoding that this libcurl can undo.
      }
      try set(.userAgent, text: "Discern")
      if request.isStreamed {
        // A paused HTTP/2 stream goes on receiving: libcurl unpacks up to 32 MB of it into memory.
        try set(.httpVersion, Curl.http11)
      }
      // Without it (before 7.87), cancelling waits for a name look-up that is under way.
      setIfKnown(.quickExit, 1)
      if let certificates {
        try set(.caInfo, text: certificates.path)
        setIfKnown(.caPath, 0)
      }
      try setMethodAndBody(of: request)
      try setHeaders(request.headers, expecting: request.asksBeforeUpload)
    }

    deinit {
      curl.easyCleanUp(easy)
      curl.listFree(headerList)
    }

    /// How many connections the transfer had to open.
    var newConnections: Int { number(Curl.infoNewConnections) }

    /// The local port of the transfer's last connection.
    var localPort: Int { number(Curl.infoLocalPort) }

    private func number(_ info: Int32) -> Int {
      var number = 0
      return curl.easyGetInfo(easy, info, &number) == 0 ? number : 0
    }

    func set(_ option: Curl.Option, _ value: Int) throws {
      guard setIfKnown(option, value) else {
        throw URLError(.unknown, "libcurl refused the option \(option)", at: url)
      }
    }

    @discardableResult
    func setIfKnown(_ option: Curl.Option, _ value: Int) -> Bool {
      curl.easySetOption(easy, option.rawValue, value) == 0
    }

    /// libcurl copies every string option.
    private func set(_ option: Curl.Option, text: String) throws {
      try text.withCString { try set(option, Int(bitPattern: $0)) }
    }

    private func setMethodAndBody(of request: TransportRequest) throws {
      guard request.method != "HEAD" else { return try set(.noBody, 1) }
      try set(.customRequest, text: request.method)
      if let streamed: StreamedBody = request.streamedBody {
        try set(.post, 1)
        return try set(.postFieldSize, Int(streamed.length))
      }
      let body: Data = request.body ?? Data()
      guard !body.isEmpty || ["POST", "PUT", "PATCH"].contains(request.method) else { return }
      // With the size set first, libcurl copies that many bytes. A null pointer would make it read
      // the body from standard input.
      try set(.postFieldSize, body.count)
      guard !body.isEmpty else { return try set(.copyPostFields, text: "") }
      try body.withUnsafeBytes { try set(.copyPostFields, Int(bitPattern: $0.baseAddress)) }
    }

    /// To libcurl, `Name;` is an empty value, and `Name:` removes a header that it would add.
    private func setHeaders(_ headers: HTTPHeaders, expecting: Bool) throws {
      let given: [String] = headers.map { name, value in
        value.utf8.allSatisfy { $0 == 0x20 || $0 == 0x09 } ? "\(name);" : "\(name): \(value)"
      }
      let removed: [String] = (["Content-Type"] + (expecting ? [] : ["Expect"])).filter {
        headers[$0] == nil
      }
      for line: String in given + removed.map({ "\($0):" }) {
        guard let longer: CurlLibrary.Handle = curl.listAppend(headerList, line) else {
          throw URLError(.unknown, "libcurl could not store a header", at: url)
        }
        headerList = longer
      }
      try set(.httpHeader, Int(bitPattern: headerList))
    }
  }

  extension TransportRequest {
    /// Whether libcurl may send `Expect: 100-continue`. A refusal that a server sends just before it hangs
    /// up cannot be recovered under TLS, so it must come before the body does.
    var asksBeforeUpload: Bool { url.lowercasedScheme == "https" && bodyLength > 1 << 20 }
  }
#endif
