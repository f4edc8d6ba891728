/// A key of `content`, such as `application/json; charset=utf-8`.
struct MediaType {
  enum Kind { case json, form, multipart, events, lines, text, any, other }

  private static let lineTypes: Set<String> = [
    "ndjson", "x-ndjson", "jsonl", "x-jsonl", "jsonlines", "x-jsonlines", "json-lines", "json-seq",
    "stream+json", "x-json-stream", "x-ldjson",
  ]

  let text: String
  /// The type without its parameters, in lower case.
  let essence: String

  init(_ text: String) {
    self.text = text
    essence = text.prefix { $0 != ";" }.trimmingCharacters(in: .whitespaces).lowercased()
  }

  var kind: Kind {
    let subtype = String(essence.drop { $0 != "/" }.dropFirst())
    switch essence {
    case "application/x-www-form-urlencoded": return .form
    case "multipart/form-data": return .multipart
    case "text/event-stream": return .events
    case "*/*", "application/*": return .any
    case _ where Self.lineTypes.contains(subtype) || subtype.hasSuffix("+json-seq"): return .lines
    case _ where subtype == "json" || subtype.hasSuffix("+json"): return .json
    default: return essence.hasPrefix("text/") ? .text : .other
    }
  }

  /// Whether it names one type, and is no range such as `image/*` or list.
  var isConcrete: Bool { !essence.contains("*") && !essence.contains(",") }

  /// Whether it can stand in a header as it is.
  var isSendable: Bool { !text.isEmpty && text.utf8.allSatisfy { (0x20..<0x7F).contains($0) } }
}

extension String {
  /// Whether this can be a method, or the name of a header or a cookie, by RFC 9110.
  var isHTTPToken: Bool {
    !isEmpty && utf8.allSatisfy { $0.isAlphanumeric || $0.isOne(of: "!#$%&'*+-.^_`|~") }
  }
}
