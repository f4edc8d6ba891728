import Foundation

extension URL {
  /// A spec's server with its variables filled in, as generated clients make it.
  ///
  ///     URL(serverTemplate: "https://{region}.example.com", variables: ["region": "eu"])
  ///
  /// If a value makes no URL, or would cut the host short as `a.example/` does, the result is a URL
  /// that every request refuses.
  public init(serverTemplate template: String, variables: [String: String] = [:]) {
    var (text, rest): (String, Substring) = ("", template[...])
    var isSafe = true
    while let open = rest.firstIndex(of: "{"), let close = rest[open...].firstIndex(of: "}") {
      text += rest[..<open]
      let value: String = variables[String(rest[open..<close].dropFirst())] ?? "?"
      rest = rest[close...].dropFirst()
      let hostGoesOn: Bool =
        text.utf8.count { $0 == UInt8(ascii: "/") } == 2 && !"/{".contains(rest.first ?? "/")
      let refused: String = hostGoesOn ? "?#@\\/" : "?#@\\"
      isSafe = isSafe && !value.utf8.contains(where: refused.utf8.contains)
      text += value
    }
    let url: URL? = URL(string: isSafe ? text + rest : "").flatMap { $0.isHTTP ? $0 : nil }
    self = url ?? URL(string: "invalid-server-variable://") ?? URL(fileURLWithPath: "/dev/null")
  }
}
