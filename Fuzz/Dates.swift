import DiscernJSON

/// Takes the input as the text of a date, as a JSON value, and as the bits of a `Date`.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzDates(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let input = Data(bytes: start, count: count)
  let text = String(decoding: input.prefix { $0 != 0x0A }, as: UTF8.self)
  checkReading(text)
  checkLenientReading(input)
  let bits: UInt64 = input.prefix(8).reduce(0) { $0 << 8 | UInt64($1) }
  checkWriting(Date(timeIntervalSinceReferenceDate: Double(bitPattern: bits)))
  return 0
}

private let zone: TimeZone? = TimeZone(identifier: "Europe/Berlin")

/// Foundation's calendar is Julian before 1582.
private let comparableYears: Range<Date> =
  Date(timeIntervalSince1970: -12_000_000_000)..<Date(timeIntervalSince1970: 253_402_300_800)

private func checkReading(_ text: String) {
  let plain: Result<Date, ISO8601Text.Problem> = ISO8601Text.date(from: text)
  let local: Result<Date, ISO8601Text.Problem> = ISO8601Text.date(from: text, assuming: zone)
  precondition(plain == local || plain == .failure(.noZone), "a zone changed \(text)")
  if case .success(let date) = local { checkWriting(date) }

  guard case .success(let date) = plain, comparableYears.contains(date),
    text.wholeMatch(of: internetDate) != nil,
    let theirs: Date = try? Date.ISO8601FormatStyle().parse(text)
  else { return }
  precondition(abs(date.timeIntervalSince(theirs)) < 1e-4, "\(text): \(date), not \(theirs)")
}

/// RFC 3339 without leap seconds. The fuzzer runs on one thread.
nonisolated(unsafe) private let internetDate: Regex<Substring> =
  #/\d{4}-\d\d-\d\dT\d\d:\d\d:[0-5]\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:\d\d)/#

/// Leak Sanitizer cannot follow the tagged pointers inside a `Regex`, and would call it a leak.
@_cdecl("__lsan_default_suppressions")
public func leakSuppressions() -> UnsafePointer<UInt8> {
  ("leak:libswift_StringProcessing" as StaticString).utf8Start
}

/// What is written reads back, to the nanosecond or to the step of `Date`.
private func checkWriting(_ date: Date) {
  guard let text: String = ISO8601Text.text(of: date) else {
    precondition(!comparableYears.contains(date) || date.timeIntervalSince1970.isNaN)
    return
  }
  guard case .success(let read) = ISO8601Text.date(from: text) else {
    preconditionFailure("\(text) does not read back")
  }
  let tolerance: Double = max(1e-9, date.timeIntervalSinceReferenceDate.ulp)
  precondition(abs(read.timeIntervalSince(date)) <= tolerance, "\(text) reads back changed")
}

/// Every strategy gives a finite date or a `DecodingError`.
private func checkLenientReading(_ input: Data) {
  let quoted: Data = [0x22] + input.prefix { $0 != 0x0A } + [0x22]
  let strategies: [JSONDecoder.DateDecodingStrategy] = [
    .deferredToDate, .iso8601, .tolerantISO8601, .millisecondsSince1970,
  ]
  let decoder = DiscernDecoder()
  decoder.repairs = .lenient
  for strategy in strategies {
    decoder.dateDecodingStrategy = strategy
    for document in [input, quoted] {
      do {
        let date: Date = try decoder.decode(Date.self, from: document)
        precondition(date.timeIntervalSince1970.isFinite)
      } catch {
        precondition(error is DecodingError, "\(error)")
      }
    }
  }
}
