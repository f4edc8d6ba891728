import DiscernJSON

/// Finds the shapes that a locator names.
///
/// A path is not parsed. At each place the possible steps are spelled as `diff` spells them, and the
/// one that the path goes on with is taken.
final class ShapeFinder {
  private let root: ValueSet
  private let tagFinder: TagFinder
  /// The types as they would be without steering. A path reaches all objects of the types that it
  /// goes through, as `diff` gives a type inside itself only its outermost path.
  private lazy var clustering: Clustering = Clustering(root: root, tagFinder: tagFinder)

  init(root: ValueSet, tagFinder: TagFinder) { (self.root, self.tagFinder) = (root, tagFinder) }

  /// Every key at every place.
  lazy var fields: [Field] = {
    var fields: [Field] = []
    var pending: [Shape] = root.shapes
    var pool: Shape?
    while let shape: Shape = pending.popLast() {
      fields += shape.variants.flatMap(\.fields)
      pending += shape.children
      if pool == nil, let shared: Shape = shape.pool {
        pool = shared
        pending.append(shared)
      }
    }
    return fields
  }()

  func shapes(at locator: Locator) -> [Shape] {
    guard locator.isPath else { return fields.filter { $0.key == locator.text }.map(\.shape) }
    var rest: Substring = locator.text.dropFirst()
    func take(_ step: String) -> Bool {
      let after: Substring = rest.dropFirst(step.count)
      guard rest.hasPrefix(step), after.first.map(".[(".contains) ?? true else { return false }
      rest = after
      return true
    }
    var place: ValueSet = root
    while !rest.isEmpty {
      place = place.unpacked ?? place
      // The columns of a row are its elements.
      if take("[\(rest.dropFirst().prefix(while: \.isNumber))]") {
        place = place.elements
        continue
      }
      var objects = Profile(clustering.shapes(ofTypesAt: place).flatMap(\.variants))
      while rest.hasPrefix("(") {
        guard let group = cases(of: objects).first(where: { take($0.step) }) else { return [] }
        objects = Profile(group.variants)
      }
      if take(".*") {
        place = objects.values
      } else if let member = objects.members.first(where: { take(JSONPath.step(key: $0.key)) }) {
        place = member.place
      } else {
        return []
      }
    }
    return place.shapes
  }

  /// Every case that the objects could be divided into.
  private func cases(of objects: Profile) -> [(step: String, variants: [Variant])] {
    objects.members.flatMap { member in
      let tagged: [(step: String, variants: [Variant])] = (objects.groups(by: member.key) ?? []).map
      {
        ($0.tag.step(under: member.key, innerKey: member.innerKey), $0.variants)
      }
      let holders: [Variant] = objects.variants.filter {
        $0.fields.contains { $0.key == member.key }
      }
      return tagged + [(Tag.string(member.key).step(under: nil), holders)]
    }
  }
}

extension Tag {
  /// How a path names this case: `(type="text")`, or `(with "title")` in a union that has no tag.
  func step(under key: String?, innerKey: String? = nil) -> String {
    guard let key else { return "(with \(spelling))" }
    let name: String = [key, innerKey].compactMap { $0?.shortenedForMessage() }.joined(
      separator: ".")
    return "(\(name)=\(spelling))"
  }
}
