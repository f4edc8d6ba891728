import Foundation

/// Reads `Retry-After` (RFC 9110, section 10.2.3).
enum RetryAfter {
  private static let months: [Substring] =
    "jan feb mar apr may jun jul aug sep oct nov dec".split(separator: " ")

  /// The wait that a response asks for. A date counts from the response's own `Date`, so that a
  /// wrong clock on this device does not matter.
  static func delay(in headers: HTTPHeaders) -> Duration? {
    guard let text: String = headers.values(for: "Retry-After").first else { return nil }
    if text.utf8.allSatisfy({ (0x30...0x39).contains($0) || $0 == UInt8(ascii: ".") }) {
      return Double(text).map(Duration.init(clampingSeconds:))
    }
    let now: Date = headers["Date"].flatMap(date) ?? Date()
    return date(text).map { Duration(clampingSeconds: $0.timeIntervalSince(now)) }
  }

  /// Reads the three forms of an HTTP date: `Sun, 06 Nov 1994 08:49:37 GMT`,
  /// `Sunday, 06-Nov-94 08:49:37 GMT` and `Sun Nov  6 08:49:37 1994`.
  private static func date(_ text: String) -> Date? {
    let words: [Substring] = text.lowercased().split { " ,-:".contains($0) }
    var numbers: [Int] = words.compactMap { UInt16($0).map(Int.init) }
    guard numbers.count == 5, let month: Int = months.firstIndex(where: words.contains) else {
      return nil
    }
    let year: Int = numbers.remove(at: words.last == "gmt" ? 1 : 4)
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = .gmt
    return calendar.date(
      from: DateComponents(
        year: year >= 100 ? year : year + (year < 70 ? 2000 : 1900), month: month + 1,
        day: numbers[0], hour: numbers[1], minute: numbers[2], second: numbers[3]))
  }
}
