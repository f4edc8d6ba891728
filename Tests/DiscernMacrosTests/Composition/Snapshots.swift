import DiscernMacros

/// Judges what a `PartialDecoder` shows of a composed model.
enum Snapshots {
  /// The defaults of the composed models, by the names of their properties.
  private static let defaults = [
    "retryCount": "3", "pageLimit": "Optional(5)", "stepSize": "Optional(1)",
    "_checkedName": "\(Lossy(wrappedValue: "none"))", "_count": "\(Lenient(wrappedValue: 1))",
  ]

  /// Whether more text could make `final` of `early` by adding to it.
  static func grows(_ early: Any, into final: Any) -> Bool {
    let (one, other) = (Mirror(reflecting: early), Mirror(reflecting: final))
    if one.displayStyle == .optional || "\(type(of: early))".hasPrefix("Patch<") {
      guard let value = one.children.first?.value else {
        return one.displayStyle == .optional || "\(early)" == "absent" || "\(early)" == "\(final)"
      }
      return other.children.first.map { grows(value, into: $0.value) } ?? false
    }
    switch (early, final) {
    case (let early as String, let final as String):
      return final.unicodeScalars.starts(with: early.unicodeScalars)
    case (let early as JSONValue, let final as JSONValue):
      let parts = [early, final].map {
        $0.string ?? $0.array ?? $0.object ?? "\($0)".hashValue as Any
      }
      return grows(parts[0], into: parts[1])
    case (let early as Composed.Mood, let final as Composed.Mood): return early == final
    case (let early as [AnyHashable: Any], let final as [AnyHashable: Any]):
      return early.allSatisfy { key, value in final[key].map { grows(value, into: $0) } ?? false }
    case (let early as [Any], let final as [Any]):
      return early.count <= final.count && zip(early, final).allSatisfy(grows)
    default:
      guard !one.children.isEmpty else { return "\(early)" == "\(final)" }
      return one.children.count == other.children.count
        && zip(one.children, other.children).allSatisfy { early, final in
          early.label == final.label
            && (Self.defaults[early.label ?? ""] == "\(early.value)"
              || grows(early.value, into: final.value))
        }
    }
  }
}
