import Foundation

/// Finds a model's mismatches with a schema, by decoding documents that the schema allows.
///
/// It starts from the smallest document. Each key of each object gets each of its variations in turn,
/// while the rest of the document stays as one that decodes. An object is visited once for each type
/// that reads it, nearest to the root first. So the time grows with the schema and the model, and not
/// with the documents that they allow.
final class Checker {
  /// An object whose keys are still to be varied, in a draft that decodes.
  private struct Site {
    let draft: Draft
    let path: Path
    let branch: Branch
  }

  /// An object of the schema together with something that reads it.
  private struct Visit: Hashable {
    let branch: Branch
    let owner: Owner
    /// Whether the model caught all errors there.
    var takesAnything: Bool = false
  }

  let model: TracedModel
  let sampler: Sampler
  var findings: Findings = Findings()
  private(set) var root: SampleSchema
  private var tag: String?
  var hasTag: Bool { tag != nil }
  private var pending: ArraySlice<Site> = []
  private var visits: Set<Visit> = []

  init(_ model: TracedModel, sampler: Sampler) {
    (self.model, self.sampler, root) = (model, sampler, sampler.anything)
  }

  /// - Parameter tag: What comes with a document, and selects the case of a `.keyed` union.
  func check(_ schema: SampleSchema, tag: (text: String, isSent: Bool)?) throws {
    root = schema
    self.tag = tag.flatMap { text, isSent in
      model.knowsTag(text).flatMap { $0 || isSent ? text : nil }
    }
    for change in try changes(of: schema, at: [], in: Draft()) { try tryAlone(change, at: nil) }
    while let site: Site = pending.popFirst() { try vary(site) }
  }

  func trace(_ draft: Draft, below focus: Path) -> Trace {
    model.trace(draft.tried.data, tag: tag, below: focus)
  }

  /// Whether a change has kept the document as valid as `base` was. Some specs allow no document that
  /// is strictly valid, and their changes must still be tried.
  func isAllowed(_ draft: Draft, from base: Draft?, strictly: Bool = false) -> Bool {
    guard let base, !root.admits(draft.valid, strictly: strictly) else { return true }
    guard !root.admits(base.valid, strictly: strictly) else { return false }
    return !strictly || isAllowed(draft, from: base)
  }

  private func changes(of schema: SampleSchema, at path: Path, in draft: Draft) throws -> [Change] {
    let variations: Variations = sampler.variations(of: schema)
    if let refusal: Refusal = variations.refusal, !takesAnything(at: path, in: draft) {
      throw refusal.at(places(along: path, in: draft).spelling)
    }
    return variations.values.map { Change(at: path, to: $0) }
  }

  /// Whether the model takes any value there: it does not read it, keeps it as JSON, or catches errors.
  private func takesAnything(at path: Path, in draft: Draft) -> Bool {
    [[[false]], -0.5].allSatisfy { (junk: JSONValue) in
      let changed: Draft = draft.guessing(junk, at: path)
      return changed.freshFault(in: trace(changed, below: path)) == nil
    }
  }

  private func vary(_ site: Site) throws {
    guard let rules: ObjectRules = site.branch.object else { return }
    var lists: [[Change]] = []
    for property in sampler.properties(of: rules) + noteKeys(readAt: site, of: rules) {
      let path: Path = site.path + [.key(property.key)]
      let absence: [Change] = property.isRequired ? [] : [Change(at: path, to: nil)]
      lists.append(try changes(of: property.schema, at: path, in: site.draft) + absence)
    }
    let lookups: [Trace.Lookup] = site.draft.lookups[site.path] ?? []
    // The groups that have failed, unless one of their changes has then failed alone.
    var unexplained: [[Change]] = []
    let text: ([Change]) -> Data = site.draft.writer(changing: site.path)
    try Change.tryInGroups(lists) { group in
      let trace: Trace = model.trace(text(group), tag: tag, below: site.path)
      guard
        trace.faults.isEmpty
          || site.draft.applying(group, to: site.path).freshFault(in: trace) == nil
      else {
        unexplained.append(group)
        return false
      }
      // If the model has gone another way, it may have passed over some of the changes.
      let now: [Trace.Lookup] = trace.lookups[site.path] ?? []
      guard now == lookups || Set(now) == Set(lookups) else { return false }
      for change in group {
        guard let branch: Branch = change.value?.object?.branch else { continue }
        try visit(
          branch, at: change.innerPath, in: site.draft.applying(change), as: trace, from: site)
      }
      return true
    } alone: { change in
      unexplained.removeAll {
        $0.contains { $0.path == change.path && $0.value?.json == change.value?.json }
      }
      try tryAlone(change, at: site)
    }
    for group in unexplained {
      let draft: Draft = site.draft.applying(group, to: site.path)
      let trace: Trace = trace(draft, below: site.path)
      guard let fault: Trace.Fault = draft.freshFault(in: trace),
        isAllowed(draft, from: site.draft, strictly: true)
      else { continue }
      record(fault, in: draft, trace: trace, after: Change(at: site.path, to: nil))
    }
  }

  private func tryAlone(_ change: Change, at site: Site?) throws {
    var draft: Draft = (site?.draft ?? Draft()).applying(change)
    let branch: Branch? = change.value?.object?.branch
    guard isAllowed(draft, from: site?.draft, strictly: branch == nil),
      let trace: Trace = settle(&draft, after: change, below: site?.path ?? [])
    else { return }
    if let branch { try visit(branch, at: change.innerPath, in: draft, as: trace, from: site) }
    // A tag has selected another type for the same object.
    if let site, trace.lookups[site.path] != nil {
      try visit(site.branch, at: site.path, in: draft, as: trace, from: site)
    }
  }

  /// Queues an object to be varied, unless that has been done for every type that reads it.
  private func visit(
    _ branch: Branch, at path: Path, in draft: @autoclosure () -> Draft, as trace: Trace,
    from site: Site?
  ) throws {
    let lookups: [Trace.Lookup] = trace.lookups[path] ?? []
    var all: [Visit] = lookups.map {
      Visit(branch: branch, owner: Owner(reader: $0.reader, key: [.key($0.name)]))
    }
    guard all.isEmpty || !visits.isSuperset(of: all) else { return }
    var draft: Draft = draft()
    guard !draft.tolerated.contains(where: { path.starts(with: $0.union ?? $0.path) }) else {
      return
    }
    if all.isEmpty {
      // A dictionary asks for no key, so it is known by the property that holds it.
      var owner: Owner = owner(of: places(along: path, in: draft), in: draft, trace: trace).owner
      // Collections that hold each other have endless paths, so long ones are told apart only by length.
      if owner.rest.count > 2 { owner.rest = ["\(min(owner.rest.count, 5))"] }
      owner.rest.append("")
      guard visits.insert(Visit(branch: branch, owner: owner)).inserted,
        !takesAnything(at: path, in: draft)
      else { return }
    } else if takesAnything(at: path, in: draft) {
      // The same type may yet fail where its errors are not caught.
      for index in all.indices { all[index].takesAnything = true }
      guard !visits.isSuperset(of: all) else { return }
    }
    guard !draft.hasConditions || isAllowed(draft, from: site?.draft) else { return }
    guard path.count <= Sampler.mostDepth, visits.count <= Self.mostVisits else {
      let limit =
        "a check covers \(Self.mostVisits) keys and types, nested \(Sampler.mostDepth) deep"
      throw Refusal(limit).at(places(along: path, in: draft).spelling)
    }
    visits.formUnion(all)
    draft.lookups[path] = trace.lookups[path]
    pending.append(Site(draft: draft, path: path, branch: branch))
  }

  private static let mostVisits: Int = 1_000_000

  /// Notes which of the model's keys the object has. It returns those that only a pattern or
  /// `additionalProperties` describes.
  private func noteKeys(readAt site: Site, of rules: ObjectRules) -> [ObjectRules.Property] {
    var seen: Set<String> = []
    var others: [ObjectRules.Property] = []
    for lookup in site.draft.lookups[site.path] ?? [] {
      for key in lookup.keys where !key.paths.isEmpty {
        let paths: [Path] = wirePaths(of: key, among: rules.properties.map(\.key), under: site.path)
        let owner = Owner(reader: lookup.reader, key: key.paths[0])
        if paths.contains(where: { Self.leads($0[...], into: site.branch) }) {
          findings.addSent(owner)
        } else {
          findings.addUnlisted(
            owner, at: places(along: site.path + paths[0], in: site.draft),
            example: site.draft.valid)
        }
        others += paths.compactMap { $0.first?.key.flatMap { rules[$0] } }.filter {
          !$0.isListed && seen.insert($0.key).inserted
        }
      }
    }
    guard !others.isEmpty else { return [] }
    let madeUp = Set(sampler.properties(of: rules).map(\.key))
    return others.filter { !madeUp.contains($0.key) }
  }

  private static func leads(_ path: ArraySlice<_PathStep>, into branch: Branch) -> Bool {
    guard let step: _PathStep = path.first else { return true }
    if case .anything = branch.shape { return true }
    let schema: SampleSchema? =
      step.key.flatMap { branch.object?[$0]?.schema } ?? step.index.flatMap { branch.array?[$0] }
    return schema.map {
      path.count == 1 || $0.branches.contains { leads(path.dropFirst(), into: $0) }
    }
      ?? false
  }
}
