/// How an operation pages. A path is the keys that lead from the response to a value.
struct Pager {
  enum Style {
    case links
    case nextURL([String])
    case cursor(parameter: String, next: [String])
    case afterLastItem(parameter: String, key: String)
    case offset(parameter: String, first: Int)
    case pageNumber(parameter: String)
    case unrecognized

    var parameter: String? {
      switch self {
      case .cursor(let name, _), .afterLastItem(let name, _), .offset(let name, _),
        .pageNumber(let name):
        name
      case .links, .nextURL, .unrecognized: nil
      }
    }
  }

  var style: Style
  /// It is empty if the response is the array, and nil if it is not known.
  var items: [String]?
  var hasMore: [String]?
  var total: [String]?
  /// Whether the parameter is a member of the JSON body.
  var isInBody: Bool = false

  var isRecognized: Bool { if case .unrecognized = style { false } else { true } }

  /// The chain of calls that makes its `Paging`.
  func calls(keyPath: ([String]) -> String) -> [String] {
    let first: String =
      switch style {
      case .links: ".links"
      case .nextURL(let path): ".nextURL(\(keyPath(path)))"
      case .cursor(let name, let next): ".cursor(\(name.swiftLiteral), next: \(keyPath(next)))"
      case .afterLastItem(let name, let key):
        ".afterLastItem(\(name.swiftLiteral)\(key == "id" ? "" : ", key: \(key.swiftLiteral)"))"
      case .offset(let name, let first):
        ".offset(\(name.swiftLiteral)\(first == 0 ? "" : ", from: \(first)"))"
      case .pageNumber(let name): ".pageNumber(\(name.swiftLiteral))"
      case .unrecognized: ".unrecognized"
      }
    return [
      first, isInBody ? ".inBody" : nil, hasMore.map { ".whileTrue(\(keyPath($0)))" },
      total.map { ".upToTotal(\(keyPath($0)))" },
    ].compactMap { $0 }
  }
}
