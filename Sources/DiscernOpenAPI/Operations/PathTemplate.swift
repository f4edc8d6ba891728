/// A path with its parameters, such as `/shelves/{id}`.
struct PathTemplate {
  enum Part {
    case text(String)
    /// `keepsSlashes` is for a value that is several segments.
    case parameter(key: String, keepsSlashes: Bool)
  }

  private(set) var parts: [Part] = []

  /// - Parameter declared: The names of the path's parameters.
  init(_ path: String, declared: Set<String>) {
    // Specs add a fragment to give one path two operations of one method.
    var rest: Substring.UnicodeScalarView = path[...].unicodeScalars.prefix { $0 != "#" }
    while let open = rest.firstIndex(of: "{"), let close = rest[open...].firstIndex(of: "}") {
      let inner = String(rest[open..<close].dropFirst())
      parts += [
        .text(String(rest[..<open])),
        declared.contains(inner)
          ? .parameter(key: inner, keepsSlashes: inner.hasSuffix("+")) : Self.parameter(inner),
      ]
      rest = rest[close...].dropFirst()
    }
    parts.append(.text(String(rest)))
  }

  /// Frameworks each have their spelling for a value with slashes: `{name=shelves/*}`, `{path=**}`,
  /// `{+path}`, `{*path}`, `{path+}`, `{path*}`, `{path:.*}` and `{path:path}`.
  private static func parameter(_ text: String) -> Part {
    let name: Substring = text.prefix { $0 != "=" && $0 != ":" }
    let pattern: Substring = text[name.endIndex...]
    let key: String = name.trimmingCharacters(in: ["+", "*"])
    let keepsSlashes: Bool =
      key.count < name.count || ["=**", ":path", ":*"].contains(pattern)
      || (pattern.hasPrefix("=") && pattern.contains("/"))
      || (pattern.hasPrefix(":") && allowsSlashes(String(pattern.dropFirst()), orAnything: true))
    return .parameter(key: key, keepsSlashes: keepsSlashes)
  }

  /// Whether a regular expression asks for a slash, as `shelves/[^/]+` does.
  static func allowsSlashes(_ pattern: String, orAnything: Bool = false) -> Bool {
    var isInClass = false
    for byte in pattern.utf8 {
      if byte.isOne(of: "/"), !isInClass { return true }
      if byte.isOne(of: "[]") { isInClass = byte.isOne(of: "[") }
    }
    return orAnything && [".*", ".+"].contains(pattern)
  }

  var keys: [String] {
    parts.compactMap { if case .parameter(let key, _) = $0 { key } else { nil } }.uniqued()
  }

  func keepsSlashes(in key: String) -> Bool {
    parts.contains { if case .parameter(key, true) = $0 { true } else { false } }
  }

  /// How much of it is fixed. Of two templates that fit a path, the one with more is meant.
  var textLength: Int {
    parts.reduce(0) { if case .text(let text) = $1 { $0 + text.utf8.count } else { $0 } }
  }

  /// Whether a percent-encoded path fits. A query in the template does not count.
  func matches(_ path: Substring) -> Bool {
    let bytes = Array(path.utf8)
    var starts: Set<Int> = [0]
    for part in parts where !starts.isEmpty {
      switch part {
      case .text(let text):
        let plain = String(text.prefix { $0 != "?" })
        let spellings = [
          plain, plain.addingPercentEncoding(withAllowedCharacters: .urlPathAllowed),
        ]
        starts = Set(
          spellings.compactMap { $0?.utf8 }.flatMap { text in
            starts.filter { bytes[$0...].starts(with: text) }.map { $0 + text.count }
          })
        if text.contains("?") { return starts.contains(bytes.count) }
      case .parameter(_, let keepsSlashes):
        var (ends, isInside): (Set<Int>, Bool) = ([], false)
        for index in bytes.indices {
          isInside = (isInside || starts.contains(index)) && (keepsSlashes || bytes[index] != 0x2F)
          if isInside { ends.insert(index + 1) }
        }
        starts = ends
      }
    }
    return starts.contains(bytes.count)
  }

  /// Whether a path has a segment `.` or `..`, in any spelling that a server may undo.
  static func hasDotSegment(_ path: String) -> Bool {
    let text = String(path.unicodeScalars.prefix { $0 != "?" && $0 != "#" })
    let plain: String = [("%2e", "."), ("%2f", "/"), ("%5c", "/"), ("\\", "/")].reduce(
      text.lowercased()
    ) { $0.replacingOccurrences(of: $1.0, with: $1.1, options: .literal) }
    return plain.utf8.split(separator: UInt8(ascii: "/")).contains { segment in
      let name = segment.prefix { !$0.isOne(of: ";") }
      return (1...2).contains(name.count) && name.allSatisfy { $0.isOne(of: ".") }
    }
  }
}
