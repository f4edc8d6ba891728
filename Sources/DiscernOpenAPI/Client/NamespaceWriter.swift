/// Writes the enum that everything stands in: its servers, its credentials and `client`.
struct NamespaceWriter {
  /// The nested type of the credentials.
  static let credentialType: String = "SecurityCredential"

  let client: Client
  let options: Generation.Options

  private var modifier: String { options.access.modifier }

  var text: String {
    var source = SourceText()
    let info: Node = client.document.peek("info") ?? client.document
    let version: String? = info.peek("version").map { "Version \($0.spelling)." }
    source.document([info.text("title"), version].joinedAsParagraphs, depth: 0)
    let head = "\(modifier)nonisolated enum \(options.name) {"
    guard let servers: Servers = client.servers, let security: Security = client.security else {
      return source.text + head + "}\n"
    }
    source.line(head)
    write(servers, to: &source)
    writeClient(security, hasServer: servers.main != nil, to: &source)
    if !security.schemes.isEmpty { writeCredentials(security.schemes, to: &source) }
    source.line("}")
    return source.text
  }

  private func write(_ servers: Servers, to source: inout SourceText) {
    if let main: String = servers.main {
      source.line("// swift-format-ignore: NeverForceUnwrap", depth: 1)
      source.document("The first server that the spec names.", depth: 1)
      source.call(
        "\(modifier)static let server: URL = URL", ["string: \(main.swiftLiteral)"], tail: "!",
        depth: 1)
      source.line()
    }
    if !servers.all.isEmpty {
      source.document("All servers that the spec names.", depth: 1)
      source.list(
        "\(modifier)static let servers: [URL] = ",
        servers.all.map { ("URL", ["serverTemplate: \($0.swiftLiteral)"]) }, depth: 1)
      source.line()
    }
    guard let template: Servers.Template = servers.template else { return }
    var names = MemberNames()
    let variables = Array(
      zip(names.claim(labels: template.variables.map(\.key)), template.variables))
    let described: [String] = variables.compactMap { name, variable in
      variable.documentation.map { "- Parameter \(name.text): \($0.onOneLine)" }
    }
    source.document(
      [
        "The server `\(template.text)`, with its variables filled in.",
        described.joined(separator: "\n"),
      ]
      .joinedAsParagraphs, depth: 1)
    source.call(
      "\(modifier)static func server",
      variables.map {
        "\($0.escaped): String\($1.defaultValue.map { " = \($0.swiftLiteral)" } ?? "")"
      },
      tail: " -> URL {", depth: 1)
    source.line("URL(", depth: 2)
    source.labelled("serverTemplate: \(template.text.swiftLiteral),", depth: 3)
    source.list(
      "variables: ", variables.map { ("\($1.key.swiftLiteral): \($0.escaped)", []) }, depth: 3)
    source.line(")", depth: 2)
    source.line("}", depth: 1)
    source.line()
  }

  private func writeClient(_ security: Security, hasServer: Bool, to source: inout SourceText) {
    let hasSchemes: Bool = !security.schemes.isEmpty
    source.document(
      "A client for this API."
        + (hasSchemes ? " Each operation sends the credentials that the spec asks of it." : ""),
      depth: 1)
    source.call(
      "\(modifier)static func client",
      (hasSchemes ? ["_ credentials: \(Self.credentialType)..."] : []) + [
        "server: URL? = \(hasServer ? "\(options.name).server" : "nil")",
        "decoder: JSONDecoder? = nil", "encoder: JSONEncoder? = nil",
        "transport: (any HTTPTransport)? = nil",
      ], tail: " -> APIClient {", depth: 1)
    source.call(
      hasSchemes ? "var client = APIClient" : "APIClient",
      ["baseURL: server", "decoder: decoder", "encoder: encoder", "transport: transport"], depth: 2)
    if hasSchemes {
      source.line("client.credentials = credentials.map(\\.credential)", depth: 2)
      if let standard: [[String]] = security.standard {
        source.assignment("client.security", alternatives: standard, depth: 2)
      }
      source.line("return client", depth: 2)
    }
    source.line("}", depth: 1)
  }

  private func writeCredentials(_ schemes: [Security.Scheme], to source: inout SourceText) {
    source.line()
    source.document("A secret for one of the spec's security schemes.", depth: 1)
    source.line("\(modifier)struct \(Self.credentialType): Sendable {", depth: 1)
    source.line("fileprivate let credential: APICredential", depth: 2)
    var names = MemberNames()
    for scheme in schemes {
      let name: MemberName = names.claim(name: Operation.functionName(scheme.name))
      for form in Self.forms(of: scheme) {
        source.line()
        source.document([form.summary, scheme.documentation].joinedAsParagraphs, depth: 2)
        source.call(
          "\(modifier)static func \(name.escaped)", form.parameters, tail: " -> Self {", depth: 2)
        source.line("Self(", depth: 3)
        source.call(
          "credential: APICredential", ["scheme: \(scheme.name.swiftLiteral)"] + form.arguments,
          depth: 4)
        source.line(")", depth: 3)
        source.line("}", depth: 2)
      }
    }
    source.line("}", depth: 1)
  }

  /// The functions that make a scheme's credential.
  private static func forms(of scheme: Security.Scheme) -> [(
    summary: String, parameters: [String], arguments: [String]
  )] {
    switch scheme.kind {
    case .key(let location, let name):
      let place: String = location == "query" ? "query parameter" : location
      return [
        (
          "The whole value of the \(place) `\(name)`.", ["_ key: String"],
          ["\(location): \(name.swiftLiteral)", "value: key"]
        )
      ]
    case .basic:
      return [
        (
          "HTTP basic authentication.", ["user: String", "password: String"],
          ["user: user", "password: password"]
        )
      ]
    case .bearer(let tokenURL):
      var all: [(summary: String, parameters: [String], arguments: [String])] = [
        ("A bearer token.", ["_ token: String"], ["bearer: token"]),
        (
          "A bearer token that is refreshed.", ["_ tokens: BearerAuthenticator"], ["bearer: tokens"]
        ),
      ]
      guard let tokenURL else { return all }
      all.append(
        (
          "OAuth's client credentials, with which a token is fetched and renewed.",
          [
            "clientID: String", "clientSecret: String",
            "scopes: [String] = \(scheme.scopes.swiftLiteral)",
          ],
          [
            "clientID: clientID", "clientSecret: clientSecret",
            "tokenURL: \(tokenURL.swiftLiteral)", "scopes: scopes",
          ]
        ))
      return all
    }
  }
}

extension SourceText {
  /// Sets a `security`.
  mutating func assignment(_ left: String, alternatives: [[String]], depth: Int) {
    assignment(left, elements: alternatives.map(\.swiftLiteral), depth: depth)
  }
}

extension [String] {
  fileprivate var swiftLiteral: String { "[\(map(\.swiftLiteral).joined(separator: ", "))]" }
}

extension String {
  var onOneLine: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }
}
