/// The objects, from any number of places, that get one Swift type.
final class Cluster {
  fileprivate(set) var shapes: [Shape]
  fileprivate(set) var profile: Profile = Profile([])
  fileprivate(set) var layout: Layout = .opaque
  /// What the objects were called where they were first met.
  fileprivate(set) var name: String?
  /// The cluster in which they were first met, and the key under which.
  fileprivate(set) weak var owner: Cluster?
  fileprivate(set) var key: String?
  /// Whether the objects are found inside their own kind.
  fileprivate(set) var isRecursive: Bool = false

  fileprivate var isDirectValue: Bool = false
  fileprivate var isStale: Bool = true
  fileprivate var lastWalk: Int = 0
  /// The cluster that this one has become part of.
  fileprivate var successor: Cluster?

  fileprivate init(_ shape: Shape) { shapes = [shape] }

  fileprivate var current: Cluster {
    var cluster: Cluster = self
    while let next: Cluster = cluster.successor { cluster = next }
    return cluster
  }

  var marks: Marks { shapes.reduce([]) { $0.union($1.marks) } }

  /// The clusters around this one, nearest first, each with its key that leads here.
  var ancestors: some Sequence<(cluster: Cluster, key: String?)> {
    sequence(first: self, next: \.owner).lazy.compactMap { inner in
      inner.owner.map { (cluster: $0, key: inner.key) }
    }
  }
}

/// Sorts all objects of a summary into clusters.
///
/// Clusters are joined for two reasons. The values of one property must have one type. And
/// `ClusterMatcher` may find that two clusters are the same type, which changes their layout and
/// may cause more joins. Clusters never split, so this ends. Each layout is chosen from all the
/// objects of its cluster, so the models fit the samples whatever was joined.
final class Clustering {
  let root: ValueSet
  /// The clusters in use, outermost first.
  private(set) var reached: [Cluster] = []
  private let tagFinder: TagFinder
  private let isCautious: Bool
  private var clusters: [ObjectIdentifier: Cluster] = [:]
  private var walkCount: Int = 0
  private var joinCount: Int = 0

  init(root: ValueSet, tagFinder: TagFinder, isCautious: Bool = false) {
    (self.root, self.tagFinder, self.isCautious) = (root, tagFinder, isCautious)
    reached = settle()
    for _ in 0..<16 {
      var matcher = ClusterMatcher(clustering: self)
      let pairs: [(Cluster, Cluster)] = matcher.pairs(among: reached)
      if pairs.isEmpty { break }
      for (first, second) in pairs { join(first.current, second.current) }
      reached = settle()
    }
    // Which keys the cases of a union share depends on what has been joined since.
    for cluster in reached where cluster.layout.tagKey != nil { cluster.isStale = true }
    reached = settle()
  }

  /// The cluster of the objects at a place that a layout links to.
  func cluster(at place: ValueSet) -> Cluster? {
    place.shapes.first { !$0.variants.isEmpty }.map(cluster(of:))
  }

  /// The shapes of all objects that have the same type as one at `place`.
  func shapes(ofTypesAt place: ValueSet) -> [Shape] {
    var seen: Set<ObjectIdentifier> = []
    return place.shapes.map(cluster(of:)).filter { seen.insert(ObjectIdentifier($0)).inserted }
      .flatMap(\.shapes)
  }

  private func cluster(of shape: Shape) -> Cluster {
    if let known: Cluster = clusters[ObjectIdentifier(shape)] { return known.current }
    let cluster = Cluster(shape)
    clusters[ObjectIdentifier(shape)] = cluster
    return cluster
  }

  @discardableResult
  private func join(_ first: Cluster, _ second: Cluster) -> Cluster {
    guard first !== second else { return first }
    let (kept, ended): (Cluster, Cluster) =
      first.shapes.count >= second.shapes.count ? (first, second) : (second, first)
    kept.shapes += ended.shapes
    kept.isStale = true
    (ended.shapes, ended.profile, ended.layout) = ([], Profile([]), .opaque)
    ended.successor = kept
    joinCount += 1
    return kept
  }

  /// Makes the joins that layouts need, and returns the clusters in use, outermost first.
  private func settle() -> [Cluster] {
    while true {
      let before: Int = joinCount
      let reached: [Cluster] = walk()
      if joinCount == before { return reached }
    }
  }

  private func walk() -> [Cluster] {
    walkCount += 1
    let chooser = LayoutChooser(tagFinder: tagFinder, isCautious: isCautious, isOneType: isOneType)
    var queue: [Cluster] = []
    follow(Layout.Link(key: nil, name: nil, place: root), from: nil, into: &queue)
    var next = 0
    while next < queue.count {
      let cluster: Cluster = queue[next]
      next += 1
      guard cluster.successor == nil else { continue }
      if cluster.isStale {
        cluster.isStale = false
        cluster.profile = Profile(cluster.shapes.flatMap(\.variants))
        cluster.layout = chooser.layout(
          of: cluster.profile, under: cluster.isDirectValue ? cluster.key : nil,
          marks: cluster.marks)
      }
      for link in cluster.layout.links { follow(link, from: cluster, into: &queue) }
    }
    return queue
  }

  private func follow(_ link: Layout.Link, from owner: Cluster?, into queue: inout [Cluster]) {
    var place: ValueSet = link.place
    var isDirect = true
    while !place.shapes.isEmpty {
      defer { (place, isDirect) = (place.elements, false) }
      guard var cluster: Cluster = cluster(at: place) else { continue }
      for shape in place.shapes where !shape.variants.isEmpty {
        cluster = join(cluster, self.cluster(of: shape))
      }
      if cluster.lastWalk == walkCount {
        if cluster === owner || owner?.ancestors.contains(where: { $0.cluster === cluster }) == true
        {
          cluster.isRecursive = true
        }
        continue
      }
      cluster.lastWalk = walkCount
      (cluster.owner, cluster.key, cluster.isDirectValue) = (owner, link.key, isDirect)
      cluster.name = link.key == nil ? owner?.name : link.name
      queue.append(cluster)
    }
  }

  private func isOneType(_ place: ValueSet) -> Bool {
    if place.traits.kinds == .array { return isOneType(place.elements) }
    guard place.traits.kinds == .object, let first: Cluster = cluster(at: place) else {
      return false
    }
    // A cluster of unlike payloads does not count, since the owner's tag may be what separates
    // them.
    return place.shapes.allSatisfy { $0.variants.isEmpty || cluster(of: $0) === first }
      && (first.layout.tagKey != nil || Self.isUniform(Profile(place.variants)))
  }

  private static func isUniform(_ profile: Profile) -> Bool {
    profile.members.count { $0.count == profile.count } * 3 >= profile.members.count
  }
}
