/// Guesses what a mistyped word was meant to be.
package enum Suggestion {
  /// The end of a message, such as "; did you mean '--name'?", if a known word is near.
  package static func hint(for word: String, among known: [String]) -> String? {
    let typed: [Character] = Array(word.lowercased().drop { $0 == "-" }.prefix(40))
    let distances: [(word: String, distance: Int)] = known.map { candidate in
      let letters: [Character] = Array(candidate.drop { $0 == "-" })
      let isStart: Bool = typed.count > 1 && letters.starts(with: typed)
      return (candidate, isStart ? 1 : distance(typed, letters))
    }
    guard
      let best: (word: String, distance: Int) = distances.min(by: { $0.distance < $1.distance }),
      best.distance <= (typed.count > 4 ? 2 : 1)
    else { return nil }
    return "; did you mean '\(best.word)'?"
  }

  /// The known name that is most like a word, in any letter case and with any separators.
  package static func nearest(to word: String, among known: [String]) -> String? {
    let typed: [Character] = letters(of: word)
    return known.map { ($0, distance(typed, letters(of: $0))) }.min { $0.1 < $1.1 }?.0
  }

  /// The same, if it is near enough to be a misspelling.
  package static func similar(to word: String, among known: [String]) -> String? {
    let typed: [Character] = letters(of: word)
    return nearest(to: word, among: known).flatMap {
      distance(typed, letters(of: $0)) <= min(typed.count / 3, 2) ? $0 : nil
    }
  }

  private static func letters(of name: String) -> [Character] {
    Array(name.lowercased().filter { $0.isLetter || $0.isNumber }.prefix(80))
  }

  /// The fewest insertions, deletions, replacements and swaps of neighbours between two words.
  private static func distance(_ first: [Character], _ second: [Character]) -> Int {
    var table: [[Int]] = (0...first.count).map { row in (0...second.count).map { row + $0 } }
    for row in first.indices {
      for column in second.indices {
        var best: Int = min(
          table[row][column] + (first[row] == second[column] ? 0 : 1),
          table[row][column + 1] + 1, table[row + 1][column] + 1)
        if row > 0, column > 0, first[row] == second[column - 1], first[row - 1] == second[column] {
          best = min(best, table[row - 1][column - 1] + 1)
        }
        table[row + 1][column + 1] = best
      }
    }
    return table[first.count][second.count]
  }
}
