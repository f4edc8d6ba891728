import DiscernJSON

/// A HAR file, as a browser's network panel exports it. Only URLs, statuses and bodies are read.
struct HTTPArchive {
  /// One request with its response.
  struct Entry {
    fileprivate let node: JSONNode

    var url: String {
      get throws { try node.member("request")?.member("url")?.stringIfAny() ?? "" }
    }

    /// The host and the path, without the parts of the URL that may hold a credential.
    var address: String? {
      get throws {
        guard let parts = URLComponents(string: String(try url.prefix { !"?#;".contains($0) }))
        else {
          return nil
        }
        return parts.host.map { $0 + parts.percentEncodedPath }
      }
    }

    /// A 304 counts, since a browser saves the body from its cache with it.
    var isSuccess: Bool {
      guard let text: String = node.member("response")?.member("status")?.numberText,
        let status = Int(text)
      else {
        return false
      }
      return (200..<300).contains(status) || status == 304
    }

    /// Whether the response calls itself JSON or events.
    var isLabelledJSON: Bool {
      get throws { try ["json", "event-stream"].contains(where: mediaType.contains) }
    }

    /// The body, if it was saved, and is labelled as JSON or is text that starts like it.
    func body() throws -> Data? {
      let isText: Bool =
        try mediaType.isEmpty
        || ["text/", "javascript", "octet-stream"].contains(where: mediaType.contains)
      guard try isLabelledJSON || isText,
        let text: String = try content?.member("text")?.stringIfAny(),
        !text.isEmpty
      else { return try savedEvents() }
      // Text that is no base64 after all is read as it is, and gets its message there.
      let isBase64: Bool = try content?.member("encoding")?.stringIfAny() == "base64"
      let body: Data = (isBase64 ? Data(base64Encoded: text) : nil) ?? Data(text.utf8)
      guard let first: UInt8 = body.first(where: { $0 > 0x20 }) else { return nil }
      return try isLabelledJSON || "{[".utf8.contains(first) ? body : nil
    }

    /// The events of an `EventSource`, which Chrome saves in place of a body, as a stream again.
    private func savedEvents() throws -> Data? {
      guard let events: JSONNode = node.member("_eventSourceMessages"), events.count > 0 else {
        return nil
      }
      let texts: [String] = try events.elements.map { event in
        let name: String = try event.member("eventName")?.stringIfAny() ?? ""
        let data: String = try event.member("data")?.stringIfAny() ?? ""
        let lines: [String] = data.components(separatedBy: CharacterSet(charactersIn: "\r\n"))
        return "event: \(name.prefix { !$0.isNewline })\n" + lines.map { "data: \($0)\n" }.joined()
          + "\n"
      }
      return Data(texts.joined().utf8)
    }

    private var content: JSONNode? { node.member("response")?.member("content") }

    private var mediaType: String {
      get throws { try content?.member("mimeType")?.stringIfAny()?.lowercased() ?? "" }
    }
  }

  /// Valid only as long as the document is.
  let entries: [Entry]

  /// Nil if the document is something else.
  init?(_ root: JSONNode) {
    guard let list: JSONNode = root.member("log")?.member("entries"), list.kind == .array,
      root.count == 1 || list.count > 0,
      list.elements.allSatisfy({ $0.member("request") != nil })
    else { return nil }
    entries = list.elements.map(Entry.init)
  }

  /// Whether text that could not be read starts as a HAR file does.
  static func starts(_ text: Data) -> Bool {
    let start = String(decoding: text.prefix(4096).filter { $0 > 0x20 }, as: UTF8.self)
    return start.hasPrefix(#"{"log":{"#)
      || ["version", "creator", "pages", "entries"].contains { start.contains(#""log":{"\#($0)""#) }
  }
}

extension JSONNode {
  fileprivate func stringIfAny() throws -> String? { kind == .string ? try string() : nil }
}
