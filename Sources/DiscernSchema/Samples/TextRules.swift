/// The strings that a schema allows.
package final class TextRules {
  /// The length of the long string among the edges, unless the schema allows less.
  private static let longLength: Int = 1_025

  /// How many alternatives of a pattern are among them.
  private static let mostChoices: Int = 16

  private let format: String?
  private let sources: [String]
  private let leastLength: Int
  private let mostLength: Int
  private lazy var patterns: [Pattern] = sources.map(Pattern.init)
  private lazy var patternTexts: [PatternText] = sources.map(PatternText.init)

  package init(
    format: String? = nil, patterns: [String] = [], leastLength: Int = 0, mostLength: Int = .max
  ) {
    (self.format, sources) = (format, patterns)
    (self.leastLength, self.mostLength) = (max(leastLength, 0), max(mostLength, 0))
  }

  /// Why no string was found.
  var refusal: Refusal {
    guard let source: String = sources.first else {
      return Refusal("no string of the length that is asked for can be made")
    }
    return Refusal(
      "no string was found that matches \(source.quotedForMessage()); give the schema an example")
  }

  func admits(_ text: String) -> Bool {
    let length: Int = text.unicodeScalars.count
    // A pattern that Foundation cannot read rules nothing out, so that an example still counts.
    return length >= leastLength && length <= mostLength
      && patterns.allSatisfy { [.found, .invalid].contains($0.search(text)) }
      && format.map { TypicalValues.isPlausible(text, as: $0) } != false
  }

  /// A realistic string for a key. Other variants give other strings while there are any.
  func text(for key: String, variant: Int) -> String? {
    if variant == Sampler.blank, format == nil, admits("") { return "" }
    let variant: Int = max(variant, 0)
    guard !patterns.contains(where: { $0.search("") == .invalid }),
      leastLength <= Sampler.mostValues
    else { return nil }
    let formatted: String? = format.flatMap { TypicalValues.text(inFormat: $0, variant: variant) }
    let typical: String = formatted ?? TypicalValues.text(for: key, variant: variant)
    if admits(typical) { return typical }
    let others: [String] =
      (format.map(TypicalValues.edges) ?? []) + (sources.isEmpty ? [] : ["\(variant + 1)"])
      + matches(variant: variant)
      + [fitted(String(variant, radix: 36) + typical), fitted(typical)]
    return others.first(where: admits)
  }

  /// The unusual forms of the format, or else the shortest string, a long one and one that is not ASCII.
  var edges: [String] {
    if let format, TypicalValues.text(inFormat: format, variant: 0) != nil {
      return TypicalValues.edges(ofFormat: format).filter(admits)
    }
    guard leastLength <= Self.longLength, !patterns.contains(where: { $0.search("") == .invalid })
    else { return [] }
    let long = String(repeating: "x", count: min(mostLength, Self.longLength))
    let own: [String] = patternTexts.flatMap { pattern in
      (Array(0..<Self.mostChoices) + [.max]).map { pattern.text(length: leastLength, choice: $0) }
        + [pattern.text(length: long.count, choice: 0)]
    }
    return ([fitted("any text"), fitted(""), fitted("é 😀"), long] + own).filter(admits)
  }

  private func matches(variant: Int) -> [String] {
    let lengths: [Int] = [min(max(leastLength, 8), mostLength), leastLength]
    return patternTexts.flatMap { pattern in
      (variant..<variant + 4).flatMap { choice in
        lengths.map { pattern.text(length: $0, choice: choice) }
      }
    }
    .flatMap { [$0, fitted($0)] }
  }

  /// The text, cut or filled up to an allowed length.
  private func fitted(_ text: String) -> String {
    let start = String(text.unicodeScalars.prefix(mostLength))
    return start + String(repeating: "a", count: max(leastLength - start.unicodeScalars.count, 0))
  }
}
