/// A document that is being checked, with what it takes to get the model past known mismatches.
struct Draft {
  /// What the spec allows. Examples are made of this.
  private(set) var valid: JSONValue = .null
  /// Values that the spec does not allow, in the places where the model takes none that it does.
  private var guesses: [(path: Path, value: JSONValue?)] = []
  /// The branches that objects were made from.
  private(set) var branches: [Path: Branch] = [:]
  /// What the model asks those objects for.
  var lookups: [Path: [Trace.Lookup]] = [:]
  /// The drops and unknown tags that have been dealt with, and are still there.
  var tolerated: Set<Trace.Fault> = []

  /// What the model gets.
  var tried: JSONValue { guesses.reduce(valid) { $0.setting($1.value, at: $1.path) } }

  func isGuessed(_ path: Path) -> Bool { guesses.contains { path.starts(with: $0.path) } }

  func freshFault(in trace: Trace) -> Trace.Fault? {
    trace.faults.first { !tolerated.contains($0) }
  }

  /// The draft with changes to the keys of the object at `path`.
  func applying(_ changes: [Change], to path: Path) -> Draft {
    var draft: Draft = self
    draft.valid = valid.applying(changes, to: path)
    for change in changes { draft.forget(below: change.path) }
    return draft
  }

  /// Gives the text that the model gets after changes to the keys of the object at `path`. The text
  /// around that object is written only once.
  func writer(changing path: Path) -> ([Change]) -> String {
    let (document, hole): (JSONValue, JSONValue) = (tried, "\0hole")
    let around: [String] = document.setting(hole, at: path).description.components(
      separatedBy: hole.description)
    // Inside a string, the hole has other escapes.
    guard around.count == 2, let object: JSONValue = document.value(at: path),
      object.kind == .object
    else {
      return { document.applying($0, to: path).description }
    }
    return { around[0] + object.applying($0, to: []).description + around[1] }
  }

  func applying(_ change: Change) -> Draft {
    var draft: Draft = self
    draft.valid = valid.setting(change.value?.json, at: change.path)
    draft.forget(below: change.path)
    draft.branches = branches.filter { !$0.key.starts(with: change.path) }
    draft.branches[change.innerPath] = change.value?.object?.branch
    return draft
  }

  func guessing(_ value: JSONValue?, at path: Path) -> Draft {
    var draft: Draft = self
    draft.forget(below: path)
    draft.guesses.append((path, value))
    return draft
  }

  private mutating func forget(below path: Path) {
    guesses.removeAll { $0.path.starts(with: path) }
    tolerated = tolerated.filter { !$0.path.starts(with: path) }
  }
}
