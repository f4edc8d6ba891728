/// Splits Swift source into tokens, in one pass and without recursion.
struct Lexer {
  /// How a string literal ends.
  private struct Delimiter {
    let quotes: Int
    let hashes: Int
  }

  /// A string literal whose interpolation is being read.
  private struct Interpolation {
    let delimiter: Delimiter
    var openParentheses: Int = 0
  }

  private var scanner: ByteScanner
  private var interpolations: [Interpolation] = []
  private var previousText: String = ""

  /// The tokens of `source`, with their brackets paired.
  static func tokens(of source: SourceText) throws(Diagnostic) -> Tokens {
    var lexer = Lexer(scanner: ByteScanner(source))
    var tokens: [Token] = []
    while let token: Token = try lexer.nextToken() { tokens.append(token) }
    try Brackets.pair(in: &tokens)
    return tokens[...]
  }

  private mutating func nextToken() throws(Diagnostic) -> Token? {
    let triviaStart: Int = scanner.position
    let startsLine: Bool = try scanner.skipTrivia()
    guard !scanner.isAtEnd else { return nil }
    let start: Int = scanner.position
    let kind: Token.Kind = try scanPiece()
    while !interpolations.isEmpty {
      _ = try scanner.skipTrivia()
      guard !scanner.isAtEnd else { throw scanner.unclosed("string", at: start) }
      _ = try scanPiece()
    }
    previousText = scanner.text(start..<scanner.position)
    return Token(
      kind: kind, text: previousText, offset: scanner.fileOffset(of: start),
      trivia: scanner.text(triviaStart..<start), startsLine: startsLine)
  }

  /// Scans a token, or a string literal up to its next interpolation.
  private mutating func scanPiece() throws(Diagnostic) -> Token.Kind {
    let start: Int = scanner.position
    let hashes: Int = scanner.skip { $0 == UInt8(ascii: "#") }
    if scanner.isAt("\"") {
      let quotes: Int = scanner.isAtMultilineQuotes ? 3 : 1
      scanner.advance(quotes)
      try scanString(Delimiter(quotes: quotes, hashes: hashes))
      return .string
    }
    if hashes > 0 {
      guard scanner.take("/") else {
        scanner.skipWord()
        return .poundWord
      }
      while !scanner.take("/", times: 1, thenHashes: hashes) {
        guard !scanner.isAtEnd else { throw scanner.unclosed("regular expression", at: start) }
        scanner.advance(scanner.isAt("\\") ? 2 : 1)
      }
      return .regex
    }
    if scanner.take("`") {
      scanner.skip { $0 != UInt8(ascii: "`") && !$0.isLineBreak }
      guard scanner.take("`") else { throw scanner.unclosed("backtick", at: start) }
      return .word
    }
    let isNumber: Bool = scanner.peek()?.isDigit == true
    if scanner.skipWord() { return isNumber ? .number : .word }
    if previousText != "func", previousText != "operator", scanner.takeBareRegex() { return .regex }
    try scanPunctuation()
    return .punctuation
  }

  private mutating func scanPunctuation() throws(Diagnostic) {
    if var innermost: Interpolation = interpolations.popLast() {
      if innermost.openParentheses == 0, scanner.take(")") {
        return try scanString(innermost.delimiter)
      }
      if scanner.isAt("(") { innermost.openParentheses += 1 }
      if scanner.isAt(")") { innermost.openParentheses -= 1 }
      interpolations.append(innermost)
    }
    scanner.advance(scanner.isAt("-") && scanner.isAt(">", 1) ? 2 : 1)
  }

  private mutating func scanString(_ delimiter: Delimiter) throws(Diagnostic) {
    let start: Int = scanner.position
    while !scanner.take("\"", times: delimiter.quotes, thenHashes: delimiter.hashes) {
      guard let byte: UInt8 = scanner.peek(), delimiter.quotes == 3 || !byte.isLineBreak else {
        throw scanner.unclosed("string", at: start)
      }
      if scanner.take("\\", times: 1, thenHashes: delimiter.hashes), scanner.take("(") {
        return interpolations.append(Interpolation(delimiter: delimiter))
      }
      scanner.advance(1)
    }
  }
}
