import DiscernJSON

/// A regular expression of a `@Check`, whose matching takes time in proportion to the text.
package struct Pattern: Sendable {
  package enum Outcome { case found, notFound, gaveUp, invalid }

  /// The matcher reports about every 10,000 steps. This allows 200,000 steps, and 1,000 more a byte.
  private static func allowedReports(for text: String) -> Int { 20 + text.utf8.count / 10 }

  /// Nil if the pattern is not valid. Foundation's error says no more than that.
  private let expression: NSRegularExpression?

  package init(_ source: String) {
    let own: String = Self.inICUSyntax(source)
    // The matcher's own search reports at each character, which would hide how many steps it takes.
    // A pattern such as `a)(b` is valid only inside the group, so it is also tried alone.
    let isValid: Bool = own.isEmpty || (try? NSRegularExpression(pattern: own)) != nil
    expression = isValid ? try? NSRegularExpression(pattern: "(?s:.*?)(?:\(own))") : nil
  }

  package func search(_ text: String) -> Outcome {
    guard let expression else { return .invalid }
    var reportsLeft: Int = Self.allowedReports(for: text)
    var (isFound, isUndecided) = (false, false)
    expression.enumerateMatches(
      in: text, options: [.anchored, .reportProgress, .reportCompletion],
      range: NSRange(location: 0, length: text.utf16.count)
    ) { match, flags, stop in
      reportsLeft -= 1
      isFound = isFound || match != nil
      isUndecided = isUndecided || reportsLeft < 0 || flags.contains(.internalError)
      if isFound || isUndecided { stop.pointee = true }
    }
    return isFound ? .found : isUndecided ? .gaveUp : .notFound
  }

  /// Gives a pattern the meaning that it has in JSON Schema, where Foundation's matcher has another:
  /// there `$` also matches before a last line break, `\d` and `\w` match in every script, and a
  /// class may hold classes.
  private static func inICUSyntax(_ source: String) -> String {
    let classes: [Unicode.Scalar: String] = [
      "d": "[0-9]", "D": "[^0-9]", "w": "[0-9A-Za-z_]", "W": "[^0-9A-Za-z_]",
    ]
    var rest: Substring.UnicodeScalarView = source[...].unicodeScalars
    var (result, isInClass) = ("", false)
    while let scalar: Unicode.Scalar = rest.popFirst() {
      switch (scalar, isInClass) {
      case ("\\", _): result += rest.popFirst().map { classes[$0] ?? "\\\($0)" } ?? "\\"
      case ("$", false): result += "\\z"
      case ("[", true), ("&", true), ("$", true), (":", true): result += "\\\(scalar)"
      default:
        if scalar == "[" || scalar == "]" { isInClass = scalar == "[" }
        result.unicodeScalars.append(scalar)
      }
    }
    return result
  }
}
