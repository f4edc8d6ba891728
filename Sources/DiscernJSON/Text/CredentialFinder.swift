/// Finds the values that stand under a credential's name, at any depth.
///
/// Messages quote text that is broken or no JSON at all, so this reads words, strings and brackets
/// without a grammar. Where it is in doubt, it takes too much.
///
///     {"secret": {"value": "a"}, "url": "/x?token=b&n=1"}
///                           ^                     ^^^^^
struct CredentialFinder {
  private let text: ByteView
  /// In a sentence, `max_tokens: too large` names no value.
  private let isProse: Bool
  private let fault: Int
  private var index: Int = 0
  private var depth: Int = 0
  /// The depth at which a credential's name stood, until its value has ended.
  private var credentialDepth: Int?
  private var found: [Range<Int>] = []

  /// The places of the values that start before `end`, in order and without their quotes.
  ///
  /// `fault` is where the text stops being JSON, if that is known.
  static func ranges(
    in text: ByteView, upTo end: Int = .max, fault: Int = .max, isProse: Bool = false
  ) -> [Range<Int>] {
    var finder = CredentialFinder(text: text, isProse: isProse, fault: fault)
    while finder.index < min(end, text.count) {
      let before = (index: finder.index, depth: finder.credentialDepth, count: finder.found.count)
      finder.advance()
      guard finder.index > fault else { continue }
      finder.found.removeSubrange(before.count...)
      finder.credentialDepth = before.depth
      finder.takeRest(from: before.index)
    }
    return finder.found
  }

  private mutating func advance() {
    let byte: UInt8 = text[index]
    switch byte {
    case UInt8(ascii: "{"), UInt8(ascii: "["): depth += 1
    case UInt8(ascii: "}"), UInt8(ascii: "]"):
      depth -= 1
      if depth <= credentialDepth ?? .min { credentialDepth = nil }
    case UInt8(ascii: ","), UInt8(ascii: "&"):
      if depth == credentialDepth { credentialDepth = nil }
    case _ where byte <= 0x20 || Self.isAssignment(byte): break
    case _ where Self.isQuote(byte):
      let start: Int = index + 1
      repeat { index += text[index] == 0x5C ? 2 : 1 } while !endsLine(index) && text[index] != byte
      let end: Int = min(index, text.count)
      index = end + 1
      return take(start..<end, isQuoted: true)
    default:
      let start: Int = index
      repeat { index += 1 } while !Self.endsWord(text[index])
      return take(start..<index, isQuoted: false)
    }
    index += 1
  }

  private mutating func take(_ token: Range<Int>, isQuoted: Bool) {
    let touching: UInt8 = text[index]
    if isQuoted ? (touching | 0x20) &- 0x61 < 26 || touching &- 0x30 < 10 : touching == 0x22 {
      return takeRest(from: token.lowerBound)
    }
    let next: Int = skippingSpace(from: index)
    let isName: Bool = Self.isAssignment(text[next])
    let isLast: Bool = next >= text.count || ",}]&".utf8.contains(text[next])
    if let credentialDepth {
      if depth > credentialDepth, isQuoted, isName, next != fault { return }
      // A value that does not end cleanly may have a quote or a space in it.
      var end: Int = token.upperBound
      if !isLast, depth == credentialDepth {
        while !endsLine(end), !isProse || isQuoted || text[end] > 0x20 { end += 1 }
        (index, self.credentialDepth) = (max(index, end), nil)
      }
      let value: String = slice(token.lowerBound..<min(end, token.lowerBound + 6))
      guard end > token.lowerBound, isQuoted || !["null", "true", "false"].contains(value) else {
        return
      }
      return found.append(token.lowerBound..<end)
    }
    if isQuoted { findAssignment(inside: token) }
    // A name may have lost its colon.
    guard isName || (!isLast && !isProse && isQuoted) else { return }
    let isSentence: Bool =
      isProse && (!isQuoted || depth == 0) && text[next] == UInt8(ascii: ":")
      && !opensValue(at: skippingSpace(from: next + 1))
    if !isSentence, namesCredential(token) { credentialDepth = depth }
  }

  /// After a fault, such as a word that touches a quote, names can no longer be told from values. So
  /// all is taken that follows the next name of a credential.
  private mutating func takeRest(from start: Int) {
    var (word, position): (Int, Int) = (start, start)
    while credentialDepth == nil, position < text.count {
      if Self.endsWord(text[position]) || text[position] == UInt8(ascii: ">") {
        if namesCredential(word..<position) { break }
        word = position + 1
      }
      position += 1
    }
    if position < text.count { found.append(position..<text.count) }
    index = text.count
  }

  /// A string may hold a URL's query, a header or more JSON. All that follows the name is taken.
  private mutating func findAssignment(inside string: Range<Int>) {
    var start: Int = string.lowerBound
    var isInAuthority = false
    for position in string.dropLast() {
      switch Unicode.Scalar(text[position]) {
      case ":" where text.starts(with: "://", at: position): isInAuthority = true
      case ":" where isInAuthority:
        guard hasUserInfo(from: position, in: string) else { break }
        return found.append(position + 1..<string.upperBound)
      case ":" where text[position + 1] == 0x20 && !opensValue(at: position + 2):
        guard slice(start..<position).lowercased() == "authorization" else { break }
        return found.append(position + 1..<string.upperBound)
      case ":", "=":
        guard namesCredential(start..<position) else { break }
        return found.append(position + 1..<string.upperBound)
      case " ", ",", "&", "{": isInAuthority = false
      default: continue
      }
      start = position + 1
    }
  }

  /// Whether an `@` comes before the next colon or slash, as after the password of `//user:password@host`.
  private func hasUserInfo(from colon: Int, in string: Range<Int>) -> Bool {
    text.buffer[colon + 1..<string.upperBound].first(where: "@:/ ".utf8.contains)
      == UInt8(ascii: "@")
  }

  /// Whether a string, an object or an array starts here, and not the words of a sentence.
  private func opensValue(at position: Int) -> Bool { "\"'\\{[".utf8.contains(text[position]) }

  private func namesCredential(_ token: Range<Int>) -> Bool {
    let name: String = slice(token)
    guard name.utf8.contains(0x5C) else { return name.namesCredential }
    return (JSONValue(parsing: "\"\(name)\"")?.string ?? name).namesCredential
  }

  private func slice(_ range: Range<Int>) -> String {
    String(decoding: text.buffer[range], as: UTF8.self)
  }

  private func skippingSpace(from start: Int) -> Int {
    var position: Int = start
    while position < text.count, text[position] <= 0x20 { position += 1 }
    return position
  }

  private func endsLine(_ position: Int) -> Bool {
    position >= text.count || text[position] == 0x0A || text[position] == 0x0D
  }

  private static func isAssignment(_ byte: UInt8) -> Bool { byte == 0x3A || byte == 0x3D }

  private static func isQuote(_ byte: UInt8) -> Bool { byte == 0x22 || byte == 0x27 }

  /// White space, a double quote, or one of `& , : = [ ] { }`.
  private static func endsWord(_ byte: UInt8) -> Bool {
    switch byte {
    case ...0x20, 0x22, 0x26, 0x2C, 0x3A, 0x3D, 0x5B, 0x5D, 0x7B, 0x7D: true
    default: false
    }
  }
}
