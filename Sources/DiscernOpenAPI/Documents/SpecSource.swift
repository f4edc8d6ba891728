/// Where a spec comes from.
package enum SpecSource {
  /// References may not leave `root`, which is the file's own folder unless it is given.
  case file(URL, root: URL? = nil)
  /// A document that was downloaded. Its references can only lead to its own parts.
  case download(Data, from: URL)

  /// The size of one file.
  package static let mostBytes: Int = 256 << 20

  var url: URL {
    switch self {
    case .file(let url, _), .download(_, let url): url
    }
  }
}

extension Node {
  /// The root of a file of JSON or YAML.
  static func read(_ url: URL, as file: String) throws(Remark) -> Node {
    try parse(contents(of: url, as: file), from: url, as: file)
  }

  static func contents(of url: URL, as file: String) throws(Remark) -> Data {
    var data = Data()
    do {
      let handle = try FileHandle(forReadingFrom: url)
      while data.count <= SpecSource.mostBytes,
        let chunk: Data = try handle.read(upToCount: 1 << 20), !chunk.isEmpty
      {
        data += chunk
      }
    } catch {
      throw Remark("cannot read: \(error.localizedDescription)", file: file)
    }
    return data
  }

  static func isJSON(_ data: Data, from url: URL) -> Bool {
    let fileExtension: String = url.pathExtension.lowercased()
    return fileExtension == "json"
      || (!["yaml", "yml"].contains(fileExtension) && firstCharacter(of: data) == UInt8(ascii: "{"))
  }

  private static func firstCharacter(of data: Data) -> UInt8? {
    data.first { (0x21..<0x80).contains($0) }
  }

  static func parse(_ data: Data, from url: URL, as file: String) throws(Remark) -> Node {
    guard data.count <= SpecSource.mostBytes else {
      throw Remark("the file is larger than \(SpecSource.mostBytes >> 20) MiB", file: file)
    }
    guard firstCharacter(of: data) != UInt8(ascii: "<") else {
      throw Remark("this is HTML or XML, and a spec is JSON or YAML", file: file)
    }
    do {
      guard isJSON(data, from: url) else {
        let yaml: YAMLReader.Value = try TextEncoding.withUTF8(of: data) {
          try YAMLReader.value(of: $0)
        }
        return Node(yaml.json, spellings: yaml.spellings, file: file)
      }
      let json: JSONValue = try DiscernDecoder().decode(JSONValue.self, from: data)
      try TextEncoding.withUTF8(of: data, refuseRepeatedKeys)
      return Node(json, file: file)
    } catch var remark as Remark {
      remark.file = file
      throw remark
    } catch {
      let failure = DecodingFailure(error, in: data)
      let reason: String =
        failure.kind == .secondDocument
        ? "a second document starts here; for samples, use 'infer'" : failure.reason
      throw Remark(reason, file: file, line: failure.line, column: failure.column)
    }
  }

  /// A `JSONValue` keeps only the first of two equal keys.
  private static func refuseRepeatedKeys(in text: ByteView) throws {
    let document = try JSONDocument(text, limits: JSONLimits())
    defer { withExtendedLifetime(document) {} }
    var pending: [JSONNode] = [document.root]
    while let node: JSONNode = pending.popLast() {
      if node.kind == .array { pending += node.elements }
      guard node.kind == .object else { continue }
      var seen: Set<String> = []
      for (key, value) in node.members {
        pending.append(value)
        let name: String = try key.string()
        guard !seen.insert(name).inserted else { continue }
        let place = TextLocation(offset: key.offset(in: text), in: text)
        throw Remark(
          "the key \(name.quotedForMessage()) comes twice in this object", line: place.line,
          column: place.column)
      }
    }
  }
}

extension JSONNode {
  /// Where a key's opening quote stands in the text of its document.
  func offset(in text: ByteView) -> Int {
    Int(bitPattern: bytes.baseAddress) - Int(bitPattern: text.buffer.baseAddress) - 1
  }
}
