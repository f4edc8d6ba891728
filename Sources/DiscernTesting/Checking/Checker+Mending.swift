import DiscernCodegen

/// Records a draft's faults one by one, and gets the model past each, so that none hides another.
extension Checker {
  /// How many of a value's variations are tried in its place.
  private static let mostCandidates: Int = 32
  /// What is tried where neither the spec nor the model's type gives a value that decodes.
  private static let guesses: [JSONValue?] = [
    "https://example.com/", 1, true, [], [:], "2025-03-01T12:00:00Z",
    "00000000-0000-4000-8000-000000000001", "2025-03-01", "1", nil,
  ]

  /// Returns the trace of the mended draft, or nil if it cannot be made to decode.
  func settle(_ draft: inout Draft, after change: Change, below focus: Path) -> Trace? {
    var mended: Set<Path> = []
    while true {
      let trace: Trace = trace(draft, below: focus)
      guard let fault: Trace.Fault = draft.freshFault(in: trace) else { return trace }
      let isMismatch: Bool = record(fault, in: draft, trace: trace, after: change)
      // A fault in a value that is no object hides nothing, so there is no need to get past it.
      if change.value?.object == nil, fault.path.starts(with: change.path) { return nil }
      if isMismatch,
        fault.path.count <= 2 * Sampler.mostDepth, mended.insert(fault.path).inserted,
        let better: Draft = mending(fault, in: draft, trace: trace, keeping: change, below: focus)
      {
        draft = better
      } else if fault.kind == .fails {
        return nil
      } else {
        draft.tolerated.insert(fault)
      }
    }
  }

  /// Returns false for an unknown tag that the spec does not list either, which is no mismatch.
  @discardableResult
  func record(_ fault: Trace.Fault, in draft: Draft, trace: Trace, after change: Change) -> Bool {
    var places: [Place] = places(along: fault.path, in: draft)
    guard let place: Place = places.last, !draft.isGuessed(place.path) else { return true }
    if fault.kind == .unknownTag, fault.union == nil {
      let isOfKey: Bool =
        place.step == ".*" && fault.reason.contains((place.path.last?.key ?? "").quotedForMessage())
      let isScalar: Bool = place.value?.kind != .object && place.value?.kind != .array
      let isOutside: Bool = place.path.isEmpty && hasTag
      if isOfKey || (isScalar && !place.isListed && !isOutside) { return false }
    }
    if change.path.count > place.path.count, change.path.starts(with: place.path) {
      // An error of something around the change, such as that of `validate()`, is due to the change.
      places = self.places(along: change.innerPath, in: draft)
    } else if let union: Path = fault.union, place.schema == nil {
      // The nearest case reads a key that this object never has, so the mismatch is at the union.
      places = Array(places.prefix(union.count + 1))
    }
    let owner: Owner = owner(of: places, in: draft, trace: trace).owner
    findings.add(fault, at: places, of: owner, example: draft.valid)
    return true
  }

  /// Replaces the value that is at fault, or else one around it. What has just been changed stays.
  private func mending(
    _ fault: Trace.Fault, in draft: Draft, trace: Trace, keeping change: Change, below focus: Path
  ) -> Draft? {
    var places: [Place] = places(along: fault.path, in: draft)
    let deepest: Int = places.count
    func helps(_ candidate: Draft, at path: Path, isDeepest: Bool) -> Bool {
      guard let next: Trace.Fault = candidate.freshFault(in: self.trace(candidate, below: focus))
      else { return true }
      let wire: Path = self.places(along: next.path, in: candidate).last?.path ?? []
      return !path.starts(with: wire) && (isDeepest || !wire.starts(with: path))
    }
    while let place: Place = places.last, !change.innerPath.starts(with: place.path) {
      let isDeepest: Bool = places.count == deepest
      for value in draft.isGuessed(place.path) ? [] : values(for: place) {
        let candidate: Draft = draft.applying(Change(at: place.path, to: value))
        if helps(candidate, at: place.path, isDeepest: isDeepest), isAllowed(candidate, from: draft)
        {
          return candidate
        }
      }
      // A guessed tag, or a guess for the nearest case, would have a type read what is not its own.
      let isTag: Bool = place.schema?.branches.map(\.constants?.values.count) == [1]
      if !isTag, place.path.count <= fault.union?.count ?? .max {
        let type: Any.Type? = owner(of: places, in: draft, trace: trace).type
        let own: [JSONValue?] = type.map(model.decoder.smallestDocuments) ?? []
        for value in own + valuesOfSimilarKey(at: places, in: draft) + Self.guesses {
          let candidate: Draft = draft.guessing(value, at: place.path)
          if helps(candidate, at: place.path, isDeepest: isDeepest) { return candidate }
        }
      }
      places.removeLast()
    }
    guard let (schema, branch) = change.value?.object else { return nil }
    // The model may want several of the optional keys at once. What cannot be made is no candidate.
    return (0..<4).lazy.compactMap { [sampler] in
      try? sampler.filled(schema, as: branch, variant: $0)
    }
    .map {
      draft.applying(Change(at: change.innerPath, to: .init(json: $0, object: (schema, branch))))
    }
    .first { helps($0, at: change.innerPath, isDeepest: false) && isAllowed($0, from: draft) }
  }

  /// The values of the key that a model's key may be a misspelling of.
  private func valuesOfSimilarKey(at all: [Place], in draft: Draft) -> [JSONValue?] {
    guard let place: Place = all.last, place.schema == nil, let key: String = place.path.last?.key,
      let similar: String = Suggestion.nearest(to: key, among: place.siblings),
      let other: Place = places(along: place.path.dropLast() + [.key(similar)], in: draft).last
    else { return [] }
    return values(for: other).compactMap { $0?.json }
  }

  private func values(for place: Place) -> [Variations.Value?] {
    guard let schema: SampleSchema = place.schema else { return [] }
    let all: [Variations.Value] = sampler.variations(of: schema).values
    let absence: [Variations.Value?] = place.isOptional ? [nil] : []
    // The last is null, if that is allowed.
    return absence + (all.suffix(1) + all.prefix(Self.mostCandidates)).map(Optional.some)
  }
}
