extension Model {
  /// Infers the types of all samples in `summary`.
  package init(_ summary: Summary) throws {
    self.init()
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
}

extension ValueType {
  /// The type of the scalars of one kind that have these traits.
  init(scalar kind: Traits, traits: Traits) {
    if kind == .bool {
      self = .bool
    } else if kind == .string {
      self = !traits.contains(.inexactDate) ? .date : !traits.contains(.inexactURL) ? .url : .string
    } else if traits.isDisjoint(with: [.floatSpelling, .notInt]) {
      self = .int
    } else if traits.isDisjoint(with: [.floatSpelling, .notUInt64]) {
      self = .uint64
    } else if !traits.contains(.inexactDouble) {
      self = .double
    } else {
      self = traits.contains(.notDecimal) ? .json : .decimal
    }
  }
}
