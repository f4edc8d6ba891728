import DiscernJSON

/// Edits a shared object: in place in Discern's writer, and through a `Draft` in any other encoder.
extension _Output {
  var draft: Draft? { foreignEncoder as? Draft }

  /// Whether this is an object that a `SharedObjectWriter` has begun.
  @inline(__always) var isShared: Bool { editor?.isActive ?? (draft?.isShared == true) }

  /// The index that the next member gets.
  @inline(__always) var memberCount: Int { editor?.memberCount ?? draft?.children.count ?? 0 }

  /// Whether a member from `later` on may have the key of one from `first` up to `later`.
  func hasConflict(from later: Int, withMembersFrom first: Int) throws -> Bool {
    if let editor { return try editor.hasConflict(from: later, withMembersFrom: first) }
    guard let children: [Draft.Child] = draft?.children else { return false }
    let earlier = Set(children[first..<later].lazy.map(\.key))
    return children[later...].contains { earlier.contains($0.key) }
  }

  func contains(_ key: String, from first: Int) -> Bool {
    editor?.contains(key, from: first)
      ?? (draft?.children[first...].contains { $0.key == key } == true)
  }

  func members(from first: Int, removing: Bool) throws -> [Draft.Child] {
    if let editor { return try editor.members(from: first, removing: removing).map { ($0, $1) } }
    guard let draft else { return [] }
    defer { if removing { draft.removeChildren(from: first) } }
    return Array(draft.children[first...])
  }

  func append(_ members: [Draft.Child]) throws {
    for (key, value) in members { try encode(value, forKey: key) }
  }

  // MARK: - Notes

  /// Leaves a note on this object, if it is shared.
  @inline(__always) func note(_ note: Note) {
    guard let editor else {
      if let draft, draft.isShared { draft.notes.append(note) }
      return
    }
    if case .kept(let kept) = note { editor.retain(kept) }
    editor.addIfActive(note.stored)
  }

  @inline(__always) func hasNote(ofKinds kinds: UInt8, from first: Int) -> Bool {
    editor?.hasNote(ofKinds: kinds, from: first)
      ?? (draft?.notes[first...].contains { $0.stored.kind & kinds != 0 } == true)
  }

  func notes(from first: Int) -> [Note] {
    guard let editor else { return Array(draft?.notes[first...] ?? []) }
    return (first..<editor.noteCount).compactMap(editor.note).map(Note.init)
  }

  // MARK: - Paths

  /// Opens an object or array at `step`, and gives its place. `closing` must follow.
  func opening(_ step: _PathStep, isWireName: Bool = true, as shape: ValueShape) throws -> _Output {
    try pad(upTo: step)
    guard let editor else {
      let name: String? =
        isWireName ? nil : step.key.map { wireName(for: PathKey(stringValue: $0)) }
      return try draft.map {
        _Output(foreign: try $0.open(name.map(_PathStep.key) ?? step, as: shape))
      } ?? self
    }
    try editor.openChild(forKey: step.key, isWireName: isWireName, shape: shape)
    return self
  }

  /// Closes what `opening` gave, and gives the place around it.
  func closing(keepingEmpty: Bool) throws -> _Output {
    try editor?.closeChild(keepingEmpty: keepingEmpty)
    return draft?.close(keepingEmpty: keepingEmpty).map(_Output.init(foreign:)) ?? self
  }

  func encode(_ value: some Encodable, at step: _PathStep, isWireName: Bool = true) throws {
    if let key: String = step.key { return try encode(value, forKey: key, isWireName: isWireName) }
    try pad(upTo: step)
    try appendElement(value)
  }

  func encode(_ value: some Encodable, at path: [_PathStep], isWireName: Bool = true) throws {
    guard let last: _PathStep = path.last else { return try encode(value) }
    var output = self
    for (step, next) in zip(path, path.dropFirst()) {
      output = try output.opening(step, as: next.parentShape)
    }
    try output.encode(value, at: last, isWireName: isWireName)
    for _ in path.dropFirst() { output = try output.closing(keepingEmpty: true) }
  }

  func appendElement(_ value: some Encodable) throws {
    guard let editor else { return draft?.append(value, forKey: "") ?? () }
    try editor.openChild(forKey: nil, shape: .empty)
    try encode(value)
    try editor.closeChild(keepingEmpty: true)
  }

  /// Fills an array with nulls, so that its next element is the one at `step`.
  private func pad(upTo step: _PathStep) throws {
    guard case .index(let index) = step else { return }
    while editor?.childCount ?? draft?.children.count ?? index < index {
      try appendElement(JSONValue.null)
    }
  }
}
