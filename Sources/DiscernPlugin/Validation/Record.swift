/// A struct marked `@Record`, checked and reduced to what generation needs.
struct Record {
  /// How a property meets the object.
  enum Role: Equatable {
    case keyed(Key)
    case flattened
    case extras

    var key: Key? { if case .keyed(let key) = self { key } else { nil } }
  }

  /// The outermost property wrapper.
  enum Wrapper {
    case none
    /// One of Discern's, which the runtime reads like any other value.
    case own
    /// Another library's, which may bring overloads for the keyed containers.
    case foreign
  }

  /// A stored property.
  struct Field {
    let name: Token
    let role: Role
    let wrapper: Wrapper
    let container: ContainerCall?
    /// Whether the property has a value before it is decoded.
    let hasDefault: Bool
    /// Whether a nil has to be written, because leaving it out would read back as the default.
    let keepsNull: Bool
    /// False for a `let` with a value, which is only written.
    let isRead: Bool
    /// The tokens that tell the property's type.
    let type: Tokens
    let condition: Condition
  }

  private static let ownWrappers: Set<String> = [
    "Lossy", "Lenient", "ISO8601", "UnixTime", "UnixMilliseconds", "Polymorph",
  ]

  /// The capitalised attributes that are known to be no wrappers.
  private static let otherAttributes: Set<String> = [
    "MainActor", "NSCopying", "ObservationIgnored",
  ]

  private(set) var fields: [Field] = []

  init(_ declaration: Declaration, macro: Attribute, _ diagnostics: Diagnostics) throws(Diagnostic)
  {
    let style: NameStyle? = try NameStyle(of: macro)
    for member: Member in declaration.members {
      fields +=
        diagnostics.attempt { () throws(Diagnostic) in try Self.fields(of: member, style: style) }
        ?? []
    }
    checkClaims(diagnostics)
    checkPathShapes(diagnostics)
  }

  private static func fields(of member: Member, style: NameStyle?) throws(Diagnostic) -> [Field] {
    let properties: [Property] = try member.storedProperties()
    let marked: (marker: Marker, attribute: Attribute)? = try Marker.of(
      member, declaring: properties.count, inUnion: false)
    let outermost: Attribute? = member.attributes.first(where: isWrapper)
    let wrapper: Wrapper =
      outermost.map { ownWrappers.contains($0.ownName ?? "") ? .own : .foreign } ?? .none
    let role: Role? = try marked.map { marked throws(Diagnostic) in
      try Self.role(marked.marker, marked.attribute, wrapper: outermost)
    }
    return properties.map { property in
      let value: Tokens? = property.initialValue ?? outermost?.argument("wrappedValue")?.value
      let isRead: Bool = member.keyword.text == "var" || value == nil
      let isWrapperBuilt: Bool = wrapper == .foreign && outermost?.arguments != nil
      let container: ContainerCall? =
        switch wrapper {
        case .none: ContainerCall(forType: property.type, value: value)
        case .own: nil
        case .foreign: .required
        }
      return Field(
        name: property.name, role: role ?? .keyed(Key(name: property.name, style: style)),
        wrapper: wrapper, container: container, hasDefault: value != nil || isWrapperBuilt,
        keepsNull: isRead && value?.isNil == false, isRead: isRead,
        type: property.type.isEmpty ? value ?? outermost?.genericArguments ?? [] : property.type,
        condition: member.condition)
    }
  }

  private static func isWrapper(_ attribute: Attribute) -> Bool {
    attribute.name.first { $0 != "_" }?.isUppercase == true && Marker(attribute) == nil
      && !otherAttributes.contains(attribute.name)
  }

  private static func role(
    _ marker: Marker, _ attribute: Attribute, wrapper: Attribute?
  ) throws(Diagnostic) -> Role {
    if marker == .wireKey {
      let paths: [[PathStep]] = try (attribute.arguments ?? []).map { argument throws(Diagnostic) in
        try Key.path(from: argument, allowingIndexes: true)
      }
      guard !paths.isEmpty else {
        throw Diagnostic("@WireKey needs a key, as in @WireKey(\"user_id\")", at: attribute.start)
      }
      return .keyed(.paths(paths))
    }
    if let wrapper {
      throw Diagnostic(
        "@\(attribute.name) cannot be combined with the wrapper @\(wrapper.name); "
          + "remove one of them", at: wrapper.start)
    }
    return marker == .flatten ? .flattened : .extras
  }

  private func checkClaims(_ diagnostics: Diagnostics) {
    var keys: Owners<[PathStep]> = Owners()
    var extras: Owners<Marker> = Owners()
    for field: Field in fields {
      switch field.role {
      case .keyed(let key):
        guard
          let rival: String = keys.rival(for: key.writtenPath, of: field.name, if: field.condition)
        else { continue }
        diagnostics.add(
          "'\(field.name.name)' and '\(rival)' both have the key \(key.writtenPath.shortSource); "
            + "give one of them another with @WireKey", at: field.name)
      case .extras:
        guard let rival: String = extras.rival(for: .extras, of: field.name, if: field.condition)
        else { continue }
        diagnostics.add("'\(rival)' already takes the other keys; keep one @Extras", at: field.name)
      case .flattened:
        continue
      }
    }
  }

  /// Refuses paths that would write an array and an object in one place.
  private func checkPathShapes(_ diagnostics: Diagnostics) {
    var parents: [Bool: Owners<[PathStep]>] = [:]
    for field in fields {
      let path: [PathStep] = field.role.key?.writtenPath ?? []
      for depth in path.indices.dropFirst() {
        let (parent, isArray): ([PathStep], Bool) = (
          Array(path[..<depth]), path[depth].index != nil
        )
        _ = parents[isArray, default: Owners()].rival(
          for: parent, of: field.name, if: field.condition)
        guard let rival: String = parents[!isArray]?.owner(of: parent, if: field.condition) else {
          continue
        }
        diagnostics.add(
          "'\(field.name.name)' and '\(rival)' disagree on whether \(parent.shortSource) is an array; "
            + "correct one of the paths", at: field.name)
      }
    }
  }
}

extension Tokens {
  /// Whether the expression is the literal `nil`, or `.none`.
  var isNil: Bool { count <= 2 && (spelling == "nil" || spelling == ".none") }
}
