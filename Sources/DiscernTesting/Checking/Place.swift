/// One value on the way into a draft, with what the spec says about it.
struct Place {
  var path: Path = []
  /// The last step as a mismatch spells it.
  var step: String = "$"
  /// Nil if the spec has no such value.
  var schema: SampleSchema?
  /// Nil if the document lacks it.
  var value: JSONValue?
  var isOptional: Bool = false
  /// The keys that the spec lists beside it.
  var siblings: [String] = []

  /// Whether the spec lists the value, as an enum does.
  var isListed: Bool {
    schema?.branches.contains { branch in value.map { branch.constants?.contains($0) } == true }
      == true
  }
}

/// A property of a model. Faults under the same property count as one cause.
struct Owner: Hashable {
  var reader: ObjectIdentifier?
  var key: Path = []
  /// The steps from the property down to the value, such as `[]`.
  var rest: [String] = []
}

extension [Place] {
  var spelling: String { map(\.step).joined() }
}

extension Checker {
  /// The places from the root to the end of a path, whose keys may be the model's names.
  func places(along path: Path, in draft: Draft) -> [Place] {
    var all: [Place] = [Place(schema: root, value: draft.valid)]
    for step in path {
      let parent: Place = all[all.count - 1]
      let branch: Branch? = draft.branches[parent.path] ?? branch(at: parent)
      var place = Place(path: parent.path + [step], step: "[]")
      if let name: String = step.key {
        let rules: ObjectRules? = branch?.object
        place.siblings = rules?.properties.map(\.key) ?? []
        let isWire: Bool = rules?[listed: name] != nil || parent.value?.value(at: [step]) != nil
        let key: String =
          isWire ? name : model.wireKey(for: name, among: place.siblings, under: parent.path)
        let property: ObjectRules.Property? = rules?[key]
        let isMadeUp: Bool =
          property?.isListed == false
          && rules.map { sampler.properties(of: $0, madeUp: Swift.max($0.leastCount, 1)) }?
            .contains { $0.key == key } == true
        place.path = parent.path + [.key(key)]
        place.step = isMadeUp ? ".*" : JSONPath.step(key: key)
        (place.schema, place.isOptional) = (property?.schema, property?.isRequired == false)
      } else if let index: Int = step.index, let rules: ArrayRules = branch?.array {
        place.schema = rules[index]
        if index < rules.prefix.count { place.step = "[\(index)]" }
      }
      place.value = parent.value?.value(at: place.path.suffix(1))
      all.append(place)
    }
    return all
  }

  /// For JSON inside a string, it is the branch of that JSON.
  private func branch(at place: Place) -> Branch? {
    guard let value: JSONValue = place.value, let branch: Branch = place.schema?.branch(of: value)
    else { return nil }
    guard case .embedded(let content) = branch.shape else { return branch }
    return value.embedded.flatMap(content.branch)
  }

  /// The innermost property of the model on the way to the last of the places.
  func owner(of places: [Place], in draft: Draft, trace: Trace) -> (owner: Owner, type: Any.Type?) {
    for index in places.indices.dropFirst().reversed() {
      let (object, place): (Path, Place) = (places[index - 1].path, places[index])
      guard let wire: String = place.path.last?.key else { continue }
      for lookup in trace.lookups[object] ?? draft.lookups[object] ?? [] {
        for key in lookup.keys {
          let paths: [Path] = wirePaths(of: key, among: place.siblings + [wire], under: object)
          let below: ArraySlice<_PathStep>? = places.last?.path.dropFirst(object.count)
          guard
            let own: Path = paths.first(where: { below?.starts(with: $0) == true })
              ?? paths.first(where: { $0.starts(with: below ?? []) })
          else { continue }
          let rest: [String] = places.dropFirst(index + own.count).map(\.step)
          return (
            Owner(reader: lookup.reader, key: key.paths[0], rest: rest),
            below?.count == own.count ? key.type : nil
          )
        }
      }
    }
    return (Owner(rest: places.map(\.step)), nil)
  }

  func wirePaths(of key: ModelKey, among keys: @autoclosure () -> [String], under path: Path)
    -> [Path]
  {
    guard !key.isWireName, let name: String = key.paths.first?.first?.key else { return key.paths }
    return [[.key(model.wireKey(for: name, among: keys(), under: path))]]
  }
}
