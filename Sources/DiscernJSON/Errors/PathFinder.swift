/// Works out the path of a tape position when someone asks, so that decoding need not track it.
struct PathFinder {
  /// The children of the large containers met so far. With them, a path costs a binary search for
  /// each level, and a million errors in one array take no quadratic time.
  private var childrenOfLargeContainers: [Int: [UInt32]] = [:]

  /// The last coding path, and the steps that its keys were made from. The next path mostly starts
  /// the same way, so that an error costs little more at depth 200 than at depth 1.
  private var lastPath: [any CodingKey] = []
  private var lastSteps: [(step: Step, keyType: (any CodingKey.Type)?)] = []

  /// `rootElements` is what `indexChildren` has given for the root of the same tape.
  init(rootElements: [UInt32]? = nil) {
    if let rootElements { childrenOfLargeContainers[0] = rootElements }
  }

  /// Whether it keeps anything that belongs to one document.
  var hasMemory: Bool {
    !(childrenOfLargeContainers.isEmpty && lastPath.isEmpty && lastSteps.isEmpty)
  }

  /// One step from a container to a child.
  private struct Step {
    let container: Int
    let ordinal: Int
    /// The position of the element, or of the member's key.
    let child: Int

    func value(in tape: Tape) -> Int { tape[container].kind == Token.object ? child + 1 : child }

    func wireKey(in tape: Tape) -> PathKey {
      tape[container].kind == Token.object
        ? PathKey(JSONNode(tape: tape, position: child).spelling) : PathKey(index: ordinal)
    }
  }

  mutating func wirePath(to target: Int, in tape: Tape) -> [any CodingKey] {
    var path: [any CodingKey] = []
    var container = 0
    while container < target {
      let step: Step = step(from: container, toward: target, in: tape)
      path.append(step.wireKey(in: tape))
      container = step.value(in: tape)
    }
    return path
  }

  /// How many containers stand around a value.
  mutating func depth(of target: Int, in tape: Tape) -> Int {
    var (container, depth) = (0, 0)
    while container < target {
      container = step(from: container, toward: target, in: tape).value(in: tape)
      depth += 1
    }
    return depth
  }

  mutating func codingPath(
    to target: Int, in tape: Tape, openObjects: OpenObjects, options: DecodingOptions
  ) -> [any CodingKey] {
    var (container, depth, open) = (0, 0, 0)
    while container < target {
      let entries: TrivialStack<OpenObjects.Entry> = openObjects.entries
      while open < entries.count && entries[open].position < container { open += 1 }
      let keyType: (any CodingKey.Type)? =
        open < entries.count && entries[open].position == container ? entries[open].keyType : nil
      if !lastStep(at: depth, with: keyType, leadsTo: target, in: tape) {
        forgetSteps(from: depth)
        let step: Step = step(from: container, toward: target, in: tape)
        let key: any CodingKey = modelKey(step.wireKey(in: tape), of: keyType, options: options)
        lastPath.append(key)
        lastSteps.append((step, keyType))
      }
      container = lastSteps[depth].step.value(in: tape)
      depth += 1
    }
    forgetSteps(from: depth)
    return lastPath
  }

  private func lastStep(
    at depth: Int, with keyType: (any CodingKey.Type)?, leadsTo target: Int, in tape: Tape
  ) -> Bool {
    guard depth < lastSteps.count, lastSteps[depth].keyType == keyType else { return false }
    let value: Int = lastSteps[depth].step.value(in: tape)
    // The words of a value that lies behind may have been released, and then read as null.
    return value <= target && target < tape.next(after: value)
  }

  private mutating func forgetSteps(from depth: Int) {
    guard depth < lastSteps.count else { return }
    lastSteps.removeSubrange(depth...)
    lastPath.removeSubrange(depth...)
  }

  /// The key as the model has it, if a keyed container is reading its object.
  private func modelKey(_ key: PathKey, of type: (any CodingKey.Type)?, options: DecodingOptions)
    -> any CodingKey
  {
    guard let type, key.arrayIndex == nil else { return key }
    // No key strategy applies to the keys of a dictionary of strings.
    if type == DictionaryKey<String>.self {
      return PathKey(key.stringValue, intValue: Int(key.stringValue))
    }
    let name: String = options.name(ofKey: key.stringValue, under: lastPath)
    // What a custom strategy did cannot be worked out later, so then the key keeps both spellings.
    guard type != PathKey.self, name == key.stringValue || options.keyConversion == .snakeCase,
      let own: any CodingKey = type.init(stringValue: name)
    else { return PathKey(key.stringValue, knownAs: name) }
    return own
  }

  /// Notes where the container's children are, so that no later path walks over them.
  mutating func indexChildren(of container: Int, in tape: Tape) -> [UInt32] {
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
