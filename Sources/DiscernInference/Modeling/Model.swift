/// The Swift types that fit a summary, still without names.
package struct Model {
  /// The type of one whole sample.
  var root: ValueType = .json
  var declarations: [Declaration] = []

  /// Infers the types of all samples in `summary`.
  package init(_ summary: Summary) throws {
    for acceptsSingleValue in [false, true] {
      let finder = TagFinder(acceptsSingleValue: acceptsSingleValue)
      var builder = ModelBuilder(Clustering(root: summary.root, tagFinder: finder))
      (root, declarations) = builder.build()
      guard let unused: String = summary.forcedTags.first(where: { !tagKeys.contains($0) }) else {
        break
      }
      if acceptsSingleValue { throw InferenceError.unusableTag(unused) }
    }
    mergeEqualDeclarations()
  }

  /// The keys that select a case somewhere, sorted.
  package var tagKeys: [String] {
    let keys: [String] = declarations.compactMap { declaration in
      if case .union(let union) = declaration { union.form.tagKey } else { nil }
    }
    return Set(keys).sorted()
  }

  /// Points every use of a declaration at the first that is equal to it.
  private mutating func mergeEqualDeclarations() {
    var targets: [Int] = Array(declarations.indices)
    var hasMerged = true
    while hasMerged {
      hasMerged = false
      var firsts: [Declaration: Int] = [:]
      for index in declarations.indices where targets[index] == index {
        let key: Declaration = declarations[index].normalized
        targets[index] = firsts[key] ?? index
        if targets[index] == index { firsts[key] = index } else { hasMerged = true }
      }
      root = root.redirected(to: targets)
      declarations = declarations.map { $0.redirected(to: targets) }
    }
  }
}
