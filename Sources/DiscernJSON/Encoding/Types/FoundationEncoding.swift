import Foundation

extension _Output {
  fileprivate func encode<Value>(
    _ value: Value, byStrategy write: (Value, any Encoder) throws -> Void
  )
    throws
  {
    try with(ValueMode()).withEncoder { try write(value, $0) }
    try writer?.fillIfEmpty()
  }
}

extension Data {
  /// Writes bytes by the encoder's strategy.
  public func _encode(to output: _Output) throws {
    try encode(to: output, by: output.writer?.owner?.options.dataStrategy)
  }

  package func encode(to output: _Output, by strategy: JSONEncoder.DataEncodingStrategy?) throws {
    switch strategy {
    case nil: try output.handOver(self)
    case .base64: try base64EncodedString()._encode(to: output)
    case .deferredToData: try output.encode([UInt8](self))
    case .custom(let write): try output.encode(self, byStrategy: write)
    @unknown default:
      throw output.failure("DiscernEncoder does not know this data encoding strategy")
    }
  }
}

// Errors hold the interval, since printing a date that is not finite traps.
extension Date {
  /// Writes a date in the property's format, or else by the encoder's strategy.
  public func _encode(to output: _Output) throws {
    if let format: DateFormat = output.mode.dateFormat { return try encode(in: format, to: output) }
    try encode(to: output, by: output.writer?.owner?.options.dateStrategy)
  }

  /// Appends a date. The usual one in ISO 8601 is never made a string.
  public func _append(to output: _Output) throws {
    guard output.mode.dateFormat == .iso8601,
      let (seconds, fraction) = ISO8601Text.instant(of: self), ISO8601Text.years.contains(seconds)
    else { return try output.asOpenValue { try _encode(to: output) } }
    try output.writer?.withBuffer { (buffer: inout ByteBuffer) in
      try buffer.append(0x22)
      try buffer.append(local: seconds, fraction: fraction)
      buffer.uncheckedAppend(0x225A, count: 2)  // Z"
    }
  }

  package func encode(to output: _Output, by strategy: JSONEncoder.DateEncodingStrategy?) throws {
    switch strategy {
    // A lenient reader takes a number for Unix seconds, so it must not be given seconds since 2001.
    case nil where output.mode.isLenient, .deferredToDate where output.mode.isLenient:
      try encode(in: .iso8601, to: output)
    case nil: try output.handOver(self)
    case .deferredToDate: try timeIntervalSinceReferenceDate._encode(to: output)
    case .secondsSince1970: try encode(count: timeIntervalSince1970, to: output)
    case .millisecondsSince1970: try encode(count: 1000 * timeIntervalSince1970, to: output)
    case .iso8601: try internetText(for: output)._encode(to: output)
    case .custom(let write): try output.encode(self, byStrategy: write)
    #if canImport(Darwin)
      case .formatted(let formatter): try formatter.string(from: self)._encode(to: output)
    #endif
    @unknown default:
      throw output.failure("DiscernEncoder does not know this date encoding strategy")
    }
  }

  fileprivate func encode(in format: DateFormat, to output: _Output) throws {
    switch format {
    case .unixSeconds, .unixMilliseconds: try encode(count: shortestCount(in: format), to: output)
    case .iso8601Day:
      // Midnight UTC is what reading a day gives. Any other date is meant as the user sees it.
      let wasRead: Bool = timeIntervalSince1970.truncatingRemainder(dividingBy: 86_400) == 0
      try CalendarDay(self, in: wasRead ? .gmt : NSTimeZone.default)._encode(to: output)
    case .iso8601:
      guard let text: String = ISO8601Text.text(of: self) else {
        throw output.failure(ISO8601Text.outOfRangeMessage, value: timeIntervalSince1970)
      }
      try text._encode(to: output)
    }
  }

  private func encode(count: Double, to output: _Output) throws {
    guard count.isFinite else {
      throw output.failure("the date is not finite", value: timeIntervalSince1970)
    }
    try count._encode(to: output)
  }

  /// The count with the fewest decimals that reads back as this date. `Date` counts from 2001, so
  /// the plain count would often show noise: 0.10000002 for 0.1.
  private func shortestCount(in format: DateFormat) -> Double {
    var count: Double = timeIntervalSince1970 * format.unitsPerSecond
    // The largest count that can be read is rounded up by the way back.
    let largest = Double(signOf: count, magnitudeOf: .greatestFiniteMagnitude)
    if timeIntervalSince1970 == largest / format.unitsPerSecond { count = largest }
    for scale in [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6] {
      let rounded: Double = (count * scale).rounded() / scale
      if Date(timeIntervalSince1970: rounded / format.unitsPerSecond) == self { return rounded }
    }
    return count
  }

  /// What Foundation's `.iso8601` writes.
  private func internetText(for output: _Output) throws -> String {
    guard timeIntervalSinceReferenceDate.isFinite else {
      throw output.failure("the date is not finite", value: timeIntervalSince1970)
    }
    let text: String? =
      self >= ISO8601Text.gregorianStart ? ISO8601Text.text(of: self, withFraction: false) : nil
    return text ?? formatted(.iso8601)
  }
}

extension JSONEncoder.DateEncodingStrategy {
  /// ISO 8601 in UTC, with the fraction of a second if there is one.
  public static var tolerantISO8601: JSONEncoder.DateEncodingStrategy {
    .custom { (date: Date, encoder: any Encoder) in
      try _Output.withOutput(of: encoder) { try date.encode(in: .iso8601, to: $0) }
    }
  }
}
