/// A spec's security schemes, and which of them its operations ask for.
struct Security {
  struct Scheme {
    enum Kind {
      /// `location` is `header`, `query` or `cookie`.
      case key(location: String, name: String)
      case basic
      /// `tokenURL` is where OAuth's client credentials get a token.
      case bearer(tokenURL: String?)
    }

    let name: String
    let kind: Kind
    let documentation: String?
    /// What the spec's own `security` asks of it.
    let scopes: [String]
  }

  private(set) var schemes: [Scheme] = []
  /// The alternatives of an operation that has none of its own. Nil if the spec never says `security`.
  private(set) var standard: [[String]]?
  private var names: Set<String> = []
  private let files: SpecFiles
  private let notes: Notes

  /// - Parameter operations: All of the spec's, whether they are kept or not.
  init(_ files: SpecFiles, operations: [Node], notes: Notes) throws(Remark) {
    (self.files, self.notes) = (files, notes)
    let components: Node? = try files.member("components", of: files.root)
    let definitions: Node? = try files.member("securityDefinitions", of: files.root)
    let listed: Node? = try files.member("securitySchemes", of: components) ?? definitions
    let scopes: [String: [(key: String, value: JSONValue)]] = Dictionary(
      grouping: (files.root.json["security"]?.array ?? []).flatMap { $0.members ?? [] }, by: \.key)
    for (name, entry) in listed?.members ?? [] {
      let node: Node = try files.resolved(entry)
      names.insert(name)
      guard let kind: Scheme.Kind = Self.kind(of: node) else {
        notes.add("skipped a security scheme that is no API key, basic or bearer", at: node)
        node.takeAll()
        continue
      }
      let own: [String] = (scopes[name] ?? []).flatMap { $0.value.array ?? [] }.compactMap(\.string)
      schemes.append(
        Scheme(
          name: name, kind: kind, documentation: node.text("description"), scopes: own.uniqued()))
    }
    standard =
      try alternatives(of: files.root)
      ?? (operations.contains { $0.json["security"]?.isNull == false } ? [] : nil)
  }

  /// The `security` of the spec or of an operation.
  func alternatives(of owner: Node) throws(Remark) -> [[String]]? {
    guard let list: Node = try files.member("security", of: owner), list.json.kind == .array else {
      return nil
    }
    return list.elements.filter { $0.json.kind == .object }.map { alternative in
      alternative.takeAll()
      for scheme in alternative.peekedChildren where !names.contains(scheme.key) {
        notes.add(
          "the spec has no security scheme of this name, so none is sent for it", at: scheme)
      }
      return alternative.json.keys ?? []
    }
  }

  private static func kind(of node: Node) -> Scheme.Kind? {
    switch (node.text("type")?.lowercased(), node.text("scheme")?.lowercased()) {
    case ("apikey", _):
      guard let location: String = node.text("in"), let name: String = node.text("name"),
        location == "query" || (["header", "cookie"].contains(location) && name.isHTTPToken)
      else { return nil }
      return .key(location: location, name: name)
    case ("basic", _), ("http", "basic"): return .basic
    case ("http", "bearer"), ("oauth2", _), ("openidconnect", _):
      // The other flows need a user, so the program runs them and passes their token.
      _ = [
        "bearerFormat", "openIdConnectUrl", "oauth2MetadataUrl", "flows", "flow",
        "authorizationUrl", "tokenUrl", "scopes",
      ].map(node.take)
      let flow: JSONValue? =
        node.json["flow"] == "application" ? node.json : node.json["flows"]?["clientCredentials"]
      return .bearer(tokenURL: flow?["tokenUrl"]?.string)
    default: return nil
    }
  }
}
