/// The place where a document stops being JSON, and the likely cause in words.
struct SyntaxFault {
  enum Expectation {
    case value, key, colon, digit, end
    case separator(closer: UInt8)
    case stringContent(isKey: Bool)
    case shallowerNesting(limit: Int)

    /// Whether the fault is inside a child of the open container, not between two.
    var isInValue: Bool {
      switch self {
      case .value, .digit, .colon, .shallowerNesting: true
      case .stringContent(let isKey): !isKey
      case .key, .end, .separator: false
      }
    }
  }

  let bytes: ByteView
  let offset: Int
  let expected: Expectation

  /// Where the white space at the start of the document ends.
  private var firstOffset: Int {
    bytes.buffer.prefix { $0 == 0x20 || $0 == 0x0A || $0 == 0x0D || $0 == 0x09 }.count
  }

  func error(at path: [PathKey]) -> DecodingError {
    let cause = DecodingCause(kind, message, offset: offset)
    let place = TextLocation(offset: offset, in: bytes)
    var summary = "The given data was not valid JSON: "
    if kind == .limit { summary = "" }
    summary += "\(cause.message) (line \(place.line), column \(place.column))"
    return .dataCorrupted(
      .init(codingPath: path, debugDescription: summary, underlyingError: cause))
  }

  private var kind: DecodingCause.Kind {
    if endsEarly { return firstOffset == bytes.count ? .syntax : .truncation }
    switch expected {
    case .shallowerNesting: return .limit
    case .end where startsValue: return .secondDocument
    default: return .syntax
    }
  }

  private var endsEarly: Bool { offset >= bytes.count || endsInsideToken }

  private var message: String {
    if endsEarly { return endMessage }
    switch expected {
    case .shallowerNesting(let limit):
      return "arrays and objects are nested deeper than the limit of \(limit)"
    case .stringContent: return stringMessage
    case .digit:
      if bytes[offset] == UInt8(ascii: "0") { return "a number cannot have a leading zero" }
      return nonFiniteMessage ?? "expected a digit, found \(found)"
    case .end:
      if startsValue {
        return "a second document starts here; if this is JSON Lines, read it as a stream"
      }
      return foreignSyntax ?? "expected the end of the document, found \(found)"
    case .value:
      let isFirst: Bool = firstOffset == offset
      if isFirst, let format: String = otherFormat { return "expected JSON, got \(format)" }
      return nonFiniteMessage ?? foreignSyntax
        ?? "expected \(isFirst ? "JSON" : "a value"), found \(found)"
    case .key: return foreignSyntax ?? "expected a key in double quotes, found \(found)"
    case .colon: return foreignSyntax ?? "expected ':' after the key, found \(found)"
    case .separator(let closer):
      return foreignSyntax ?? "expected ',' or '\(Unicode.Scalar(closer))', found \(found)"
    }
  }

  private var rest: UnsafeBufferPointer<UInt8> {
    bytes.uncheckedSlice(at: offset, count: bytes.count - offset).buffer
  }

  /// Whether the rest is the start of a literal, an escape or a UTF-8 sequence.
  private var endsInsideToken: Bool {
    switch expected {
    case .value: return bytes.endsInsideLiteral(at: offset)
    case .stringContent: return bytes.endsInsideCharacter(at: offset)
    default: return false
    }
  }

  private var endMessage: String {
    if firstOffset == bytes.count {
      return "expected JSON, but the document is empty"
    }
    let place: String =
      switch expected {
      case .stringContent: "inside a string"
      case .digit: "inside a number"
      case .separator(let closer): "before its closing '\(Unicode.Scalar(closer))'"
      case .key, .colon: "inside an object"
      default: "where a value should be"
      }
    return "the document is truncated: it ends \(place)"
  }

  private var stringMessage: String {
    switch bytes[offset] {
    case 0x80...: "invalid UTF-8 (\(found)); the text may be in another encoding, such as Latin-1"
    case 0x5C: "a backslash in a string starts no valid escape"
    case 0x0A, 0x0D: "a line break in a string must be written as \\n; is a closing quote missing?"
    default: "a control character (\(found)) in a string must be escaped"
    }
  }

  private var startsValue: Bool {
    "{[\"-0123456789".utf8.contains(bytes[offset]) || bytes.starts(with: "true", at: offset)
      || bytes.starts(with: "false", at: offset) || bytes.starts(with: "null", at: offset)
  }

  private var otherFormat: String? {
    if bytes.starts(with: "<?xml", at: offset) { return "XML" }
    if bytes[offset] == UInt8(ascii: "<") { return "HTML" }
    if bytes.starts(with: "```", at: offset) { return "a Markdown code block" }
    if bytes[offset] == 0x1F && bytes[offset + 1] == 0x8B { return "gzip-compressed data" }
    if bytes.starts(with: "data:", at: offset) || bytes.starts(with: "event:", at: offset) {
      return "an event stream; read it as a stream"
    }
    return nil
  }

  private var nonFiniteMessage: String? {
    if bytes.starts(with: "NaN", at: offset) { return "NaN is not a JSON number" }
    return bytes.starts(with: "Infinity", at: offset) ? "Infinity is not a JSON number" : nil
  }

  /// Names what other languages allow and JSON does not.
  private var foreignSyntax: String? {
    if bytes.starts(with: "//", at: offset) || bytes.starts(with: "/*", at: offset)
      || bytes[offset] == UInt8(ascii: "#")
    {
      return "found a comment, which JSON does not allow"
    }
    if bytes[offset] == UInt8(ascii: "'") { return "found single quotes; JSON needs double quotes" }
    if bytes.starts(with: "\u{201C}", at: offset) || bytes.starts(with: "\u{201D}", at: offset) {
      return "found typographic quotes; JSON needs straight double quotes"
    }
    return nil
  }

  private var found: String {
    let byte: UInt8 = bytes[offset]
    if byte >= 0x80 && bytes.lengthOfScalar(at: offset) == 0 {
      return "byte 0x" + String(byte, radix: 16, uppercase: true)
    }
    let isPunctuation: Bool = "{}[],:\"".utf8.contains(byte)
    if !isPunctuation,
      CredentialFinder.ranges(in: bytes, upTo: offset + 1, fault: offset).last?.contains(offset)
        == true
    {
      return "a part of a credential"
    }
    let word: Slice<UnsafeBufferPointer<UInt8>> = rest.prefix(20).prefix {
      ($0 | 0x20) &- 0x61 < 26
    }
    if !word.isEmpty { return "'\(String(decoding: word, as: UTF8.self))'" }
    if byte > 0x20 && byte < 0x7F { return "'\(Unicode.Scalar(byte))'" }
    let scalar: UInt32 =
      String(decoding: rest.prefix(4), as: UTF8.self).unicodeScalars.first?.value ?? 0
    let digits = String(scalar, radix: 16, uppercase: true)
    return "U+" + String(repeating: "0", count: max(0, 4 - digits.count)) + digits
  }
}
