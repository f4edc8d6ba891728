import Foundation

/// What a value encodes as, before it is spelled for a path, a query, a header, a form or a part.
///
/// Dates and data stay as they are until the request is sent, when the client's strategies are known.
enum ParameterValue: Sendable, Hashable {
  struct Member: Hashable {
    let key: String
    let value: ParameterValue
  }

  /// Null, a boolean, a number or a string.
  case scalar(JSONValue)
  case date(Date)
  case data(Data)
  case file(MultipartFile)
  case array([ParameterValue])
  case object([Member])

  static func text(_ text: String) -> ParameterValue { .scalar(JSONValue(text)) }

  var isNull: Bool { if case .scalar(let json) = self { json.isNull } else { false } }

  /// The text of a scalar. Null is empty, which is how forms clear a field.
  var text: String? {
    guard case .scalar(let json) = self else { return nil }
    return json.string ?? json.numberText ?? json.bool?.description ?? ""
  }

  var members: [Member]? { if case .object(let members) = self { members } else { nil } }

  var elements: [ParameterValue]? { if case .array(let elements) = self { elements } else { nil } }

  /// The elements of an array, or the values of an object.
  var children: [ParameterValue]? { elements ?? members?.map(\.value) }

  /// Whether its spelling depends on the strategies of the client that sends it.
  var needsStrategies: Bool {
    switch self {
    case .date, .data: true
    default: children?.contains(where: \.needsStrategies) ?? false
    }
  }
}

extension ParameterValue {
  /// A value of any type. One that has a text of its own, such as a `Substring`, is that text.
  init(any value: Any) throws {
    switch value {
    case let union as any _ScalarUnion:
      guard let text: String = union.wireText else {
        throw URLError(.badURL, "a parameter is an @Otherwise case that kept no value", at: nil)
      }
      self = .text(text)
    case let spelled as any LosslessStringConvertible where !(value is Double || value is Float):
      self = .text(spelled.description)
    case let encodable as any Encodable: self = try ParameterEncoder().value(of: encodable)
    default: throw EncodingError(parameter: "\(type(of: value)) is not Encodable")
    }
  }
}

extension ParameterValue: Encodable {
  func encode(to encoder: any Encoder) throws {
    try _Output.withOutput(of: encoder) { output in
      switch self {
      case .scalar(let json): try output.encode(json)
      case .date(let date): try output.encode(date)
      case .data(let data): try output.encode(data)
      case .file(let file): try output.encode(file)
      case .array(let elements): try output.encode(elements)
      case .object(let members):
        try output.beginObject()
        for member in members { try output.encode(member.value, forKey: member.key) }
      }
    }
  }
}

extension EncodingError {
  init(parameter cause: String, at path: [any CodingKey] = []) {
    self = .invalidValue((), .init(codingPath: path, debugDescription: cause))
  }
}
