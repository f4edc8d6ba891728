import Foundation

/// Reads the `Link` header (RFC 8288).
enum LinkHeader {
  /// The target of the first link whose relation is `next`. One with an `anchor` is about another resource.
  static func next(in headers: HTTPHeaders) -> String? {
    var rest: Substring = (headers["Link"] ?? "")[...]
    while let open: Substring.Index = rest.firstIndex(of: "<"),
      let close: Substring.Index = rest[open...].firstIndex(of: ">")
    {
      let target: Substring = rest[rest.index(after: open)..<close]
      rest = rest[rest.index(after: close)...]
      let parameters: [String] = takeParameters(from: &rest)
      guard !parameters.contains(where: { $0.hasPrefix("anchor=") && $0 != "anchor=" }) else {
        continue
      }
      let relations: String? = parameters.first { $0.hasPrefix("rel=") }
      if relations?.dropFirst(4).split(separator: " ").contains("next") == true {
        return String(target)
      }
    }
    return nil
  }

  /// Consumes one link's parameters, and returns each in lower case, without quotes and padding.
  private static func takeParameters(from rest: inout Substring) -> [String] {
    var parameters: [String] = []
    var current = ""
    var isQuoted = false
    while let character: Character = rest.popFirst(), isQuoted || character != "," {
      switch (character, isQuoted) {
      case ("\"", _):
        isQuoted.toggle()
      case ("\\", true):
        if let escaped: Character = rest.popFirst() { current.append(escaped) }
      case (";", false):
        parameters.append(current)
        current = ""
      case (" ", false), ("\t", false):
        break
      default:
        current.append(character)
      }
    }
    return (parameters + [current]).map { $0.lowercased() }
  }
}
