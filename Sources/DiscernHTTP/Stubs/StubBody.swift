import Foundation

/// The JSON of the values that a stub answers with.
///
/// A value may belong to an actor, so it is encoded at once, before the client is known. A value
/// with dates is therefore encoded once for each date strategy that the client's decoder may have.
struct StubBody: Sendable {
  private enum Dates: CaseIterable { case text, reference, seconds, milliseconds }

  private var encoded: [Dates: [JSONValue]] = [:]
  /// Whether the values are cases of a `.keyed` union, whose tag can travel outside the JSON.
  private let isKeyed: Bool

  init<Value: Encodable>(encoding values: [Value], using encoder: JSONEncoder?) throws {
    func takesTag<Model: Decodable>(_ type: Model.Type) -> Bool { namedDecoding(of: type) != nil }
    isKeyed = (Value.self as? any Decodable.Type).map { takesTag($0) } ?? false
    for dates in encoder == nil ? Dates.allCases : [.text] {
      let own = DiscernEncoder()
      own.dateEncodingStrategy =
        switch dates {
        case .text: .tolerantISO8601
        case .reference: .deferredToDate
        case .seconds: .secondsSince1970
        case .milliseconds: .millisecondsSince1970
        }
      encoded[dates] = try values.map { try JSONValue(encoding: $0, using: encoder ?? own) }
      if encoded[dates] == encoded[.text], dates != .text { break }
    }
  }

  /// The values with the tag of a union's case apart from its payload.
  func events(_ request: TransportRequest) -> [StubReply.Event] {
    documents(request).map { value in
      guard isKeyed, let members = value.members, members.count == 1 else { return (nil, value) }
      return (members[0].key, members[0].value)
    }
  }

  /// The JSON of each value, for the client that has sent `request`.
  func documents(_ request: TransportRequest) -> [JSONValue] {
    let dates: Dates =
      switch request.sender?.decoder.dateDecodingStrategy {
      case .deferredToDate: .reference
      case .secondsSince1970: .seconds
      case .millisecondsSince1970: .milliseconds
      default: .text
      }
    return encoded[dates] ?? encoded[.text] ?? []
  }
}
