/// A way in which a model is at odds with a spec.
///
///     for mismatch in try spec.mismatches(of: Order.self, with: "Order") {
///       print(mismatch.kind, mismatch.path, mismatch.example)
///     }
public struct Mismatch: Hashable, Sendable, CustomStringConvertible {
  /// What happens to a document that the spec allows.
  ///
  ///     let failures = mismatches.filter { $0.kind == .fails }
  public enum Kind: Hashable, Sendable {
    /// The example does not decode.
    case fails
    /// It decodes, but something is dropped, as by `@Lossy`.
    case loses
    /// A value or a case that the spec lists falls to `@Otherwise`.
    case unknownTag
    /// The model reads an optional key that the spec does not have, as a misspelt one is.
    case neverSent
  }

  /// What happens.
  public let kind: Kind
  /// Where, in wire spelling. `[]` is any element and `.*` any key, as in `$.lines[].price`.
  public let path: String
  /// A whole document that the spec allows and that shows the mismatch. It may show others too.
  public let example: JSONValue
  /// The path, what the spec allows there, and what the model makes of that.
  public let description: String
}
