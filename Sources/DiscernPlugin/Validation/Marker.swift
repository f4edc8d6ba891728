/// An attribute that expands to nothing, and is read by the macro of the type around it.
enum Marker: String {
  case when = "When"
  case otherwise = "Otherwise"
  case wireKey = "WireKey"
  case flatten = "Flatten"
  case extras = "Extras"
  case check = "Check"

  private var isForUnions: Bool { self == .when || self == .otherwise }

  init?(_ attribute: Attribute) { self.init(rawValue: attribute.ownName ?? "") }

  /// Refuses a marker that no macro would read, since it would silently do nothing.
  static func checkPlacement(of attribute: Attribute, in type: Declaration?) throws(Diagnostic) {
    guard let marker = Marker(attribute) else { return }
    let owner: String = marker.isForUnions ? "Union" : "Record"
    if type?.attributes.contains(where: { $0.ownName == owner }) == true { return }
    let place: String =
      marker.isForUnions ? "a case of an enum marked" : "a stored property of a type marked"
    let advice: String =
      marker == .check ? ", or name a wrapper of your own with its module, as in @MyApp.Check" : ""
    throw Diagnostic(
      "@\(marker.rawValue) has no effect here; use it on \(place) @\(owner)\(advice)",
      at: attribute.start)
  }

  /// The one marker, besides any `@Check`, of a member that declares `count` cases or stored properties.
  static func of(
    _ member: Member, declaring count: Int, inUnion: Bool
  ) throws(Diagnostic) -> (marker: Marker, attribute: Attribute)? {
    let all: [(marker: Marker, attribute: Attribute)] = member.attributes.compactMap {
      guard let marker = Marker($0), marker.isForUnions == inUnion else { return nil }
      return (marker, $0)
    }
    if count > 0, member.hasConditionalAttributes {
      throw Diagnostic(
        "an attribute cannot stand in an '#if' of its own here; "
          + "put the whole declaration in each branch", at: member.keyword)
    }
    guard let attribute: Attribute = all.first?.attribute else { return nil }
    let thing: String = inUnion ? "case" : "stored instance property"
    if count != 1 {
      let advice: String = count == 0 ? "remove it here" : "declare each on a line of its own"
      throw Diagnostic("@\(attribute.name) belongs on one \(thing); \(advice)", at: attribute.start)
    }
    let found = all.filter { $0.marker != .check }
    if let attribute: Attribute = found.first?.attribute,
      let second: Attribute = found.dropFirst().first?.attribute
    {
      let problem: String =
        second.name == attribute.name
        ? "@\(second.name) is repeated; merge the two"
        : "@\(second.name) cannot be combined with @\(attribute.name); remove one of them"
      throw Diagnostic(problem, at: second.start)
    }
    return found.first
  }
}
