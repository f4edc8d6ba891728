import Foundation

// Every reader takes the first of two equal keys. The others are found here, in one pass over the
// tape, so that it makes no difference which types have read the document.

private let problem: String = "the key comes twice"

extension Tape {
  /// Visits the value of each member of the object at `object` whose key has come before.
  fileprivate func forEachRepeatedMember(of object: Int, _ body: (Int) throws -> Void) rethrows {
    let end: Int = end(ofContainer: object)
    var position: Int = object + 2
    guard KeyCursor.canSearch(object, in: self) else {
      var keys: Set<String> = []
      for (key, value) in JSONNode(tape: self, position: object).members
      where !keys.insert(key.spelling).inserted {
        try body(value.position)
      }
      return
    }
    var passed = KeyFilter()
    while position < end {
      let key: ByteView = text(at: position)
      let mark = KeyFilter.Mark(key)
      if passed.mayContain(mark),
        KeyCursor(object: object, in: self).peek(key, in: self) != position &+ 1
      {
        try body(position &+ 1)
      }
      passed.insert(mark)
      position = next(after: position &+ 1)
    }
  }

  /// The same for every object of the document.
  fileprivate func forEachRepeatedMember(_ body: (Int) throws -> Void) rethrows {
    var position = 0
    let end: Int = next(after: 0)
    while position < end {
      guard keyCount(inside: position) > 1 else {
        position = next(after: position)
        continue
      }
      if self[position].kind == Token.object { try forEachRepeatedMember(of: position, body) }
      position &+= 2
    }
  }
}

extension _Input {
  /// Reports or rejects each key of this document that comes a second time in its object.
  func settleRepeatedKeysAtEveryDepth() throws {
    try node?.tape.forEachRepeatedMember { try settleRepeatedMember(at: $0, rejects: rejectsKeys) }
  }

  /// Rejects the keys that come a second time in this object itself.
  func rejectRepeatedKeys() throws {
    guard let node, node.kind == .object else { return }
    try node.tape.forEachRepeatedMember(of: position) {
      try settleRepeatedMember(at: $0, rejects: true)
    }
  }

  /// Reports or rejects a value that has lost to another with the same key, in another spelling.
  func settleRepeatedKey() throws {
    guard rejectsKeys else { return report(.dropped, "dropped: \(problem)") }
    throw failure(problem)
  }

  private var rejectsKeys: Bool { session?.options.settings.unknownKeys == .reject }

  private func settleRepeatedMember(at member: Int, rejects: Bool) throws {
    let value = _Input(TapeValue(value.session, position: member, mode: mode))
    if mode.marksKeys { marks?.noteReported(member, of: position, mode: mode) }
    // The path alone would lead to the first.
    let offset: Int? = session?.host == nil ? value.node?.offset : nil
    try value.dropMember(because: problem, rejects: rejects, offset: offset)
  }
}

extension IssueLog {
  /// Adds the repeated keys of a document that another decoder has read, which does not show them.
  func addRepeatedKeys(in data: Data) {
    // Foundation also reads JSON5, and some documents that the scanner refuses. They stay unchecked.
    try? JSONDocument.withRoot(of: data, limits: JSONLimits(maxBytes: .max)) { (root: JSONNode) in
      var finder = PathFinder()
      root.tape.forEachRepeatedMember { member in
        guard room > 0 else { return add(nil) }
        let path: [any CodingKey] = finder.wirePath(to: member, in: root.tape)
        add(Entry(path: path, kind: .dropped, message: "dropped: \(problem)"))
      }
    }
  }
}
