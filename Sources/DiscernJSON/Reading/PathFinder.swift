/// Works out the path of a tape position when someone asks, so that decoding need not track it.
struct PathFinder {
  /// The children of the large containers met so far. With them, a path costs a binary search for
  /// each level, and a million errors in one array take no quadratic time.
  private var childrenOfLargeContainers: [Int: [UInt32]] = [:]

  /// One step from a container to a child.
  struct Step {
    let container: Int
    let ordinal: Int
    /// The position of the element, or of the member's key.
    let child: Int
  }

  mutating func steps(to target: Int, in tape: Tape) -> [Step] {
    var steps: [Step] = []
    var container: Int = 0
    while container < target {
      let step: Step = step(from: container, toward: target, in: tape)
      steps.append(step)
      container = tape[container].kind == Token.object ? step.child + 1 : step.child
    }
    return steps
  }

  private mutating func step(from container: Int, toward target: Int, in tape: Tape) -> Step {
    let keyWords: Int = tape[container].kind == Token.object ? 1 : 0
    var child: Int = container + 2
    guard tape[container].length > 16 else {
      var ordinal: Int = 0
      while tape.next(after: child + keyWords) <= target {
        child = tape.next(after: child + keyWords)
        ordinal += 1
      }
      return Step(container: container, ordinal: ordinal, child: child)
    }
    var children: [UInt32] = childrenOfLargeContainers[container] ?? []
    if children.isEmpty {
      while child < tape.end(ofContainer: container) {
        children.append(UInt32(truncatingIfNeeded: child))
        child = tape.next(after: child + keyWords)
      }
      childrenOfLargeContainers[container] = children
    }
    var low: Int = 0
    var high: Int = children.count
    while high - low > 1 {
      let middle: Int = (low + high) / 2
      if Int(children[middle]) <= target { low = middle } else { high = middle }
    }
    return Step(container: container, ordinal: low, child: Int(children[low]))
  }
}
