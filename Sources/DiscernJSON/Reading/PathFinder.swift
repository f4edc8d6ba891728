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
    var container = 0
    while container < target {
      let step: Step = step(from: container, toward: target, in: tape)
      steps.append(step)
      container = tape[container].kind == Token.object ? step.child + 1 : step.child
    }
    return steps
  }

  /// Notes where the container's children are, so that no later path walks over them.
  @discardableResult mutating func indexChildren(of container: Int, in tape: Tape) -> [UInt32] {
    if let known: [UInt32] = childrenOfLargeContainers[container] { return known }
    let keyWords: Int = tape[container].kind == Token.object ? 1 : 0
    var children: [UInt32] = []
    var child: Int = container + 2
    while child < tape.end(ofContainer: container) {
      children.append(UInt32(truncatingIfNeeded: child))
      child = tape.next(after: child + keyWords)
    }
    childrenOfLargeContainers[container] = children
    return children
  }

  private mutating func step(from container: Int, toward target: Int, in tape: Tape) -> Step {
    guard tape[container].length > 16 || childrenOfLargeContainers[container] != nil else {
      let keyWords: Int = tape[container].kind == Token.object ? 1 : 0
      var child: Int = container + 2
      var ordinal = 0
      while tape.next(after: child + keyWords) <= target {
        child = tape.next(after: child + keyWords)
        ordinal += 1
      }
      return Step(container: container, ordinal: ordinal, child: child)
    }
    let children: [UInt32] = indexChildren(of: container, in: tape)
    var low = 0
    var high: Int = children.count
    while high - low > 1 {
      let middle: Int = (low + high) / 2
      if Int(children[middle]) <= target { low = middle } else { high = middle }
    }
    return Step(container: container, ordinal: low, child: Int(children[low]))
  }
}
