import DiscernJSON

/// The outcome of an API that answers with HTTP 200 and puts its errors in the body.
///
/// ```swift
/// switch try decoder.decode(APIResult<User>.self, from: data) {
/// case .success(let user): print(user.name)  // {"code": 0, "data": {"name": "Ada"}}
/// case .failure(let code, let message): print(code, message)
/// case .unknown: print("no code")
/// }
/// ```
///
/// The decoder's `envelope` says where the code, the message and the data are.
@frozen public enum APIResult<T: Decodable> {
  /// A success code, with its data.
  case success(T)
  /// Any other code, with its message or `""`.
  case failure(Int, String)
  /// Valid JSON with no integer code.
  case unknown

  /// The value of a success.
  ///
  /// - Throws: ``APIResultError`` for any other outcome.
  public func get() throws -> T {
    switch self {
    case .success(let value): value
    case .failure(let code, let message): throw APIResultError.failure(code: code, message: message)
    case .unknown: throw APIResultError.unknown
    }
  }
}

extension APIResult: Equatable where T: Equatable {}

extension APIResult: Hashable where T: Hashable {}

extension APIResult: Sendable where T: Sendable {}

extension APIResult: _DirectDecodable {
  /// Reads the envelope. Data that does not decode under a success code is an error.
  public init(from decoder: any Decoder) throws { try self.init(_from: _Input(decoder)) }

  /// Reads the envelope.
  public init(_from input: _Input) throws {
    let envelope: Envelope = CoderSettings(input.userInfo).envelope
    let written: JSONValue? = try input.envelopeField(at: envelope.code, mayGrow: false)
    if let code: Int = written?.envelopeCode {
      guard envelope.successCodes.contains(code) else {
        let message: JSONValue? = try input.envelopeField(at: envelope.message)
        input.exemptKeys()
        self = .failure(code, message.map { $0.string ?? ($0.isNull ? "" : $0.description) } ?? "")
        return
      }
    } else if !envelope.missingCodeIsSuccess || written?.isNull == false {
      let place: String = JSONPath.spelling(of: envelope.code.keys.map { PathKey($0) })
      input.exemptKeys()
      input.report(.unknownEnvelope, "the envelope has no integer code at \(place)")
      self = .unknown
      return
    }
    // The message is a known key under a success too.
    if input.mode.marksKeys { _ = try input.envelopeField(at: envelope.message) }
    self = .success(try input.envelopeData(at: envelope.data))
  }
}

/// What an empty body gives for `type`: the same as a missing key, or an envelope's success with that.
package func emptyBodyValue<Value: Decodable>(of type: Value.Type) -> Value? {
  guard let envelope = type as? any EmptyBodyRepresentable.Type else {
    return absentValue(of: type)
  }
  return envelope.emptyBody.flatMap { $0 as? Value }
}

private protocol EmptyBodyRepresentable {
  static var emptyBody: Self? { get }
}

extension APIResult: EmptyBodyRepresentable {
  fileprivate static var emptyBody: APIResult? { absentValue(of: T.self).map { .success($0) } }
}

extension JSONValue {
  var envelopeCode: Int? { int ?? string.flatMap { Int($0) } }
}

extension _Input {
  /// The value at `path`, or nil when the body does not have that shape. In a snapshot, a string
  /// that `mayGrow` is given as far as it has come.
  fileprivate func envelopeField(at path: Envelope.Path, mayGrow: Bool = true) throws -> JSONValue?
  {
    var value: _Input = self
    for key in path.keys {
      guard value.kind == .object else { return nil }
      var object = try ObjectReader(value)
      guard let member: _Input = try object.member(key) else {
        if !mayGrow { try value.requireFinished() }
        return nil
      }
      value = member
    }
    if !mayGrow || value.kind != .string { try value.requireFinished() }
    return try JSONValue(_from: value)
  }

  fileprivate func envelopeData<Value: Decodable>(at path: Envelope.Path) throws -> Value {
    guard !path.keys.isEmpty else { return try decode() }
    let steps: [_PathStep] = path.steps
    var object = try ObjectReader(self)
    if let data: _Input = try object.member(at: steps) ?? placeholder { return try data.decode() }
    guard let absent: Value = absentValue(of: Value.self) else {
      throw try missing(steps)
    }
    return absent
  }
}

/// The error that `APIResult.get()` throws when the API did not answer with a success.
///
/// ```swift
/// do {
///   user = try result.get()
/// } catch APIResultError.failure(code: 401, _) {
///   signIn()
/// }
/// ```
public enum APIResultError: LocalizedError, CustomStringConvertible, Hashable, Sendable {
  /// The API answered with a code that is no success.
  case failure(code: Int, message: String)
  /// The body had no integer code.
  case unknown

  /// The code and the message, in a sentence.
  public var description: String {
    switch self {
    case .failure(let code, ""): "The API failed with code \(code)"
    case .failure(let code, let message):
      "The API failed with code \(code): \(message.maskingCredentials.shortenedForMessage(limit: 1000))"
    case .unknown: "The response has no integer code; check the decoder's envelope"
    }
  }

  /// The same as `description`.
  public var errorDescription: String? { description }
}
