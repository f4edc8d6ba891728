import Foundation

extension URL {
  /// Reads a URL from a string.
  public init(_from input: _Input) throws {
    try input.requireFinished()
    if let foreign: ForeignValue = input.foreign {
      self = try foreign.decode(URL.self)
      return
    }
    guard input.kind == .string else { throw input.mismatch(String.self, expected: "a URL") }
    guard let url = URL(string: try String(_from: input)) else {
      throw input.invalid(expected: "a URL")
    }
    self = url
  }
}

extension Data {
  /// Reads bytes by the decoder's strategy.
  public init(_from input: _Input) throws {
    try input.requireFinished()
    if let foreign: ForeignValue = input.foreign {
      self = try foreign.decode(Data.self)
      return
    }
    guard try !input.isNull() else { throw input.mismatch(Data.self) }
    switch input.session?.options.dataStrategy ?? .base64 {
    case .deferredToData: self = Data(try input.with(input.mode.strict).decode() as [UInt8])
    case .custom(let read): self = try input.decodeByStrategy(read)
    case .base64:
      guard input.kind == .string else { throw input.mismatch(String.self, expected: "Base64") }
      guard let data = Data(base64Encoded: try String(_from: input)) else {
        throw input.invalid(expected: "Base64")
      }
      self = data
    @unknown default:
      throw input.fatal(.misuse, "DiscernDecoder does not know this data decoding strategy")
    }
  }
}

extension Date {
  /// Reads a date in the property's format, or else by the decoder's strategy.
  public init(_from input: __shared _Input) throws {
    if input.mode.dateFormat == .iso8601, let text: ByteView = input.finishedASCII,
      case .success(let date) = ISO8601Text.date(from: text)
    {
      self = date
    } else {
      try self.init(byAnyRuleFrom: input)
    }
  }

  @inline(never) private init(byAnyRuleFrom input: _Input) throws {
    try input.requireFinished()
    let mark: IssueLog.Mark? = input.mode.isLenient ? input.issueMark : nil
    var failure: (any Error)?
    var date: Date = .distantPast
    do {
      date = try input.decodeDateAsDeclared()
    } catch {
      failure = error
    }
    if let mark, failure != nil || input.isReferenceInterval(of: date) {
      let taken: IssueLog.Excerpt = input.takeIssues(since: mark)
      if let repaired: Date = try input.repaired(by: { Repair.date(from: $0, in: input) }) {
        self = repaired
        return
      }
      input.restore(taken)
      failure = failure ?? input.invalid(expected: "a date in Unix seconds")
    }
    if let failure { throw failure }
    self = date
  }
}

extension _Input {
  fileprivate func decodeByStrategy<Value>(_ read: (any Decoder) throws -> Value) throws -> Value {
    try checkStack()
    return try read(InputDecoder(self))
  }

  fileprivate func decodeDateAsDeclared() throws -> Date {
    switch mode.dateFormat {
    case .iso8601: return try decodeISO8601Date(assuming: nil)
    case .iso8601Day: return try decodeISO8601Day()
    case .some(let format): return try decodeUnixDate(format)
    case nil: break
    }
    if let foreign { return try foreign.decode(Date.self) }
    guard try !isNull() else { throw mismatch(Date.self) }
    switch session?.options.dateStrategy ?? .deferredToDate {
    case .deferredToDate:
      guard kind != .string || session?.options.readsFloatsFromStrings == true else {
        throw mismatch(
          Double.self, expected: "a date as a number (set dateDecodingStrategy for others)")
      }
      return Date(timeIntervalSinceReferenceDate: try Double(_from: self))
    case .secondsSince1970: return try decodeUnixDate(.unixSeconds)
    case .millisecondsSince1970: return try decodeUnixDate(.unixMilliseconds)
    case .iso8601: return try decodeInternetDate()
    case .custom(let read): return try decodeByStrategy(read)
    #if canImport(Darwin)
      case .formatted(let formatter):
        guard let date: Date = formatter.date(from: try String(_from: self)) else {
          throw invalid(expected: "a date in the formatter's format")
        }
        return date
    #endif
    @unknown default:
      throw fatal(.misuse, "DiscernDecoder does not know this date decoding strategy")
    }
  }

  /// Whether the default strategy read a value as seconds since 2001, where `@Lenient` or the
  /// repair of a string calls for Unix seconds.
  fileprivate func isReferenceInterval(of date: Date) -> Bool {
    guard mode.dateFormat == nil, mode.isLenientByWrapper || kind == .string else { return false }
    if case .deferredToDate = session?.options.dateStrategy { return true }
    return foreign?.scalar?.double == date.timeIntervalSinceReferenceDate
  }

  private func decodeUnixDate(_ format: DateFormat) throws -> Date {
    Date(timeIntervalSince1970: try Double(_from: self) / format.unitsPerSecond)
  }

  private func dateText(expected: String = "an ISO 8601 date") throws -> String {
    do {
      if let node, node.kind != .string { throw QuietFailure() }
      return try String(_from: with(mode.strict))
    } catch  where kind != .string && !error.endsDecoding {
      let advice: String = kind == .number ? " (for Unix seconds, use @UnixTime)" : ""
      throw mismatch(String.self, expected: expected + advice)
    }
  }

  private func refusal(_ problem: ISO8601Text.Problem, of text: String) -> any Error {
    unlessQuiet {
      let message =
        "\(problem.rawValue), found \(text.maskingCredentials.quotedForMessage(limit: 40))"
      return DecodingCause(message, safeMessage: problem.rawValue).error(at: codingPath)
    }
  }

  fileprivate func decodeISO8601Date(assuming zone: TimeZone?) throws -> Date {
    let text: String = try dateText()
    let result: Result<Date, ISO8601Text.Problem> =
      zone == nil ? date(from: text) : ISO8601Text.date(from: text, assuming: zone)
    return try result.mapError { refusal($0, of: text) }.get()
  }

  /// Reads a day as midnight UTC.
  func decodeISO8601Day() throws -> Date {
    let text: String = try dateText(expected: "an ISO 8601 day")
    return try ISO8601Text.day(from: text).mapError { refusal($0, of: text) }.get()
  }

  /// Foundation's `.iso8601`, less the days that do not exist and text after the zone.
  private func decodeInternetDate() throws -> Date {
    let text: String = try dateText()
    switch ISO8601Text.date(from: text) {
    case .success(let date) where date >= ISO8601Text.gregorianStart + 86_400:
      let isFull: Bool = text.withByteView {
        $0[10] == UInt8(ascii: "T") && $0[16] == UInt8(ascii: ":")
      }
      if isFull { return date }
    case .failure(.noZone): return try decodeISO8601Date(assuming: nil)
    case .failure(let problem) where problem != .malformed: throw refusal(problem, of: text)
    default: break
    }
    // Foundation's error says no more than that the text is not a date.
    guard let date: Date = try? Date.ISO8601FormatStyle().parse(text) else {
      throw refusal(.malformed, of: text)
    }
    return date
  }
}

extension JSONDecoder.DateDecodingStrategy {
  /// ISO 8601 as servers write it: any fraction or none, `T` or a space, and the zone as `Z`, `+01`,
  /// `+0100` or `+01:00`. A date alone is midnight UTC. A time with no zone needs the decoder's
  /// `assumedTimeZone`.
  public static var tolerantISO8601: JSONDecoder.DateDecodingStrategy {
    .custom { try _Input($0).decodeISO8601Date(assuming: nil) }
  }

  /// As ``tolerantISO8601``, and a time with no zone is in `zone`.
  public static func tolerantISO8601(assuming zone: TimeZone) -> JSONDecoder.DateDecodingStrategy {
    .custom { try _Input($0).decodeISO8601Date(assuming: zone) }
  }
}
