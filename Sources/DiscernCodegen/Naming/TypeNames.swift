/// Gives each declaration a name that no other has, nor any type that it would hide.
struct TypeNames {
  /// Words that say too little to name a type without its owner's name.
  private static let vagueNames: Set<String> = [
    "Attribute", "Body", "By", "Content", "Default", "Detail", "Details", "Element", "Entry",
    "Extra", "From", "Info", "Item", "Key", "Left", "New", "Next", "Object", "Old", "Payload",
    "Previous", "Property", "Right", "To", "Value", "Properties", "Attributes", "Params", "Result",
    "Data",
  ]
  /// If one type is used under several keys, these names are preferred.
  private static let preferredNames: Set<String> = ["User", "Account", "Address", "Repository"]
  /// Keys that say what their whole object is.
  private static let contentNames: Set<String> = ["Amount", "Coding", "Link", "Reference", "Text"]

  private let graph: UsageGraph
  private let rootName: String
  private var names: [Int: String] = [:]
  /// What each declaration would be called if nothing stood in the way.
  private var bases: [Int: Words] = [:]
  private var taken: UniqueNames

  init(_ graph: UsageGraph, rootName: String) {
    self.graph = graph
    self.rootName = rootName
    taken = UniqueNames(
      reserving: ReservedNames.essentialTypes.union(ReservedNames.libraryTypes).union([rootName]))
    let rest: [Int] = graph.reached.filter { $0 != graph.model.root.declaration }
    if let root: Int = graph.model.root.declaration { names[root] = rootName }
    for index in rest { bases[index] = base(of: index) }

    let objects: [Int] = rest.filter { alternatives(of: $0) == nil }
    let claimants: [Words?: [Int]] = Dictionary(grouping: objects.filter(graph.isWritten)) {
      bases[$0]
    }
    let favourites: Set<Int> = Set(claimants.values.compactMap(favourite))
    for index in objects {
      let candidates: [String] = candidates(for: index, mayStandAlone: favourites.contains(index))
      names[index] = graph.isWritten(index) ? taken.claim(firstOf: candidates) : candidates.first
    }
    for index in rest where names[index] == nil {
      let candidates: [String] =
        eitherName(of: index) + candidates(for: index, mayStandAlone: false)
      names[index] = taken.claim(firstOf: candidates)
    }
  }

  subscript(index: Int) -> String { names[index] ?? rootName }

  /// Of the declarations that want the same name, the one that is used most. It is nil for a tie.
  private func favourite(among rivals: [Int]) -> Int? {
    let counts: [Int] = rivals.map { graph.uses[$0]?.count ?? 0 }
    let most: Int? = counts.max()
    let leaders: [Int] = rivals.indices.filter { counts[$0] == most }
    return leaders.count == 1 ? rivals[leaders[0]] : nil
  }

  private func base(of index: Int) -> Words {
    let uses: [UsageGraph.Use] = (graph.uses[index] ?? []).filter {
      $0.isSpelledOut || !graph.isWritten(index)
    }
    if case .root = uses.first?.role {
      let whole = Words(rootName)
      if whole.singular != whole { return whole.singular }
      let isElement: Bool = uses.first?.isElement == true
      return commonTagEnding(of: index)
        ?? Words(parts: whole.parts + [isElement ? "item" : "value"])
    }
    let all: [Words] = uses.map { use in
      switch use.role {
      case .root: Words(rootName)
      case .flattened(let name): Words(name)
      case .payload(let name, _): use.isElement ? Words(name).singular : Words(name)
      case .value(let key):
        Self.words(forValuesOf: key, isElement: use.isElement)
      }
    }
    var counts: [Words: Int] = [:]
    for words in all { counts[words, default: 0] += 1 }
    guard let first: Words = all.first else { return Words(parts: ["value"]) }
    guard case .value = uses.first?.role else {
      return counts.count > 1
        ? sharedPayloadName(for: all, owner: uses.first?.owner) ?? first : first
    }

    let isVague: Bool = Self.vagueNames.contains(first.pascalCase)
    if counts.count > 2 || isVague, let tags: [String] = tags(of: index), tags.count > 2 {
      if let ending: Words = commonTagEnding(of: index) { return ending }
      if counts.count > 2 { return Words(parts: ["node"]) }
    }
    guard counts.count > 1 else { return first }
    // `small` and `large` in `sizes` are a size each.
    if let owner: Int = uses.first?.owner, uses.allSatisfy({ $0.owner == owner }),
      let whole: Words = bases[owner], whole.singular != whole
    {
      return whole.singular
    }
    if let known: Words = all.first(where: { Self.preferredNames.contains($0.pascalCase) }) {
      return known
    }
    // `billing_address` and `shipping_address` make an address.
    if let ending: Words = Self.commonEnding(of: Array(counts.keys)) { return ending }
    // A `{reference}` under `patient`, `encounter` and `performer` is named after its content.
    if counts.values.allSatisfy({ $0 * 2 <= all.count }), let content: Words = content(of: index) {
      return content
    }
    let specific: [Words] = all.filter { !Self.vagueNames.contains($0.pascalCase) }
    return specific.max { counts[$0] ?? 0 < counts[$1] ?? 0 } ?? first
  }

  /// `job.item.added` and `job.item.done`, among other tags of jobs, hold an `ItemEvent`. Beside
  /// their tags, `charge.failed` and `charge.succeeded` have a `ChargePayload`.
  private func sharedPayloadName(for cases: [Words], owner: Int?) -> Words? {
    guard let owner, case .union(let union) = graph.model.declarations[owner] else { return nil }
    let tags: [String] = union.cases.compactMap(\.tag.text)
    let start: [String] = Self.commonStart(of: cases.map { Array($0.parts.dropLast()) })
    let general: Int = Self.commonStart(of: tags.map { Words($0).parts }).count
    let own: [String] =
      start.count > general
      ? Array(start[general...]) : Self.commonEnding(of: cases)?.parts ?? start
    guard !own.isEmpty else { return nil }
    let isEvent: Bool =
      union.form.contentKey(for: .absent) == nil && tags.allSatisfy { $0.contains(".") }
    return Words(
      parts: own.filter { !["event", "payload"].contains($0) } + [isEvent ? "event" : "payload"])
  }

  private static func commonStart(of names: [[String]]) -> [String] {
    names.reduce(names.first ?? []) { start, name in zip(start, name).prefix { $0 == $1 }.map(\.0) }
  }

  /// The key that says what a small record is.
  private func content(of index: Int) -> Words? {
    guard case .record(let record) = graph.model.declarations[index], record.properties.count <= 3
    else { return nil }
    return record.properties.lazy.map { Words($0.key) }.first {
      Self.contentNames.contains($0.pascalCase)
    }
  }

  /// What is under `users`, `user_list`, `users_by_id` and `created_by` is a user.
  private static func words(forValuesOf key: String, isElement: Bool) -> Words {
    var words = Words(naming: key, filler: "value")
    if words.parts.last == "by", words.parts.dropLast().last?.hasSuffix("ed") == true {
      return Words(parts: ["user"])
    }
    guard isElement else { return words }
    if let by: Int = words.parts.lastIndex(of: "by"), by > 0, by < words.parts.count - 1 {
      words.parts.removeSubrange(by...)
    }
    if words.parts.count > 1, ["list", "array", "map"].contains(words.parts.last) {
      words.parts.removeLast()
    }
    return words.parts == ["data"] ? Words(parts: ["item"]) : words.singular
  }

  private func candidates(for index: Int, mayStandAlone: Bool) -> [String] {
    let base: Words = bases[index] ?? Words(parts: ["value"])
    let name: String = base.pascalCase
    let use: UsageGraph.Use? = graph.uses[index]?.first
    let owner: Words = use?.owner.map(subject(of:)) ?? Words(rootName)
    let ownerNoun = Words(parts: Array(owner.parts.suffix(1)))
    let standsAlone: Bool = mayStandAlone && !Self.vagueNames.contains(name)
    var candidates: [String]
    switch use?.role {
    case .flattened:
      candidates = [owner.pascalCase + name, ownerNoun.pascalCase + name, name + "Kind"]
    case .payload(_, let tag):
      // `code` in a `Cell` is a `CodeCell`; `PushEvent`, `message_start` and `Pod` say it all.
      let isName: Bool =
        base.parts.count > 1 || tag.text?.first?.isUppercase == true
        || Self.vagueNames.contains(ownerNoun.pascalCase) || base.parts == ownerNoun.parts
      candidates = (isName && standsAlone) || !graph.isWritten(index) ? [name] : []
      if base.parts.last != ownerNoun.parts.last { candidates.append(name + ownerNoun.pascalCase) }
      let last: String = name + (name.hasSuffix("Payload") ? "Details" : "Payload")
      candidates += [owner.pascalCase + name, last].filter { $0 != name + name }
    case .root:
      candidates = [name, rootName + "Item"]
    case .value, nil:
      candidates = standsAlone ? [name] : []
      if owner.parts.last != base.parts.first {
        let both: [String] = [owner.pascalCase + name, ownerNoun.pascalCase + name]
        let prefersNoun: Bool =
          owner.parts.count > 2 && !Self.vagueNames.contains(ownerNoun.pascalCase)
        candidates += prefersNoun ? both.reversed() : both
      } else {
        candidates.append(Words(parts: owner.parts + base.parts.dropFirst()).pascalCase)
      }
      candidates += [name + "Info", name + "Details"]
    }
    return candidates.filter { $0.utf8.count <= Words.maxLength } + [name]
  }

  /// What a declaration is about: a union inside a record is about the record.
  private func subject(of index: Int) -> Words {
    if let use: UsageGraph.Use = graph.uses[index]?.first, case .flattened = use.role,
      let owner: Int = use.owner
    {
      return Words(self[owner])
    }
    return Words(self[index])
  }

  /// `IntOrString`, for a union of two kinds.
  private func eitherName(of index: Int) -> [String] {
    guard let cases: [Union.Case] = alternatives(of: index), cases.count == 2 else { return [] }
    let parts: [String] = cases.map { unionCase in
      unionCase.payload?.declaration.flatMap { names[$0] }
        ?? Words(unionCase.tag.text ?? "").pascalCase
    }
    return [parts.joined(separator: "Or")].filter { $0.utf8.count <= Words.maxLength }
  }

  private func alternatives(of index: Int) -> [Union.Case]? {
    guard case .union(let union) = graph.model.declarations[index], union.isByKind else {
      return nil
    }
    return union.cases
  }

  /// The string tags of a union, or of the union in a record.
  private func tags(of index: Int) -> [String]? {
    switch graph.model.declarations[index] {
    case .record(let record): record.flattened.flatMap(tags(of:))
    case .union(let union): union.form.tagKey == nil ? nil : union.cases.compactMap(\.tag.text)
    }
  }

  /// `Event`, for `PushEvent` and `ForkEvent`.
  private func commonTagEnding(of index: Int) -> Words? {
    Self.commonEnding(of: (tags(of: index) ?? []).map { Words($0) })
  }

  /// The last word that two thirds of several names have.
  private static func commonEnding(of names: [Words]) -> Words? {
    let endings: [String: [String]] = Dictionary(grouping: names.compactMap(\.parts.last)) { $0 }
    guard names.count > 1,
      let word: String = endings.first(where: { $0.value.count * 3 >= names.count * 2 })?.key,
      word.utf8.first?.isLetter == true, (3...20).contains(word.count), !word.hasSuffix("ed")
    else { return nil }
    return Words(parts: [word])
  }
}
