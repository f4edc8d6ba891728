import DiscernJSON

extension APIResult: Encodable, _DirectEncodable where T: Encodable {
  /// Writes the encoder's `envelope`, so that a decoder with the same one reads this result back.
  public func encode(to encoder: any Encoder) throws { try _Output.encode(self, to: encoder) }

  /// Writes the envelope.
  public func _encode(to output: _Output) throws {
    let envelope: Envelope = CoderSettings(output.userInfo).envelope
    if case .success(let value) = self, envelope.data == .root,
      let own: JSONValue = try Draft(of: value, in: output).children.json(
        at: envelope.code.steps, in: output),
      !(own.envelopeCode.map(envelope.successCodes.contains)
        ?? (own.isNull && envelope.missingCodeIsSuccess))
    {
      throw output.failure(
        "the value has \(own.phrase) in the place of the envelope's code, which is no success")
    }
    switch self {
    case .success(let value) where envelope.missingCodeIsSuccess && envelope.data == .root:
      try output.encode(value)
    case .success(let value):
      let code: Int? = envelope.successCodes.min()
      guard code != nil || envelope.missingCodeIsSuccess else {
        throw output.failure("the encoder's envelope has no success code")
      }
      try output.encode(code: code, in: envelope, with: value, at: envelope.data)
    case .failure(let code, let message):
      guard !envelope.successCodes.contains(code) else {
        throw output.failure("a failure cannot have \(code), a success code of the envelope")
      }
      try output.encode(code: code, in: envelope, with: message, at: envelope.message)
    case .unknown:
      // Null or no code could read as a success.
      try output.encode(code: "unknown", in: envelope, with: String?.none, at: envelope.message)
    }
  }
}

extension _Output {
  /// Writes an object of a code and one more value, whose paths may start alike. Nil is left out.
  fileprivate func encode(
    code: (some Encodable)?, in envelope: Envelope, with value: some Encodable,
    at path: Envelope.Path
  ) throws {
    var output: _Output = self
    let shared = try SharedObjectWriter(&output)
    if let code { try output.encode(code, at: envelope.code.steps) }
    let start: Int = output.memberCount
    if !encodesAsNil(value) { try output.encode(value, at: path.steps) }
    try shared.merge(from: start, in: output, winner: .later, mergesAllObjects: true)
    try shared.finish(output)
  }
}
