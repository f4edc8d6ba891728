import DiscernJSON

/// A value that has no JSON, such as a file in a multipart form. An outline hands it over unchanged.
package protocol OutlineLeaf: Encodable {}

extension OutlineLeaf {
  /// Hands the value to an outline's encoder. No other can take it.
  package func encodeLeaf(to encoder: any Encoder, orThrow refusal: @autoclosure () -> any Error)
    throws
  {
    guard let draft = encoder as? Draft, draft.options != nil else { throw refusal() }
    try draft.set(scalar: self)
  }
}

/// The first level of what a value encodes as, from which a query, a form or a header is written.
package enum ValueOutline {
  /// A string, a number, a boolean, a URL, a date, a day, data, a `JSONValue` or an `OutlineLeaf`.
  case scalar(any Encodable)
  case array([any Encodable])
  /// The keys are those of the wire.
  case object([(key: String, value: any Encodable)])

  package init(of value: any Encodable, at path: [any CodingKey], options: EncodingOptions) throws {
    // Its number keeps every digit as it is written.
    if let json = value as? JSONValue, json.numberText != nil {
      self = .scalar(json)
      return
    }
    let draft = Draft(root: .outline(options), steps: path)
    try draft.fill(with: value)
    if let scalar: any Encodable = draft.scalar {
      self = .scalar(scalar)
    } else if draft.shape == .array {
      self = .array(draft.children.map(\.value))
    } else {
      self = .object(draft.children.withoutRepeats)
    }
  }
}
