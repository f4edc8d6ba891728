extension Token {
  /// The text of the doc comments in front of the token, without their markers.
  var documentation: String? {
    var scanner = ByteScanner(SourceText(trivia))
    var lines: [Substring] = []
    while !scanner.isAtEnd {
      let start: Int = scanner.position
      // The lexer has passed over this trivia, so each comment in it is closed.
      guard (try? scanner.skipComment()) == true else {
        scanner.advance(1)
        continue
      }
      lines += Self.lines(ofComment: scanner.text(start..<scanner.position))
    }
    let text: String = String(lines.joined(separator: "\n")[...].trimmed)
    return text.isEmpty ? nil : text
  }

  private static func lines(ofComment comment: String) -> [Substring] {
    let scalars: String.UnicodeScalarView = comment.unicodeScalars
    let body = Substring(scalars.dropFirst(3))
    if scalars.starts(with: "///".unicodeScalars) {
      return scalars.starts(with: "////".unicodeScalars) ? [] : [body.trimmed]
    }
    guard scalars.starts(with: "/**".unicodeScalars) else { return [] }
    let lines: [Substring] = Substring(body.unicodeScalars.dropLast(2))
      .split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(\.trimmed)
    let isDecorated: Bool = lines.dropFirst().dropLast().allSatisfy { $0.first == "*" }
    return lines.prefix(1)
      + lines.dropFirst().map { isDecorated && $0.first == "*" ? $0.dropFirst().trimmed : $0 }
  }
}

extension Substring {
  fileprivate var trimmed: Substring {
    var text: Substring = drop(while: \.isWhitespace)
    while text.last?.isWhitespace == true { text.removeLast() }
    return text
  }
}

extension Member {
  /// The doc comment of one of the names that the member declares.
  func documentation(of name: Token) -> String? {
    name.documentation ?? (attributes.first?.start ?? modifiers.first ?? keyword).documentation
  }
}

extension Declaration {
  /// Whether the type asks for its doc comments to be kept.
  var isDocumented: Bool { attributes.contains { $0.ownName == "Documented" } }

  var documentation: String? { attributes.lazy.compactMap(\.start.documentation).first }
}
