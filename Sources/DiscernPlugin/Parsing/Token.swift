/// A piece of the user's file.
struct SourceText {
  let text: String
  /// Where the piece starts, in bytes from the start of the file.
  let offset: Int

  init(_ text: String, offset: Int = 0) {
    self.text = text
    self.offset = offset
  }
}

/// A word, a literal or a punctuation mark.
struct Token {
  enum Kind {
    /// A name or a keyword. Backticks are part of its text, so an escaped name equals no keyword.
    case word
    /// A word that starts with `#`.
    case poundWord
    case number
    /// A whole string literal, interpolations included.
    case string
    case regex
    /// `->`, or one character. Operators are not joined, so `>>` closes two generic lists.
    case punctuation
  }

  let kind: Kind
  let text: String
  /// Where the token starts, in bytes from the start of the file.
  let offset: Int
  /// The spaces and comments in front of the token.
  let trivia: String
  let startsLine: Bool
  /// For an opening bracket, the index of the token that closes it.
  var closer: Int?

  /// The text without backticks.
  var name: String { text.hasPrefix("`") ? String(text.dropFirst().dropLast()) : text }

  var range: Range<Int> { offset..<offset + text.utf8.count }
}

/// A run of tokens in which every bracket is closed. Parsing takes tokens off its front.
///
/// Brackets are paired in advance, so a group of any depth is skipped in one step and no parser
/// recurses.
typealias Tokens = ArraySlice<Token>

extension Tokens {
  /// The tokens as they were written, with the comments and line breaks between them.
  var verbatim: String { joined { $0.trivia } }

  /// The tokens on one line, without comments.
  var spelling: String { joined { $0.trivia.isEmpty ? "" : " " } }

  private func joined(gap: (Token) -> String) -> String {
    (first?.text ?? "") + dropFirst().map { gap($0) + $0.text }.joined()
  }

  /// Takes the next token if its text is `text`.
  mutating func take(_ text: String) -> Bool {
    guard first?.text == text else { return false }
    removeFirst()
    return true
  }

  /// Takes the next token if it is a name or a keyword.
  mutating func takeWord() -> Token? {
    first?.kind == .word ? popFirst() : nil
  }

  /// Takes the group that `opener` starts, if it is next, and returns what is inside.
  mutating func takeGroup(_ opener: String) -> Tokens? {
    guard first?.text == opener, let closer: Int = first?.closer, closer < endIndex else {
      return nil
    }
    defer { self = self[(closer + 1)...] }
    return self[(startIndex + 1)..<closer]
  }

  /// Drops the next token, or the whole group that it opens.
  mutating func skip() {
    self = self[Swift.min((first?.closer ?? startIndex) + 1, endIndex)...]
  }

  /// Takes tokens and whole groups until `stops` accepts what remains.
  mutating func take(until stops: (Tokens) -> Bool) -> Tokens {
    let all: Tokens = self
    while !isEmpty, !stops(self) { skip() }
    return all[..<startIndex]
  }

  /// Takes everything before the first of `texts` that is in no group.
  mutating func take(before texts: String...) -> Tokens {
    take { rest in texts.contains { $0 == rest.first?.text } }
  }

  /// The parts between separators that are in no group. A trailing separator adds no part.
  func parts(separatedBy separator: String = ",") -> [Tokens] {
    var rest: Tokens = self
    var parts: [Tokens] = []
    while !rest.isEmpty {
      parts.append(rest.take(before: separator))
      rest.skip()
    }
    return parts
  }
}
