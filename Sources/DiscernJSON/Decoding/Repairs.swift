import Foundation

/// The rules by which a lenient scalar is read from a value of another kind. None invents a value.
enum Repair {
  /// From a string that is a JSON number, whole.
  static func number<Number>(from value: JSONValue, _ convert: (ByteView) -> Number?) -> Number? {
    value.string?.withByteView { $0.isNumber ? convert($0) : nil }
  }

  /// From a number, with its digits as they were written.
  static func string(from value: JSONValue) -> String? { value.numberText }

  static func bool(from value: JSONValue) -> Bool? {
    switch value.string ?? value.int?.description {
    case "true", "yes", "1": true
    case "false", "no", "0": false
    default: nil
    }
  }

  /// The cases whose raw value equals `text`, ignoring letter case.
  static func cases<Value>(of type: (some CaseIterable).Type, spelledLike text: String)
    -> [(value: Value, raw: String)]
  {
    let folded: String = text.lowercased()
    return type.allCases.compactMap { element in
      guard let raw = (element as? any RawRepresentable)?.rawValue as? String,
        raw.lowercased() == folded, let value = element as? Value
      else { return nil }
      return (value, raw)
    }
  }

  /// From ISO 8601, or from Unix seconds within the years 0 to 9999. Milliseconds, `"2025"` and
  /// `"20250301"` are refused, since they would be misread as seconds.
  static func date(from value: JSONValue, in input: _Input) -> Date? {
    if let text: String = value.string, [4, 8].contains(text.utf8.count), UInt32(text) != nil {
      return nil
    }
    if let seconds: Double = value.double ?? number(from: value, \.double) {
      let isInRange: Bool = (-62_167_219_200..<253_402_300_800).contains(seconds)
      return isInRange ? Date(timeIntervalSince1970: seconds) : nil
    }
    guard let text: String = value.string, case .success(let date) = input.date(from: text)
    else { return nil }
    return date
  }
}

/// Applies the rules of `@Lenient` and `@Lossy`, and reports each use.
extension _Input {
  func repaired<Value>(by repair: (JSONValue) -> Value?) throws -> Value? {
    guard mode.isLenient, let scalar: JSONValue = try scalar(), let value: Value = repair(scalar)
    else { return nil }
    report(.repaired, "read \(scalar.kind.phrase) as \(Value.self)")
    return value
  }

  /// The known scalar that this lenient value can be repaired to, such as `1` for `"1"`.
  package func repairedScalar(where isKnown: (JSONValue) -> Bool) throws -> JSONValue? {
    func known<Value>(_ make: (Value) -> JSONValue, _ repair: (JSONValue) -> Value?) throws
      -> JSONValue?
    {
      try repaired { repair($0).flatMap { isKnown(make($0)) ? $0 : nil } }.map(make)
    }
    return try known({ JSONValue($0) }, { Repair.number(from: $0) { $0.integer(Int.self) } })
      ?? known({ JSONValue($0) }, Repair.string) ?? known({ JSONValue($0) }, Repair.bool)
  }

  /// Runs a type's own `init(from:)`. If that refuses a string, it may still be the raw value of one
  /// of the type's cases in another letter case.
  @inline(never) func decodeInAnyLetterCase<Value: Decodable>() throws -> Value {
    let mark: IssueLog.Mark = issueMark
    do {
      return try Value(from: InputDecoder(self))
    } catch  where kind == .string && !error.endsDecoding {
      guard let type = Value.self as? any CaseIterable.Type,
        let text: String = string
      else { throw error }
      let matches: [(value: Value, raw: String)] = Repair.cases(of: type, spelledLike: text)
      guard matches.count == 1, matches[0].raw != text else { throw error }
      takeIssues(since: mark)
      report(
        .repaired,
        "read the tag \(text.quotedForMessage()) as \(matches[0].raw.quotedForMessage())")
      return matches[0].value
    }
  }

  /// A lenient string that has escapes for half of a surrogate pair, with U+FFFD for each.
  func repairedString() -> String? {
    guard mode.isLenient, let node, node.hasEscapes else { return nil }
    report(.repaired, "read half of a surrogate pair as U+FFFD")
    return node.text.unescaped(replacingLoneSurrogates: true)
  }

  /// Whether the value is `""` or `[]`, which servers send for nothing.
  var isBlank: Bool { isEmptyArray || isEmptyString }

  package var standsForEmptyObject: Bool { mode.isLenient && isEmptyArray }

  /// Reads a blank value of an optional: as itself if the type takes it, and otherwise as nil.
  func decodeBlank<Wrapped>(_ read: (_Input) throws -> Wrapped) throws -> Wrapped? {
    let mark: IssueLog.Mark = issueMark
    do {
      return try read(with(mode.intolerant.explaining.runningChecks))
    } catch  where !error.endsDecoding {
      takeIssues(since: mark)
      report(.repaired, "read an empty \(kind == .array ? "array" : "string") as nil")
      return nil
    }
  }

  /// Reads a lenient value that is no array as one, and gives false if that is not allowed.
  func visitRepairedElements(_ visit: (_Input) throws -> Void) throws -> Bool {
    guard mode.isLenient, !mode.isWrappedInArray, try !isNull() else { return false }
    if kind == .object { try requireFinished() }
    guard kind == .object, let keys: [String] = try numberedKeys() else {
      report(.repaired, "read one value as an array of one")
      try visit(with(mode.asOnlyElement))
      return true
    }
    report(
      .repaired,
      "read \(keys.isEmpty ? "an empty object" : "an object with numbered keys") as an array")
    var object = try ObjectReader(self)
    for key in keys {
      if let element: _Input = try object.member(key) { try visit(element.with(mode.ofElements)) }
    }
    return true
  }

  /// The keys in numeric order, if each is the plain spelling of an index.
  private func numberedKeys() throws -> [String]? {
    var object = try ObjectReader(with(mode.unmarked))
    var keys: [String] = []
    try object.forEachUnclaimed { key, _ in keys.append(key) }
    let indexes: [UInt64] = keys.compactMap { key in
      UInt64(key).flatMap { String($0) == key ? $0 : nil }
    }
    return indexes.count == keys.count ? indexes.sorted().map(String.init) : nil
  }

  /// Reads the value, or reports it as dropped and gives nil.
  package func droppingIfBad<Value>(_ read: (_Input) throws -> Value) throws -> Value? {
    if isUnfinished, !showsWhileDroppable { throw NotReady() }
    let mark: IssueLog.Mark = issueMark
    do {
      return try read(with(mode.explaining.runningChecks))
    } catch {
      try drop(after: error, since: mark)
      return nil
    }
  }

  /// Reports the value as dropped, in place of what was reported from inside it.
  func drop(after error: any Error, since mark: IssueLog.Mark) throws {
    guard !error.endsDecoding else { throw error }
    restoreTrace(of: takeIssues(since: mark))
    trace(cause: error)
    exemptKeys()
    func reason() -> String {
      let details = ErrorDetails(error, at: codingPath)
      return (place(of: details).map { "at \($0): " } ?? "") + details.safeMessage
    }
    report(.dropped, "dropped: \(reason())")
  }
}
