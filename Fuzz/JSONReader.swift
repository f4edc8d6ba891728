// A libFuzzer target, compiled together with the macro tests' AgreementModels.swift.

import DiscernMacros

/// Compares the reader with Foundation's, and generated code with synthesized `Codable`.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzJSONReader(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let data = Data(bytes: start, count: count)
  let decoder = DiscernDecoder()
  let whole: Outcome<JSONValue> = Outcome(data, decoder)
  let parcel: Outcome<Parcel> = Outcome(data, decoder)
  let order: Outcome<Generated.Order> = Outcome(data, decoder)
  whole.checkRoundTrip()
  parcel.checkRoundTrip()
  order.checkRoundTrip()
  whole.checkPieces(of: data)
  parcel.checkPieces(of: data)
  order.checkPieces(of: data)

  // Foundation traps on some malformed keys, so it gets only what was accepted here.
  if let value: JSONValue = whole.value, value.fits(depth: 64, numbers: \.isDoubleToFoundation) {
    let theirs: Tree? = try? JSONDecoder().decode(Tree.self, from: data)
    precondition(theirs == Tree(value) || data.contains(0), "Foundation reads \(theirs as Any)")
    // The manual lists how the two differ on numbers that `Double` does not hold.
    if theirs != nil, value.fits(depth: 64, numbers: \.isShortNumber) {
      parcel.checkAgreement(with: Outcome(data, JSONDecoder()))
      order.checkAgreement(with: Outcome(data, JSONDecoder()))
    }
  }

  order.checkIdentity(with: Outcome<Synthesized.Order>(data, decoder))
  decoder.repairs = [.lenient, .lossy]
  decoder.keyDecodingStrategy = .convertFromSnakeCase
  Outcome<Generated.Order>(data, decoder)
    .checkIdentity(with: Outcome<Synthesized.Order>(data, decoder))
  return 0
}

/// What came of decoding a document.
private struct Outcome<Value: Codable & Equatable> {
  var value: Value?
  var issues: [String] = []
  var errorPath: String?

  init(_ data: Data, _ decoder: JSONDecoder) {
    do {
      let decoded: (value: Value, issues: [DecodingIssue]) =
        try decoder.decodeWithReport(Value.self, from: data)
      value = decoded.value
      issues = decoded.issues.map { "\($0.kind) \($0.path)" }
    } catch {
      let failure = DecodingFailure(error, in: data)
      precondition(failure.path.hasPrefix("$") && !failure.description.isEmpty)
      precondition(error is DecodingError || !(decoder is DiscernDecoder), "\(error)")
      errorPath = failure.path
    }
  }

  private func written(_ formatting: JSONEncoder.OutputFormatting = .sortedKeys) -> Data? {
    let encoder = DiscernEncoder()
    encoder.outputFormatting = formatting
    do {
      return try value.map { try encoder.encode($0) }
    } catch {
      preconditionFailure("what was read cannot be written: \(error)")
    }
  }

  func checkRoundTrip() {
    for formatting: JSONEncoder.OutputFormatting in [[], [.prettyPrinted, .sortedKeys]] {
      guard let data: Data = written(formatting) else { return }
      precondition(Outcome(data, DiscernDecoder()).value == value, "the value reads back changed")
    }
  }

  /// Feeds the text in pieces. What decodes has a snapshot at each cut, and ends as itself.
  func checkPieces(of data: Data) {
    guard data.withUnsafeBytes({ TextEncoding.detect(ByteView($0)).encoding }) == .utf8 else {
      return
    }
    var partial = PartialDecoder<Value>()
    let size: Int = data.count / 8 + 1
    do {
      for start in stride(from: 0, to: data.count, by: size) {
        try partial.append(data[start..<min(start + size, data.count)])
        _ = try partial.current()
      }
      try partial.append(" ")
      let last: Value? = try partial.current()
      precondition(value == nil || last == value, "the last snapshot is \(last as Any)")
    } catch {
      precondition(value == nil && error is DecodingError, "\(error)")
    }
  }

  /// On another decoder, dictionaries have no order, and the paths of errors are best effort.
  func checkAgreement(with other: Outcome) {
    precondition(
      value == other.value && issues.sorted() == other.issues.sorted(), "\(self)\n\(other)")
  }

  func checkIdentity<Other>(with other: Outcome<Other>) {
    precondition(
      written() == other.written() && issues == other.issues && errorPath == other.errorPath,
      "\(self)\n\(other)")
  }
}

/// A document as plain `Codable` reads it, with nothing of Discern's in between.
private enum Tree: Decodable, Equatable {
  case null
  case bool(Bool)
  case number(bits: UInt64)
  case string([UInt8])
  case array([Tree])
  case object([String: Tree])

  init(from decoder: any Decoder) throws {
    let container: any SingleValueDecodingContainer = try decoder.singleValueContainer()
    if container.decodeNil() {
      self = .null
    } else if let value: Double = try? container.decode(Double.self) {
      self = .number(bits: value.bitPattern)
    } else if let value: String = try? container.decode(String.self) {
      self = .string(Array(value.utf8))
    } else if let value: Bool = try? container.decode(Bool.self) {
      self = .bool(value)
    } else if (try? decoder.unkeyedContainer()) != nil {
      self = .array(try container.decode([Tree].self))
    } else {
      self = .object(try container.decode([String: Tree].self))
    }
  }

  init(_ value: JSONValue) {
    self =
      value.bool.map(Tree.bool) ?? value.double.map { .number(bits: $0.bitPattern) }
      ?? value.string.map { .string(Array($0.utf8)) }
      ?? value.array.map { .array($0.map(Tree.init)) }
      ?? value.object.map { .object($0.mapValues(Tree.init)) } ?? .null
  }
}

extension JSONValue {
  private var hasExponent: Bool { numberText?.contains { $0 == "e" || $0 == "E" } ?? false }

  /// Foundation refuses some zeros that have an exponent.
  fileprivate var isDoubleToFoundation: Bool { double != nil && !(double == 0 && hasExponent) }

  fileprivate var isShortNumber: Bool { numberText?.utf8.count ?? .max <= 15 && !hasExponent }

  fileprivate func fits(depth: Int, numbers isGood: (JSONValue) -> Bool) -> Bool {
    if numberText != nil { return isGood(self) }
    let children: [JSONValue] = array ?? members?.map(\.value) ?? []
    return depth > 0 && children.allSatisfy { $0.fits(depth: depth - 1, numbers: isGood) }
  }
}
