import Foundation

/// The zone is kept in `userInfo`, where a model finds it on Foundation's decoders too.
private let zoneKey: CodingUserInfoKey? = CodingUserInfoKey(rawValue: "Discern.assumedTimeZone")

extension JSONDecoder {
  /// The zone of an ISO 8601 time that names none, such as `2025-03-01T10:00:00`.
  ///
  /// It applies to `@ISO8601`, `@Lenient` and `.tolerantISO8601`, and on a `DiscernDecoder` also to
  /// `.iso8601`. The default is nil, which makes such a time an error.
  public var assumedTimeZone: TimeZone? {
    get { zoneKey.flatMap { userInfo[$0] as? TimeZone } }
    set { if let zoneKey { userInfo[zoneKey] = newValue } }
  }
}

extension PropertyListDecoder {
  /// The zone of an ISO 8601 time that names none. The default is nil, which makes it an error.
  public var assumedTimeZone: TimeZone? {
    get { zoneKey.flatMap { userInfo[$0] as? TimeZone } }
    set { if let zoneKey { userInfo[zoneKey] = newValue } }
  }
}

extension _Input {
  /// Reads an ISO 8601 date. The decoder's zone is looked up only for a time that has none.
  func date(from text: String) -> Result<Date, ISO8601Text.Problem> {
    let result: Result<Date, ISO8601Text.Problem> = ISO8601Text.date(from: text)
    guard case .failure(.noZone) = result, let zoneKey, let zone = userInfo[zoneKey] as? TimeZone
    else { return result }
    return ISO8601Text.date(from: text, assuming: zone)
  }
}
