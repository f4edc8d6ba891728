/// What the readers of a shared object have not claimed, also inside the values that paths lead into.
///
/// After the path `actor.login` was read from `{"actor":{"login":"a","id":7}}`, what is left over
/// is `{"actor":{"id":7}}`. In an array, null holds the place of an element that was claimed.
extension _Input {
  /// Takes one step of a path from this value. Only the last step claims all of what it finds.
  package func claimingStep(isLast: Bool, _ find: (_Input) throws -> _Input?) throws -> _Input? {
    guard let marks else { return try find(self) }
    if !marks.isOpened(position) { forEachChildPosition(marks.release) }
    let child: _Input? = try marks.findingStep { try find(with(mode.claimingKeys)) }
    if !standsForEmptyObject { marks.noteOpened(position, mode: mode) }
    if let child { marks.claim(child.position, in: position, whole: isLast, mode: mode) }
    return child
  }

  /// What is left over of this object. If the object is divided, that is claimed from now on.
  package func leftovers() throws -> JSONValue {
    noteUnfinishedRead()
    var taken: [Int] = []
    let rest: JSONValue = try leftoverMembers { taken.append($0) }
    for member in taken where mode.dividesKeys { marks?.claim(member, in: position, mode: mode) }
    return rest
  }

  /// Claims the members that nothing else has, for a dictionary that has taken them.
  func claimUnclaimedKeys() {
    guard let marks, !mode.hidesLeftovers else { return }
    forEachMemberPosition { if !marks.isClaimed($0) { marks.claim($0, in: position, mode: mode) } }
  }

  private func leftoverMembers(noting note: (Int) -> Void = { _ in }) throws -> JSONValue {
    var reader = try ObjectReader(self)
    let rest = JSONObject(capacity: 0)
    try reader.forEachUnclaimed(orPart: true) { key, member in
      let isPart: Bool = mode.claimsKeys && marks?.isClaimedInPart(member.position) == true
      guard let value: JSONValue = isPart ? try member.remainder() : try JSONValue(_from: member)
      else { return }
      if rest[key] == nil { rest.append(value, forNewKey: key) }
      note(member.position)
    }
    return JSONValue(storage: .object(rest))
  }

  /// What paths have left of this object or array, or nil if writing them brings all of it back.
  private func remainder() throws -> JSONValue? {
    let shared: _Input = with(mode.strict.claimingKeys)
    guard kind == .array else {
      let rest: JSONValue = try shared.leftoverMembers()
      var hasClaims = false
      forEachMemberPosition { hasClaims = hasClaims || marks?.isClaimed($0) == true }
      return rest.keys?.isEmpty == true && (hasClaims || isUnfinished) ? nil : rest
    }
    var elements: [JSONValue] = []
    var (hasValue, endsUnclaimed): (Bool, Bool) = (false, true)
    try shared.forEachElement { element in
      endsUnclaimed = marks?.isClaimed(element.position) != true
      if endsUnclaimed {
        elements.append(try JSONValue(_from: element))
        hasValue = hasValue || elements.last?.isNull == false
      } else if marks?.isClaimedInPart(element.position) == true {
        let rest: JSONValue? = try element.remainder()
        elements.append(rest ?? (element.kind == .array ? [] : [:]))
        hasValue = hasValue || rest != nil
      } else {
        elements.append(.null)
      }
    }
    return hasValue || (endsUnclaimed && !isUnfinished) ? .some(JSONValue(elements)) : .none
  }

  private func forEachChildPosition(_ body: (Int) -> Void) {
    forEachMemberPosition(body)
    guard let node else { return context?.numbering?.elements(of: position).forEach(body) ?? () }
    for element in node.elements { body(element.position) }
  }
}
