/// Makes strings for a regular expression.
///
/// It passes over lookarounds and backreferences, so its strings are guesses that the caller checks.
struct PatternText {
  private indirect enum Part {
    /// One of these characters.
    case character([Unicode.Scalar])
    /// Alternatives, each of which is a sequence.
    case group([[Part]])
    case repeated(Part, least: Int, most: Int)
  }

  private static let mostDepth: Int = 32
  /// The characters that a class is tried on. Kinds take turns, which satisfies many lookaheads.
  private static let characters: [Unicode.Scalar] =
    Array("aB1bC2c!D3dE4eF5fA6gG7-8_9.0".unicodeScalars)
    + (UInt8(0x21)...0x7E).map { Unicode.Scalar($0) } + Array(" é中\t\n".unicodeScalars)

  private var rest: Substring.UnicodeScalarView
  private var root: Part = .group([])
  private var classes: [String: Part] = [:]

  init(_ source: String) {
    rest = source[...].unicodeScalars
    root = group(depth: 0)
  }

  /// A string of at least `length` characters, if the pattern can be stretched to that.
  /// `choice` picks among alternatives and characters, and `.max` picks the last of each.
  func text(length: Int, choice: Int) -> String {
    var shortest = Writer(choice: choice, extra: 0)
    shortest.write(root)
    var writer = Writer(choice: choice, extra: length - shortest.text.count)
    writer.write(root)
    return String(String.UnicodeScalarView(writer.text))
  }

  private struct Writer {
    let choice: Int
    /// How many characters the repetitions should add to their least.
    var extra: Int
    var text: [Unicode.Scalar] = []
    var stepsLeft: Int = 4 * Sampler.mostValues

    mutating func write(_ part: Part) {
      stepsLeft -= 1
      switch part {
      case .character(let all):
        guard !all.isEmpty else { return }
        text.append(all[choice == .max ? all.count - 1 : (choice + text.count) % all.count])
      case .group(let alternatives):
        guard !alternatives.isEmpty else { return }
        let index: Int = choice == .max ? alternatives.count - 1 : choice % alternatives.count
        for part in alternatives[index] { write(part) }
      case .repeated(let part, let least, let most):
        var count = 0
        while count < least || (count < most && extra > 0), stepsLeft > 0 {
          let (length, before): (Int, Int) = (text.count, extra)
          write(part)
          if count >= least { extra = min(extra, before - max(text.count - length, 1)) }
          count += 1
        }
      }
    }
  }

  // MARK: - Parsing

  private mutating func group(depth: Int) -> Part {
    var (finished, parts): ([[Part]], [Part]) = ([], [])
    while let scalar: Unicode.Scalar = rest.popFirst(), scalar != ")" {
      switch scalar {
      case "^", "$": break
      case "|": (finished, parts) = (finished + [parts], [])
      case "(" where depth < Self.mostDepth:
        let isLookaround: Bool = ["?=", "?!", "?<=", "?<!"].contains { skip($0) }
        if !isLookaround, skip("?") { _ = take(through: rest.first == "<" ? ">" : ":)") }
        let inner: Part = group(depth: depth + 1)
        if !isLookaround { parts.append(inner) }
      case "*", "+", "?", "{":
        guard let (least, most) = counts(after: scalar) else {
          parts.append(.character([scalar]))
          break
        }
        _ = skip("?") || skip("+")
        guard let last: Part = parts.popLast() else { break }
        if case .repeated = last {
          parts.append(last)
        } else {
          parts.append(.repeated(last, least: least, most: most))
        }
      case "[": parts.append(characters(matching: classSource()))
      case ".": parts.append(characters(matching: "."))
      case "\\": parts.append(characters(matching: escapeSource()))
      default: parts.append(.character([scalar]))
      }
    }
    return .group(finished + [parts])
  }

  private mutating func counts(after scalar: Unicode.Scalar) -> (Int, Int)? {
    guard scalar == "{" else { return (scalar == "+" ? 1 : 0, scalar == "?" ? 1 : .max) }
    let ends: [Int?] = String(rest.prefix(40).prefix { $0 != "}" })
      .split(separator: ",", omittingEmptySubsequences: false).map { Int($0) }
    guard let least: Int = ends[0] else { return nil }
    _ = take(through: "}")
    return (least, ends.count == 1 ? least : ends[1] ?? .max)
  }

  private mutating func classSource() -> String {
    var source = "["
    while let scalar: Unicode.Scalar = rest.popFirst() {
      source += scalar == "\\" ? escapeSource() : String(scalar)
      if scalar == "]" { break }
    }
    return source
  }

  private mutating func escapeSource() -> String {
    guard let letter: Unicode.Scalar = rest.popFirst() else { return "" }
    if "pPxu".unicodeScalars.contains(letter), rest.first == "{" {
      return "\\\(letter)" + take(through: "}")
    }
    let digits = String(rest.prefix(letter == "u" ? 4 : letter == "x" ? 2 : 0))
    rest = rest.dropFirst(digits.unicodeScalars.count)
    return "\\\(letter)" + digits
  }

  /// The matcher itself says which characters a class or an escape stands for.
  private mutating func characters(matching source: String) -> Part {
    if let known: Part = classes[source] { return known }
    let pattern = Pattern("^(?:\(source))$")
    let escaped: [Unicode.Scalar] = source.split(separator: "\\u").dropFirst().compactMap {
      UInt32($0.prefix(4), radix: 16).flatMap(Unicode.Scalar.init)
    }
    var (seen, members): (Set<Unicode.Scalar>, [Unicode.Scalar]) = ([], [])
    for scalar in Self.characters + source.unicodeScalars + escaped
    where members.count < 16 && seen.insert(scalar).inserted {
      if pattern.search(String(scalar)) == .found { members.append(scalar) }
    }
    classes[source] = .character(members)
    return .character(members)
  }

  private mutating func skip(_ text: String) -> Bool {
    guard rest.starts(with: text.unicodeScalars) else { return false }
    rest = rest.dropFirst(text.unicodeScalars.count)
    return true
  }

  /// Takes the text up to the first of some characters, and that character.
  private mutating func take(through ends: String) -> String {
    let count: Int = rest.prefix { !ends.unicodeScalars.contains($0) }.count + 1
    defer { rest = rest.dropFirst(count) }
    return String(rest.prefix(count))
  }
}
