import DiscernJSON

/// What the parts of a shared object have not claimed, also inside the values that paths lead into.
///
/// After the path `actor.login` was read from `{"actor":{"login":"a","id":7}}`, what is left over
/// is `{"actor":{"id":7}}`. In an array, null holds the place of an element that was claimed.
enum Leftovers: LeftoverRules {
  /// If several parts could take the members, this also claims them, so that only one does.
  static func take(from object: _Input) throws -> [JSONValue.Member] {
    object.noteUnfinishedRead()
    guard object.mode.dividesKeys else { return try members(of: object) }
    var taken: [Int] = []
    let rest: [JSONValue.Member] = try members(of: object) { taken.append($0) }
    for member in taken { object.claim(member) }
    return rest
  }

  static func claimAll(in object: _Input) {
    guard let marks: KeyMarks = object.marks, !object.mode.hidesLeftovers else { return }
    object.forEachMemberPosition { if !marks.isClaimed($0) { object.claim($0) } }
  }

  private static func members(of object: _Input, noting note: (Int) -> Void = { _ in }) throws
    -> [JSONValue.Member]
  {
    let claims: KeyMarks? = object.mode.claimsKeys ? object.marks : nil
    var reader = try ObjectReader(object)
    var rest: [JSONValue.Member] = []
    try reader.forEachUnclaimed(orPart: true) { key, member in
      let isPart: Bool = claims?.isClaimedInPart(member.position) == true
      guard let value: JSONValue = isPart ? try remainder(of: member) : try JSONValue(_from: member)
      else { return }
      rest.append((key, value))
      note(member.position)
    }
    return rest
  }

  /// What paths have left of an object or array, or nil if writing them brings all of it back.
  private static func remainder(of value: _Input) throws -> JSONValue? {
    let marks: KeyMarks? = value.marks
    let shared: _Input = value.with(value.mode.strict.claimingKeys)
    guard value.kind == .array else {
      let rest: [JSONValue.Member] = try members(of: shared)
      let isCovered: Bool = rest.isEmpty && (!shared.claimedMembers.isEmpty || value.isUnfinished)
      return isCovered ? .none : .some(JSONValue(members: rest))
    }
    var elements: [JSONValue] = []
    var (hasValue, endsUnclaimed): (Bool, Bool) = (false, true)
    try shared.forEachElement { element in
      endsUnclaimed = marks?.isClaimed(element.position) != true
      if endsUnclaimed {
        elements.append(try JSONValue(_from: element))
        hasValue = hasValue || elements.last?.isNull == false
      } else if marks?.isClaimedInPart(element.position) == true {
        let rest: JSONValue? = try remainder(of: element)
        elements.append(rest ?? (element.kind == .array ? [] : [:]))
        hasValue = hasValue || rest != nil
      } else {
        elements.append(.null)
      }
    }
    return hasValue || (endsUnclaimed && !value.isUnfinished) ? .some(JSONValue(elements)) : .none
  }
}
