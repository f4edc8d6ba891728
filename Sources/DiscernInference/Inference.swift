import DiscernJSON

/// The types of all samples in a summary.
package struct Inference {
  package let model: Model
  /// Whether the root is a union on the names of events.
  let readsEventNames: Bool

  private let clustering: Clustering
  private let estimator: Estimator

  /// Infers the types, and leaves the marks of the summary's steering on it.
  package init(_ summary: Summary) throws(InferenceError) {
    var steering: Steering = summary.steering
    // In a stream with named events, `--no-tag event` is about the names.
    let names: Locator = Locator(key: "event")
    let mayReadNames: Bool = summary.hasPredictiveEventNames
    let refusesNames: Bool = steering.nonTags.contains { $0 == names || $0 == Locator("$") }
    if mayReadNames { steering.nonTags.removeAll { $0 == names } }
    readsEventNames = mayReadNames && !refusesNames
    let root: ValueSet = summary.root(byEventName: readsEventNames)
    try steering.mark(
      from: (readsEventNames ? [summary.root(byEventName: false)] : []) + [root],
      tagFinder: TagFinder(expectsRepeats: summary.hasManySamples))

    func infer(acceptingSingleValues: Bool) -> (Model, Clustering, Estimator) {
      let tagFinder = TagFinder(
        acceptsSingleValue: acceptingSingleValues, expectsRepeats: summary.hasManySamples)
      let clustering = Clustering(root: root, tagFinder: tagFinder, isCautious: steering.isCautious)
      let estimator = Estimator(
        slots: clustering.reached.flatMap(\.layout.slots), countsSamples: summary.hasManySamples,
        isCautious: steering.isCautious)
      var builder = ModelBuilder(clustering, estimator: estimator)
      return (builder.build(), clustering, estimator)
    }
    func unusedTag(in model: Model) -> Locator? {
      let used: [String] = model.tagKeys + model.unions.compactMap(\.innerTagKey)
      return steering.tags.first { !used.contains($0.lastKey) }
    }
    var result: (model: Model, Clustering, Estimator) = infer(acceptingSingleValues: false)
    if unusedTag(in: result.model) != nil { result = infer(acceptingSingleValues: true) }
    if let unused: Locator = unusedTag(in: result.model) { throw .unusableTag(unused.text) }
    let properties = Set(
      result.1.reached.flatMap(\.layout.links).filter { $0.place.marks.contains(.optional) }.map(
        \.key))
    if let tag: Locator = steering.optionals.first(where: {
      result.model.tagKeys.contains($0.lastKey) && !properties.contains($0.lastKey)
    }) {
      throw .noProperty(tag.text)
    }
    result.model.mergeEqualDeclarations()
    (model, clustering, estimator) = result
  }

  /// The guesses that could well be wrong, each with the flag that reverses it.
  package var uncertainGuesses: [String] { GuessNotes(clustering, estimator: estimator).guesses }

  /// The places where a key that the user has named as a tag cannot be one.
  package var ignoredTagWarnings: [String] {
    GuessNotes(clustering, estimator: estimator).ignoredTagWarnings
  }
}
