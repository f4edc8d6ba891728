/// Hands out names, each once.
package struct UniqueNames {
  private var taken: Set<String>
  /// For each name that has been numbered, the next number to try.
  private var counters: [String: Int] = [:]

  package init(reserving names: Set<String> = []) { taken = names }

  package func contains(_ name: String) -> Bool { taken.contains(name) }

  /// Whether the name was still free.
  package mutating func take(_ name: String) -> Bool { taken.insert(name).inserted }

  /// The first name that is free, or else the first with a number.
  package mutating func claim(firstOf candidates: [String]) -> String {
    if let free: String = candidates.first(where: { take($0) }) { return free }
    let stem: String = candidates.first ?? "value"
    var number: Int = counters[stem] ?? 2
    while !take("\(stem)\(number)") { number += 1 }
    counters[stem] = number + 1
    return "\(stem)\(number)"
  }
}
