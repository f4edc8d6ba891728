/// Whether the keys of some objects are data, which makes them dictionaries and not records.
struct DictionaryEvidence {
  /// Keys under which an object whose values are alike is a dictionary by convention.
  private static let conventionalNames: Set<String> = [
    "annotations", "bin", "dependencies", "engines", "env", "environment",
    "headers", "labels", "rates", "scripts", "tags", "translations", "variables", "versions",
  ]
  /// The same, if the values are objects.
  private static let conventionalNamesOfObjects: Set<String> = [
    "definitions", "defs", "packages", "properties", "schemas",
  ]

  private let profile: Profile
  /// The members whose keys are names.
  let named: [Profile.Member]

  init(_ profile: Profile) {
    self.profile = profile
    let unnoted: [Variant] = profile.variants.filter { $0.others != nil }
    let identifiers: Int = profile.members.count(where: \.isIdentifier)
    // One or two keys that look like ids, among more ordinary names, are names too.
    let keepsAll: Bool =
      unnoted.isEmpty && identifiers < min(3, profile.members.count - identifiers)
    named = profile.members.filter { member in
      // If a variant stopped recording keys, a key that it lacks may have had values of any kind.
      keepsAll
        || (!member.isIdentifier
          && unnoted.allSatisfy { $0.fields.contains { $0.keyHash == member.keyHash } })
    }
  }

  /// Whether there are keys that are data, beside any that are names.
  var hasUnnamedKeys: Bool { named.count < profile.members.count || !profile.others.shapes.isEmpty }

  /// Whether the objects are dictionaries whatever else is known of them.
  ///
  /// - Parameter key: The key whose value they are.
  func isCertain(under key: String?) -> Bool {
    if hasUnnamedKeys { return named.isEmpty || areValuesAlike || !hasSteadyName }
    guard let words: [String] = key.map({ Words($0).parts }), let last: String = words.last else {
      return false
    }
    let traits: Traits = profile.values.traits
    if Self.conventionalNamesOfObjects.contains(last) { return traits.kinds == .object }
    if last == "metadata", traits.kinds == .string {
      return !profile.members.contains { $0.count == profile.count }
    }
    let listsCodes: Bool =
      Inflection.singular(last) != last
      && profile.members.allSatisfy {
        $0.key.utf8.first?.isUppercase == true && !$0.key.utf8.contains(where: \.isLowercase)
      }
    let isConventional: Bool =
      Self.conventionalNames.contains(last) || words.dropLast().last == "by" || listsCodes
    return isConventional && (traits.kinds == .object ? areValuesAlike : traits.isOneKind)
  }

  /// Whether objects without a tag are better taken for dictionaries than for records.
  var isLikely: Bool {
    let members: [Profile.Member] = profile.members
    let keys: [String] = members.map(\.key)
    guard members.count > 1, profile.values.traits.isOneKind else {
      return members.isEmpty || (keys == ["en"] && profile.values.traits.kinds != .number)
    }
    let holdsObjects: Bool = profile.values.traits.kinds == .object
    if holdsObjects, keysRecurInValues { return true }

    let presence: Int = members.reduce(0) { $0 + $1.count }
    let isSparse: Bool = presence * 3 <= members.count * profile.count && !hasSteadyName
    let isNumerous: Bool = members.count >= (holdsObjects ? 10 : 50)
    let isSuggestive: Bool =
      isNumerous || (isSparse && members.count >= (holdsObjects ? 4 : 6))
      || (keys.count >= 3 && (keys.allSatisfy(KeyPattern.isCode) || KeyPattern.areNumbered(keys)))
      || (keys.count >= 8 && keys.allSatisfy { $0.utf8.count <= 3 || KeyPattern.isCode($0) })
      || keys.allSatisfy { $0.contains(".") } || KeyPattern.areLanguages(keys)
    return isSuggestive && areValuesAlike
  }

  /// Whether objects that stay records could well be dictionaries.
  var isConceivable: Bool {
    profile.members.count >= 4 && profile.count > 1 && !hasSteadyName && areValuesAlike
  }

  /// Whether all values are of one kind and, if they are objects, of about one shape.
  var areValuesAlike: Bool {
    var values: ValueSet = profile.values
    while values.traits.kinds == .array { values = values.elements }
    guard values.traits.kinds == .object else {
      return values.traits.isOneKind || values.traits.kinds.isEmpty
    }
    let objects = Profile(values.variants)
    let filled: Int = objects.variants.reduce(0) { $0 + ($1.fields.isEmpty ? 0 : $1.count) }
    let sharesFewKeys: Bool = profile.members.count >= max(10, objects.members.count * 2)
    return sharesFewKeys || objects.members.allSatisfy(\.isIdentifier)
      || objects.members.contains { $0.count * 10 >= filled * 8 }
  }

  private var hasSteadyName: Bool {
    named.contains { $0.count * 10 >= profile.count * 9 }
      && (profile.count > 1 || named.count <= 16 || named.count * 2 > profile.members.count)
  }

  /// Whether every key is repeated inside its value: `{"ada":{"login":"ada"},"bo":{"login":"bo"}}`.
  private var keysRecurInValues: Bool {
    profile.members.allSatisfy { member in
      member.place.variants.allSatisfy { $0.fields.contains { $0.fingerprint == member.keyHash } }
    }
  }
}
