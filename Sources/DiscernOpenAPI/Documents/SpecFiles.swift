/// Reads a spec and the files that it refers to, and follows references. It fetches nothing.
final class SpecFiles {
  /// How many references and `allOf`s may lead through each other.
  static let mostDepth: Int = 64

  let root: Node
  let source: SpecSource
  /// What `resolved` has led to, and so must be accounted for.
  private(set) var followed: [Node] = []
  /// The folder that references may not leave. Nil if they may not leave the document.
  private let boundary: URL?
  private let folder: URL
  /// By their names. The spec's own is empty.
  private var documents: [String: (root: Node, url: URL)] = [:]
  private var identifiers: [String: Identifiers] = [:]
  /// The schemas with a `$id`, in all files that have been searched for them.
  private var resources: [String: Node] = [:]
  /// By the string that holds the reference.
  private var targets: [Node: Node] = [:]
  /// By the file that an address stands in, and its text.
  private var addresses: [[String]: Node] = [:]
  private var merged: [Node: Node] = [:]
  /// How many pointers are being followed through references.
  private var nesting: Int = 0

  /// - Parameters:
  ///   - source: Where the spec is.
  ///   - correct: Changes the spec's own file before anything in it is followed.
  init(_ source: SpecSource, correct: (Node) throws(Remark) -> Node) throws(Remark) {
    self.source = source
    folder = source.url.standardizedFileURL.deletingLastPathComponent().resolvingSymlinksInPath()
    switch source {
    case .file(let url, let widest):
      boundary = widest?.standardizedFileURL.resolvingSymlinksInPath() ?? folder
      root = try correct(Node.read(url, as: ""))
      documents[""] = (root, folder.appendingPathComponent(url.lastPathComponent))
      guard folder.pathComponents.starts(with: boundary?.pathComponents ?? []) else {
        throw Remark("the spec is not inside the folder of --root")
      }
    case .download(let data, let url):
      boundary = nil
      root = try correct(Node.parse(data, from: url, as: ""))
      documents[""] = (root, url)
    }
  }

  // MARK: - Chains of references

  /// Reads a member, and follows it if it is a reference.
  func member(_ key: String, of node: Node?) throws(Remark) -> Node? {
    guard let member: Node = node?[key] else { return nil }
    return try resolved(member)
  }

  /// Reads what a node stands for. Members beside a reference go before those of its target.
  func resolved(_ node: Node) throws(Remark) -> Node {
    if let known: Node = merged[node] { return known }
    let chain: [Node] = try chain(from: node)
    guard chain.count > 1, var result: Node = chain.last else { return node }
    for link in chain.dropLast() { link.take("$ref") }
    followed += chain.dropFirst()
    if result.json.kind == .object, chain.dropLast().contains(where: { $0.json.keys != ["$ref"] }) {
      result = Node(
        chain.flatMap(\.peekedMembers).filter { $0.key != "$ref" }, standingFor: result)
    }
    merged[node] = result
    return result
  }

  /// A node, what it refers to, and so on to the end. It marks nothing as read.
  func chain(from node: Node) throws(Remark) -> [Node] {
    var chain: [Node] = [node]
    while let last: Node = chain.last, let next: Node = try target(ofReferenceIn: last) {
      guard !chain.contains(next) else {
        throw Remark("the references lead back here, and never to a value", at: next)
      }
      guard chain.count <= Self.mostDepth else {
        throw Remark("more than \(Self.mostDepth) references lead through each other", at: last)
      }
      chain.append(next)
    }
    return chain
  }

  /// The end of a node's chain.
  func end(of node: Node) throws(Remark) -> Node { try chain(from: node).last ?? node }

  func target(ofReferenceIn node: Node) throws(Remark) -> Node? {
    guard node.json["$ref"]?.kind == .string, let reference: Node = node.peek("$ref") else {
      return nil
    }
    return try target(of: reference)
  }

  // MARK: - One reference

  /// What a string such as `pet.yaml#/Pet` points to.
  func target(of reference: Node) throws(Remark) -> Node {
    if let known: Node = targets[reference] { return known }
    let text: String = reference.spelling
    let address = String(text.unicodeScalars.prefix { $0 != "#" })
    let fragment = String(text.unicodeScalars.dropFirst(address.unicodeScalars.count + 1))
    for resource in try candidates(at: address, for: reference) {
      guard let found: Node = try find(fragment, in: resource) else { continue }
      targets[reference] = found
      return found
    }
    throw refusal(of: reference, "points to nothing")
  }

  private func refusal(of reference: Node, _ cause: String) -> Remark {
    Remark(
      "$ref \(reference.spelling.quotedForMessage()) \(cause)", at: reference.parent ?? reference)
  }

  /// Where to look for a fragment. Inside a schema with a `$id` that is the schema, but specs often
  /// mean the file.
  private func candidates(at address: String, for reference: Node) throws(Remark) -> [Node] {
    let ancestors: [Node] = Array(sequence(first: reference, next: \.parent).dropFirst())
    let identified: [Node] = ancestors.filter { Identifiers.identifier(of: $0) != nil }
    let bases: [Node: URL] =
      identified.isEmpty ? [:] : identifiers(in: reference.file)?.bases ?? [:]
    let resource: Node? = identified.first { bases[$0] != nil }
    guard !address.isEmpty else { return [resource, ancestors.last].compactMap { $0 } }
    if resource == nil, let known: Node = addresses[[reference.file, address]] { return [known] }
    let base: URL? = resource.flatMap { bases[$0] } ?? documents[reference.file]?.url
    if let url: URL = URL(string: address, relativeTo: base)?.absoluteURL {
      for file in [reference.file, ""] { _ = identifiers(in: file) }
      if let known: Node = resources[Identifiers.uri(of: url)] { return [known] }
      // A schema with a `$id` often refers to another by a URL that mirrors their files.
      if resource != nil, let base,
        address.hasPrefix(base.deletingLastPathComponent().absoluteString)
      {
        let rest = address.dropFirst(base.deletingLastPathComponent().absoluteString.count)
        if let file: URL = location(of: String(rest), from: reference.file), isFile(file) {
          return [try document(at: String(rest), for: reference)]
        }
      }
    }
    let document: Node = try document(at: address, for: reference)
    addresses[[reference.file, address]] = document
    return [document]
  }

  private func identifiers(in file: String) -> Identifiers? {
    if identifiers[file] == nil, let (root, url) = documents[file] {
      let found = Identifiers(of: root, at: url)
      identifiers[file] = found
      resources.merge(found.resources) { first, _ in first }
    }
    return identifiers[file]
  }

  private func find(_ fragment: String, in resource: Node) throws(Remark) -> Node? {
    guard fragment.isEmpty || fragment.hasPrefix("/") else {
      return identifiers(in: resource.file)?.anchors[resource]?[fragment]
    }
    let decoded: String =
      (fragment.utf8.contains(0x25) ? fragment.removingPercentEncoding : nil) ?? fragment
    if let found: Node = try follow(decoded, from: resource) { return found }
    return try follow(fragment, from: resource)
  }

  /// The value that a pointer such as `/a/0` leads to, also where a step on the way is a reference.
  private func follow(_ pointer: String, from start: Node) throws(Remark) -> Node? {
    var node: Node = start
    for escaped in pointer.utf8.split(separator: 0x2F, omittingEmptySubsequences: false).dropFirst()
    {
      var step = String(decoding: escaped, as: UTF8.self)
      if escaped.contains(0x7E) {
        step = step.replacing("~1", with: "/").replacing("~0", with: "~")
      }
      func child(of node: Node) -> Node? { node.peek(step) ?? Int(step).flatMap(node.peek(at:)) }
      var next: Node? = child(of: node)
      if next == nil, nesting < 2 {
        nesting += 1
        defer { nesting -= 1 }
        next = child(of: try end(of: node))
      }
      guard let next else { return nil }
      node = next
    }
    return node
  }

  // MARK: - Files

  private func location(of address: String, from file: String) -> URL? {
    guard boundary != nil, let base: URL = documents[file]?.url else { return nil }
    let path: String = address.removingPercentEncoding ?? address
    return URL(fileURLWithPath: path, relativeTo: base.deletingLastPathComponent())
      .standardizedFileURL.resolvingSymlinksInPath()
  }

  /// Any failure to tell means that there is no file to read.
  private func isFile(_ url: URL) -> Bool {
    (try? url.resourceValues(forKeys: [.isRegularFileKey]))?.isRegularFile == true
  }

  private func document(at address: String, for reference: Node) throws(Remark) -> Node {
    guard !address.hasPrefix("//"), !address.prefix(while: { $0 != "/" }).contains(":") else {
      throw refusal(
        of: reference,
        "is a URL, and nothing is fetched; save that file beside the spec, and refer to it by name")
    }
    guard let boundary, let file: URL = location(of: address, from: reference.file) else {
      throw refusal(
        of: reference,
        "names another document, and nothing is fetched; save the spec and its files in a folder")
    }
    let steps: [String] = file.pathComponents
    guard steps.starts(with: boundary.pathComponents) else {
      throw refusal(
        of: reference,
        boundary == folder
          ? "leads out of the spec's folder; to allow that, pass --root FOLDER"
          : "leads out of the folder of --root")
    }
    let shared: Int = zip(steps, folder.pathComponents).prefix(while: ==).count
    let name: String =
      (Array(repeating: "..", count: folder.pathComponents.count - shared) + steps[shared...])
      .joined(separator: "/")
    if let known: Node = documents[name]?.root { return known }
    if file.path == source.url.resolvingSymlinksInPath().path { return root }
    guard isFile(file) else { throw refusal(of: reference, "names no file") }
    let document: Node = try Node.read(file, as: name)
    documents[name] = (document, file)
    return document
  }
}
