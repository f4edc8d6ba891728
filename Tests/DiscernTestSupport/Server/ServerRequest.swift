import Foundation

/// A request as `TestServer` received it.
public struct ServerRequest: Sendable {
  /// The method, such as `GET`.
  public let method: String
  /// The path and the query, exactly as they were sent.
  public let target: String
  /// The header fields, by lower-case name. Repeated fields are joined with commas.
  public let headers: [String: String]
  /// The body.
  public internal(set) var body: Data = Data()
  /// The size of the body, also where that was not kept.
  public internal(set) var bodyLength: Int = 0

  /// The target without its query.
  public var path: String { String(target.prefix { $0 != "?" }) }

  init?(head: String) {
    let lines: [String] = head.components(separatedBy: "\r\n")
    let words: [Substring] = lines.first?.split(separator: " ") ?? []
    guard words.count == 3 else { return nil }
    method = String(words[0])
    target = String(words[1])
    let fields: [(String, String)] = lines.dropFirst().map { line in
      let name: Substring = line.prefix { $0 != ":" }
      let value: Substring = line.dropFirst(name.count + 1).drop { $0 == " " }
      return (name.lowercased(), String(value))
    }
    headers = Dictionary(fields) { "\($0), \($1)" }
  }
}
