/// Reads the lists of servers of a spec and of its operations.
struct Servers {
  /// A URL with variables in braces.
  struct Template {
    let text: String
    let variables: [(key: String, defaultValue: String?, documentation: String?)]
  }

  /// All of the spec's servers that are whole URLs.
  private(set) var all: [String] = []
  /// The first of them that has variables.
  private(set) var template: Template?
  /// The spec's first server, if it is a whole URL.
  private(set) var main: String?
  private let files: SpecFiles
  private let notes: Notes
  /// The spec's first server as it is written, with its variables filled in.
  private var mainText: String?

  init(_ list: [Node], files: SpecFiles, notes: Notes) throws(Remark) {
    (self.files, self.notes) = (files, notes)
    for (position, entry) in list.enumerated() {
      let server: Node = try files.resolved(entry)
      let own: Template? = template == nil ? Self.template(of: server) : nil
      template = template ?? own
      guard let text: String = text(of: server, fixesVariables: own == nil) else { continue }
      let url: String? = whole(text, against: documentURL)
      if position == 0 { (main, mainText) = (url, text) }
      all += url.map { [$0] } ?? []
      guard url == nil, text != "/", own == nil else { continue }
      notes.add(
        "skipped a server that is no whole URL", at: server,
        detail:
          "skipped the server \(text.quotedForMessage()), which is no whole URL; give the client a base URL that stands for it"
      )
    }
  }

  private static func template(of server: Node) -> Template? {
    guard let text: String = server.json["url"]?.string,
      text.hasPrefix("http") || text.hasPrefix("{"),
      text.utf8.count < 10_000
    else { return nil }
    let keys: [String] = PathTemplate(text, declared: []).keys
    guard !keys.isEmpty, keys.allSatisfy({ text.contains("{\($0)}") }) else { return nil }
    return Template(
      text: text,
      variables: keys.map { key in
        let variable: Node? = server.peek("variables")?.peek(key)
        let values: [String] =
          variable?.peek("enum")?.peekedElements.map { "`\($0.spelling)`" } ?? []
        let choice: String? = values.isEmpty ? nil : "One of \(values.joined(separator: ", "))."
        return (
          key, variable?.peek("default")?.spelling,
          [variable?.text("description"), choice].joinedAsParagraphs
        )
      })
  }

  /// The server of an operation that has a list of its own, unless that is the main one.
  func own(_ list: [Node]) throws(Remark) -> String? {
    guard let (server, text) = try first(of: list), text != mainText else { return nil }
    // A path stays relative, so that it follows the base URL that the client is given.
    let isPath: Bool = !text.contains("//")
    let base: URL? =
      isPath ? URL(string: "https://host/") : main.flatMap { URL(string: $0) } ?? documentURL
    let url: String? = whole(text, against: base).map { isPath ? text : $0 }
    if url == nil {
      notes.add(
        "skipped an operation's server that is no whole URL; set request.server", at: server)
    }
    return url
  }

  /// Where the spec was downloaded from, without what may be a credential.
  private var documentURL: URL? {
    guard case .download(_, let url) = files.source,
      var parts = URLComponents(url: url, resolvingAgainstBaseURL: true)
    else { return nil }
    (parts.user, parts.password, parts.query) = (nil, nil, nil)
    return parts.url
  }

  private func first(of servers: [Node]) throws(Remark) -> (server: Node, text: String)? {
    guard let first: Node = servers.first else { return nil }
    for other in servers.dropFirst() {
      other.takeAll()
      notes.add("skipped an operation's server after the first", at: other)
    }
    let server: Node = try files.resolved(first)
    return text(of: server, fixesVariables: true).map { (server, $0) }
  }

  /// The URL with the defaults of its variables.
  private func text(of server: Node, fixesVariables: Bool) -> String? {
    guard var text: String = server.text("url") else { return nil }
    server.take("name")
    for (name, variable) in server["variables"]?.members ?? [] {
      guard let value: Node = variable.take("default") else { continue }
      variable.take("enum")
      // A default may name another variable, so the text could double with each.
      guard text.utf8.count < 10_000 else { break }
      text = text.replacing("{\(name)}", with: value.spelling.prefix(10_000))
      if fixesVariables { notes.add("a server's variable is fixed at its default", at: variable) }
    }
    return text
  }

  private func whole(_ text: String, against base: URL?) -> String? {
    guard text.utf8.allSatisfy({ $0.isAlphanumeric || $0.isOne(of: "-._~:/?&=") }),
      text.hasPrefix("/") || text.hasPrefix("./") || text.contains("://"),
      let url: URL = URL(string: text, relativeTo: base)?.absoluteURL,
      ["http", "https"].contains(url.scheme?.lowercased()), url.host?.isEmpty == false,
      !PathTemplate.hasDotSegment(url.absoluteString)
    else { return nil }
    return url.absoluteString
  }
}
