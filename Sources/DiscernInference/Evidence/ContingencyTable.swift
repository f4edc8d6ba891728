import DiscernJSON

/// Counts how many objects of each group have one feature, and tests whether chance explains that.
struct ContingencyTable {
  /// The objects of one group that have the feature.
  struct Cell: Hashable {
    let group: Int
    let having: Int
    let total: Int

    /// Scales `share` out of `whole` to `weight` observations, keeping "always", "sometimes" and
    /// "never" as they are.
    init(group: Int, share: Int, of whole: Int, weight: Int) {
      self.group = group
      if share == 0 || share == whole {
        total = weight
        having = share == 0 ? 0 : weight
      } else {
        total = max(weight, 2)
        let scaled = Double(share) / Double(whole) * Double(total)
        having = min(max(Int(scaled.rounded()), 1), total - 1)
      }
    }

    var isAlways: Bool { having == total }
    var isNever: Bool { having == 0 }
  }

  let cells: [Cell]
  /// The log of the Bayes factor between two hypotheses. In the first, nearly every group has the
  /// feature always or never. In the second, all objects have it at one unknown rate. Groups of a
  /// single object give 0, since they are no evidence.
  let logOdds: Double
  /// The groups that can be said to have the feature.
  let having: Set<Int>
  /// The groups that never have it.
  let lacking: Set<Int>

  init(_ cells: [Cell]) {
    let mixed: [Cell] = cells.filter { !$0.isAlways && !$0.isNever }
    let unanimous: Int = cells.count { $0.total > 1 } - mixed.count
    // The prior is a pseudo-count of four unanimous groups, which makes a mixed group the
    // exception.
    let grouped: Double =
      Self.logChance(cells.count(where: \.isAlways), cells.count(where: \.isNever))
      + Self.logChance(mixed.count, unanimous + 4) - Self.logChance(0, 4)
      + mixed.reduce(0) { $0 + Self.logChance($1.having, $1.total - $1.having) }
    let hits: Int = cells.reduce(0) { $0 + $1.having }
    let odds: Double = grouped - Self.logChance(hits, cells.reduce(0) { $0 + $1.total } - hits)

    self.cells = cells
    logOdds = odds
    // With strong evidence, a feature that is optional within its group predicts that group too.
    having = Set(cells.filter { odds > 5 ? !$0.isNever : $0.isAlways }.map(\.group))
    lacking = Set(cells.filter(\.isNever).map(\.group))
  }

  /// Whether one group has the feature, another lacks it, and chance is not the better explanation.
  var isPredictive: Bool { !having.isEmpty && !lacking.isEmpty && logOdds > -0.5 }

  /// The log probability of one sequence of hits and misses, when every rate is equally likely.
  private static func logChance(_ hits: Int, _ misses: Int) -> Double {
    logFactorial(hits) + logFactorial(misses) - logFactorial(hits + misses + 1)
  }

  /// By Stirling's series, which is off by less than 0.003.
  private static func logFactorial(_ count: Int) -> Double {
    guard count > 1 else { return 0 }
    let n = Double(count)
    return n * log(n) - n + log(2 * .pi * n) / 2 + 1 / (12 * n)
  }
}
