/// Reads a spec and the files beside it that it refers to, and nothing else.
final class SpecFiles {
  /// The size of one file.
  static let mostBytes: Int = 256 << 20
  /// How many references and `allOf`s may lead through each other.
  static let mostDepth: Int = 64

  let root: Node
  private let url: URL
  private let folder: URL
  private var others: [String: Node] = [:]
  /// By the file that a reference stands in, and its text.
  private var targets: [[String]: Node] = [:]

  init(_ url: URL) throws(Remark) {
    self.url = url.standardizedFileURL
    folder = self.url.deletingLastPathComponent().resolvingSymlinksInPath()
    root = try Self.read(url, as: "")
  }

  private static func read(_ url: URL, as file: String) throws(Remark) -> Node {
    var data = Data()
    do {
      let handle = try FileHandle(forReadingFrom: url)
      while data.count <= mostBytes, let chunk: Data = try handle.read(upToCount: 1 << 20),
        !chunk.isEmpty
      {
        data += chunk
      }
      guard data.count <= mostBytes else {
        throw Remark("the file is larger than \(mostBytes >> 20) MiB")
      }
      return Node(
        json: try parse(data, fileExtension: url.pathExtension.lowercased()), file: file,
        pointer: "#")
    } catch var remark as Remark {
      remark.file = file
      throw remark
    } catch let error as DecodingError {
      let failure = DecodingFailure(error, in: data)
      let reason: String =
        failure.kind == .secondDocument
        ? "a second document starts here; for samples, use 'infer'" : failure.reason
      throw Remark(reason, file: file, line: failure.line, column: failure.column)
    } catch {
      throw Remark("cannot read: \(error.localizedDescription)", file: file)
    }
  }

  private static func parse(_ data: Data, fileExtension: String) throws -> JSONValue {
    let first: UInt8? = data.first { (0x21..<0x80).contains($0) }
    let isJSON: Bool =
      fileExtension == "json"
      || (!["yaml", "yml"].contains(fileExtension) && first == UInt8(ascii: "{"))
    guard !isJSON else { return try DiscernDecoder().decode(JSONValue.self, from: data) }
    return try TextEncoding.withUTF8(of: data) { try YAMLReader.value(of: $0) }
  }

  /// What a node stands for, if it is a reference, or a chain of them.
  func resolved(_ node: Node) throws(Remark) -> Node {
    var (node, passed): (Node, Set<String>) = (node, [])
    while let reference: String = node.text("$ref") {
      guard passed.insert(node.place).inserted else {
        throw Remark("the references lead back here, and never to a value", at: node)
      }
      guard passed.count <= Self.mostDepth else {
        throw Remark("more than \(Self.mostDepth) references lead through each other", at: node)
      }
      node = try target(of: reference, in: node)
    }
    return node
  }

  /// What a reference that stands in `node` points to.
  func target(of reference: String, in node: Node) throws(Remark) -> Node {
    if let known: Node = targets[[node.file, reference]] { return known }
    let address = String(reference.unicodeScalars.prefix { $0 != "#" })
    let fragment = String(reference.unicodeScalars.dropFirst(address.unicodeScalars.count + 1))
    let document: Node = try document(at: address, for: reference, in: node)
    let found: Node? =
      fragment.isEmpty || fragment.hasPrefix("/")
      ? fragment.removingPercentEncoding.flatMap(document.following) ?? document.following(fragment)
      : Self.schema(anchoredAs: fragment, in: document)
    guard let found else {
      throw Remark("$ref \(reference.quotedForMessage()) points to nothing", at: node)
    }
    targets[[node.file, reference]] = found
    return found
  }

  private static func schema(anchoredAs name: String, in document: Node) -> Node? {
    document.namedSchemas.first {
      $0.text("$anchor") == name || ($0.text("$id") ?? $0.text("id")) == "#" + name
    }
  }

  private func document(at address: String, for reference: String, in node: Node) throws(Remark)
    -> Node
  {
    let own: Node = others[node.file] ?? root
    let identifier = (own.text("$id") ?? own.text("id"))?.prefix { $0 != "#" }
    guard !address.isEmpty, address[...] != identifier else { return own }
    let shown: String = reference.quotedForMessage()
    guard !address.hasPrefix("//"), !address.prefix(while: { $0 != "/" }).contains(":") else {
      throw Remark(
        "$ref \(shown) is a URL, and nothing is fetched; save that file beside the spec, and refer to it by name",
        at: node)
    }
    let base: URL = folder.appendingPathComponent(
      node.file.isEmpty ? url.lastPathComponent : node.file)
    let path: String = address.removingPercentEncoding ?? address
    let file: URL = URL(fileURLWithPath: path, relativeTo: base.deletingLastPathComponent())
      .standardizedFileURL.resolvingSymlinksInPath()
    guard file.pathComponents.starts(with: folder.pathComponents) else {
      throw Remark("$ref \(shown) leads out of the spec's folder", at: node)
    }
    let name: String = file.pathComponents.dropFirst(folder.pathComponents.count).joined(
      separator: "/")
    if file.path == url.resolvingSymlinksInPath().path { return root }
    if let known: Node = others[name] { return known }
    // Any failure to tell means that there is no file to read.
    guard (try? file.resourceValues(forKeys: [.isRegularFileKey]))?.isRegularFile == true else {
      throw Remark("$ref \(shown) names no file", at: node)
    }
    let document: Node = try Self.read(file, as: name)
    others[name] = document
    return document
  }
}

extension Node {
  /// The schemas that a document gives names to.
  var namedSchemas: [Node] {
    [self["components"]?["schemas"], self["$defs"], self["definitions"]].flatMap {
      $0?.members.map(\.node) ?? []
    }
  }
}
