import Foundation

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
  /// Whether the schema has conditions, such as `not`, that a change which is valid by itself may break.
  private(set) var hasConditions: Bool = false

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
  func writer(changing path: Path) -> ([Change]) -> Data {
    let (document, hole): (JSONValue, JSONValue) = (tried, "\0hole")
    let (text, marker): (Data, Data) = (document.setting(hole, at: path).data, hole.data)
    // Inside a string, the hole has other escapes.
    guard let range: Range<Int> = text.range(of: marker),
      range == text.range(of: marker, options: .backwards),
      let object: JSONValue = document.value(at: path), object.kind == .object
    else {
      return { document.applying($0, to: path).data }
    }
    return {
      text[..<range.lowerBound] + object.applying($0, to: []).data + text[range.upperBound...]
    }
  }

  func applying(_ change: Change) -> Draft {
    var draft: Draft = self
    draft.valid = valid.setting(change.value?.json, at: change.path)
    draft.forget(below: change.path)
    draft.branches = branches.filter { !$0.key.starts(with: change.path) }
    draft.branches[change.innerPath] = change.value?.object?.branch
    draft.hasConditions = hasConditions || change.value?.hasConditions == true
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

extension JSONValue {
  /// The value as compact JSON.
  var data: Data { Data(description.utf8) }
}
