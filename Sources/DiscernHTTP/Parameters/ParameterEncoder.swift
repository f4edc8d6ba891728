import Foundation

/// Turns any `Encodable` into a `ParameterValue`, by the strategies of a client's encoder.
///
/// Dates are ISO 8601 unless a strategy or a wrapper says otherwise, since no server counts seconds
/// from 2001.
struct ParameterEncoder: Sendable {
  private static let standard: DiscernEncoder = configured(like: DiscernEncoder())

  private let encoder: DiscernEncoder

  /// An encoder with the default strategies, for a value whose client is not known yet.
  init() { encoder = Self.standard }

  init(following client: JSONEncoder) { encoder = Self.configured(like: client) }

  private static func configured(like other: JSONEncoder) -> DiscernEncoder {
    let encoder = DiscernEncoder()
    encoder.outputFormatting = other.outputFormatting.subtracting(.prettyPrinted)
      .union(.withoutEscapingSlashes)
    encoder.keyEncodingStrategy = other.keyEncodingStrategy
    encoder.dataEncodingStrategy = other.dataEncodingStrategy
    encoder.nonConformingFloatEncodingStrategy = other.nonConformingFloatEncodingStrategy
    encoder.dateEncodingStrategy = other.dateEncodingStrategy
    if case .deferredToDate = other.dateEncodingStrategy {
      encoder.dateEncodingStrategy = .tolerantISO8601
    }
    encoder.userInfo = other.userInfo
    if let own = other as? DiscernEncoder { encoder.limits = own.limits }
    return encoder
  }

  func value(of value: any Encodable) throws -> ParameterValue {
    try self.value(of: value, at: [], options: EncodingOptions(encoder))
  }

  /// The members of a value that must be an object, since they give the parameters their names.
  func members(of value: any Encodable) throws -> [ParameterValue.Member] {
    let object: ParameterValue = try self.value(of: value)
    guard let members: [ParameterValue.Member] = object.isNull ? [] : object.members else {
      throw EncodingError(parameter: "the value must encode as an object, whose keys are the names")
    }
    return members
  }

  /// The value with its dates and data spelled.
  func applyingStrategies(to value: ParameterValue) throws -> ParameterValue {
    switch value {
    case .scalar, .file: value
    case .date(let date):
      try self.value(of: Strategy { try date.encode(to: $0, by: encoder.dateEncodingStrategy) })
    case .data(let data):
      try self.value(of: Strategy { try data.encode(to: $0, by: encoder.dataEncodingStrategy) })
    case .array(let elements): .array(try elements.map(applyingStrategies))
    case .object(let members):
      .object(try members.map { .init(key: $0.key, value: try applyingStrategies(to: $0.value)) })
    }
  }

  func json(of value: ParameterValue) throws -> String {
    String(decoding: try encoder.encode(value), as: UTF8.self)
  }

  private func value(of value: any Encodable, at path: [any CodingKey], options: EncodingOptions)
    throws -> ParameterValue
  {
    guard path.count <= encoder.limits.maxDepth else {
      let cause = "the value is nested deeper than the limit of \(encoder.limits.maxDepth)"
      throw EncodingError(parameter: cause)
    }
    switch try ValueOutline(of: value, at: path, options: options) {
    case .scalar(let scalar):
      return try leaf(scalar, at: path)
    case .array(let elements):
      return .array(
        try elements.enumerated().map {
          try self.value(of: $1, at: path + [PathKey(index: $0)], options: options)
        })
    case .object(var members):
      if encoder.outputFormatting.contains(.sortedKeys) { members.sort { $0.key < $1.key } }
      return .object(
        try members.map {
          .init(key: $0, value: try self.value(of: $1, at: path + [PathKey($0)], options: options))
        })
    }
  }

  private func leaf(_ scalar: any Encodable, at path: [any CodingKey]) throws -> ParameterValue {
    switch scalar {
    case let text as String: return .text(text)
    case let json as JSONValue: return .scalar(json)
    case let date as Date: return .date(date)
    case let data as Data: return .data(data)
    case let day as CalendarDay: return .text(day.description)
    case let url as URL: return .text(url.absoluteString)
    case let file as MultipartFile: return .file(file)
    case let bool as Bool: return .scalar(JSONValue(bool))
    default:
      let text = String(describing: scalar)
      if let number = JSONValue(number: text.hasSuffix(".0") ? String(text.dropLast(2)) : text) {
        return .scalar(number)
      }
      guard
        case .convertToString(let positive, let negative, let nan) = encoder
          .nonConformingFloatEncodingStrategy
      else { throw EncodingError(parameter: "\(text) is not a finite number", at: path) }
      return .text(text == "inf" ? positive : text == "-inf" ? negative : nan)
    }
  }

  /// What a date's or data's strategy writes.
  private struct Strategy: Encodable {
    let write: (_Output) throws -> Void

    func encode(to encoder: any Encoder) throws { try _Output.withOutput(of: encoder, write) }
  }
}
