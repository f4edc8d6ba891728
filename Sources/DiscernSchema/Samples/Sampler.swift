/// Makes documents that fit a schema. The result is the same on every run.
///
/// A `depth` of 0 gives the smallest value: only required keys, empty arrays, and null where it is
/// allowed. Each further level fills in the optional keys and the collections of one more level of
/// objects. Another `variant` gives other scalars and other branches.
///
/// It owns its schemas, and is for one thread at a time.
package final class Sampler {
  /// How many values a document may have, and how many characters a string.
  static let mostValues: Int = 100_000
  /// How deep the required values of a document may be nested.
  package static let mostDepth: Int = 128
  /// The variant that prefers 0 and the empty string.
  static let blank: Int = -1
  /// From this variant on, each key's number or date is greater than that of the key before it.
  static let firstAscending: Int = 4
  /// A filled-in document goes this deep, unless it would then have more than `usualValues`.
  private static let usualDepth: Int = 4
  private static let usualValues: Int = 2_000

  /// A value, with the number of values in it.
  struct Sample {
    var json: JSONValue
    var size: Int = 1
  }

  private struct Key: Hashable {
    let branch: Branch
    let depth: Int
    let variant: Int
  }

  private var schemas: [SampleSchema] = []
  private var known: [Key: Result<Sample, Refusal>] = [:]
  private var inProgress: Set<Key> = []
  /// The containers that need one which is in progress. They may succeed once that one has.
  private var blocked: [Key: Refusal] = [:]
  var knownVariations: [ObjectIdentifier: Variations] = [:]
  /// Edges take long to work out, and most numbers of a spec have the same rules.
  var knownEdges: [NumberRules: [JSONValue]] = [:]
  /// Whether variations include the edges of numbers and strings.
  let triesEdges: Bool

  /// Any value.
  package private(set) lazy var anything: SampleSchema = schema(takesNull: true) {
    [Branch(.anything)]
  }
  /// Any key of a dictionary.
  private(set) lazy var anyKey: SampleSchema = schema(key: "key") {
    [Branch(.text(TextRules()))]
  }

  package init(triesEdges: Bool) { self.triesEdges = triesEdges }

  deinit { for schema in schemas { schema.release() } }

  /// A new schema, which lasts as long as this sampler.
  package func schema(
    key: String = "", takesNull: Bool = false, isExclusive: Bool = false,
    examples: [JSONValue] = [], branches: @escaping () -> [Branch]
  ) -> SampleSchema {
    let schema = SampleSchema(
      key: key, takesNull: takesNull, isExclusive: isExclusive, examples: examples,
      branches: branches)
    schemas.append(schema)
    return schema
  }

  package func withoutNull(_ old: SampleSchema) -> SampleSchema {
    schema(key: old.key, isExclusive: old.isExclusive, examples: old.examples) { old.branches }
  }

  /// The smallest value. It is of `branch` if that is given.
  package func smallest(of schema: SampleSchema, as branch: Branch? = nil, variant: Int = 0)
    throws(Refusal) -> JSONValue
  {
    guard let branch else { return try sample(of: schema, depth: 0, variant: variant).json }
    return try sample(of: branch, in: schema, depth: 0, variant: variant).json
  }

  /// A value that is filled in as deep as its size allows. It is of `branch` if that is given.
  package func filled(_ schema: SampleSchema, as branch: Branch? = nil, variant: Int = 0)
    throws(Refusal) -> JSONValue
  {
    func sample(depth: Int) throws(Refusal) -> Sample {
      guard let branch else { return try self.sample(of: schema, depth: depth, variant: variant) }
      return try self.sample(of: branch, in: schema, depth: depth, variant: variant)
    }
    var best: Sample = try sample(depth: 1)
    for depth in 2...Self.usualDepth {
      // A deeper value can only be refused for its size, and then the last one stands.
      guard let deeper: Sample = try? sample(depth: depth), deeper.size <= Self.usualValues else {
        break
      }
      best = deeper
    }
    return best.json
  }

  func sample(of schema: SampleSchema, depth: Int, variant: Int) throws(Refusal) -> Sample {
    // The later variants are not null, so that a set can have several.
    if depth == 0, schema.takesNull, variant <= 1 { return Sample(json: .null) }
    let branches: [Branch] = schema.branches
    var refusal: Refusal?
    for offset in branches.indices {
      let branch: Branch = branches[(max(variant, 0) + offset) % branches.count]
      do {
        return try sample(of: branch, in: schema, depth: depth, variant: variant)
      } catch {
        if refusal == nil || error.isCircular { refusal = error }
      }
    }
    guard schema.takesNull else { throw refusal ?? Refusal("no value fits") }
    return Sample(json: .null)
  }

  /// Under `oneOf`, it prefers a value that no other branch takes.
  func sample(of branch: Branch, in schema: SampleSchema, depth: Int, variant: Int) throws(Refusal)
    -> Sample
  {
    let first: Sample = try anySample(of: branch, in: schema, depth: depth, variant: variant)
    guard schema.isExclusive else { return first }
    func isAlone(_ json: JSONValue) -> Bool {
      !schema.branches.contains {
        $0 != branch && !$0.refinements.contains(branch) && $0.admits(json)
      }
    }
    guard !isAlone(first.json) else { return first }
    // A value that cannot be made is just no candidate.
    for property in branch.object?.properties ?? [] where first.json[property.key] == nil {
      guard let member: Sample = try? sample(of: property.schema, depth: 0, variant: 2) else {
        continue
      }
      var more = Sample(json: first.json, size: first.size + member.size)
      more.json[property.key] = member.json
      if isAlone(more.json), branch.faults(of: more.json) == 0 { return more }
    }
    let others = (0..<4).lazy.compactMap {
      try? self.anySample(of: branch, in: schema, depth: max(depth, 1), variant: variant + $0)
    }
    return others.first { isAlone($0.json) } ?? first
  }

  private func anySample(of branch: Branch, in schema: SampleSchema, depth: Int, variant: Int)
    throws(Refusal) -> Sample
  {
    if branch.object != nil || branch.array != nil {
      if depth > 0, schema.examples.indices.contains(variant),
        branch.admits(schema.examples[variant])
      {
        return Sample(json: schema.examples[variant])
      }
      return try container(Key(branch: branch, depth: depth, variant: variant))
    }
    let examples: [JSONValue] =
      branch.constants == nil ? schema.examples.filter(branch.admits) : []
    if examples.indices.contains(variant) { return Sample(json: examples[variant]) }
    do {
      return try meetingRules(of: branch, from: variant) { variant throws(Refusal) in
        try scalar(of: branch, for: schema.key, depth: depth, variant: variant)
      }
    } catch {
      guard let example: JSONValue = examples.first else { throw error }
      return Sample(json: example)
    }
  }

  private func scalar(of branch: Branch, for key: String, depth: Int, variant: Int) throws(Refusal)
    -> Sample
  {
    switch branch.shape {
    case .refused(let refusal): throw refusal
    case .constants(let constants):
      guard !constants.values.isEmpty else { throw Refusal("no value fits") }
      return Sample(json: constants.values[max(variant, 0) % constants.values.count])
    case .number(let rules):
      guard let json = rules.number(near: TypicalValues.number(for: key), variant: variant) else {
        throw Refusal("no number was found between the bounds; give the schema an example")
      }
      return Sample(json: json)
    case .text(let rules):
      guard let text: String = rules.text(for: key, variant: variant) else { throw rules.refusal }
      return Sample(json: JSONValue(text))
    case .embedded(let content):
      guard !isStackLow else { throw .stackExhausted }
      let inner: Sample = try sample(of: content, depth: depth, variant: variant)
      return Sample(json: JSONValue(inner.json.description), size: inner.size)
    case .anything, .array, .object:
      return Sample(json: JSONValue(TypicalValues.text(for: key, variant: max(variant, 0))))
    }
  }

  /// The first of a few variants that meets a branch's rules.
  func meetingRules(of branch: Branch, from first: Int, _ make: (Int) throws(Refusal) -> Sample)
    throws(Refusal) -> Sample
  {
    for variant in first..<first + 16 {
      let sample: Sample = try make(variant)
      if branch.faults(of: sample.json) == 0 { return sample }
    }
    throw .unmetRules
  }

  /// Each container is made once, so the time grows with the schema and not with the document.
  private func container(_ key: Key) throws(Refusal) -> Sample {
    if let result: Result<Sample, Refusal> = known[key] { return try result.get() }
    if let refusal: Refusal = blocked[key] { throw refusal }
    guard !isStackLow else { throw .stackExhausted }
    // All variants of a container need the same values.
    let own = Key(branch: key.branch, depth: key.depth, variant: 0)
    guard inProgress.count < Self.mostDepth, inProgress.insert(own).inserted else {
      throw Refusal(
        "the value needs another of its own kind, or is nested more than \(Self.mostDepth) deep",
        isCircular: true)
    }
    let result = Result { () throws(Refusal) -> Sample in
      let sample: Sample = try container(of: key.branch, depth: key.depth, variant: key.variant)
      guard sample.size <= Self.mostValues else { throw .tooLarge }
      return sample
    }
    inProgress.remove(own)
    if case .failure(let refusal) = result, refusal.isCircular {
      blocked[key] = refusal
    } else {
      known[key] = result
    }
    if !blocked.isEmpty, inProgress.isEmpty || known[key] != nil { blocked = [:] }
    return try result.get()
  }
}

extension Refusal {
  static var tooLarge: Refusal {
    Refusal("the smallest document would have more than \(Sampler.mostValues) values")
  }

  static var unmetRules: Refusal {
    Refusal("no value was found that meets all conditions of the schema, such as 'not' and 'if'")
  }
}
