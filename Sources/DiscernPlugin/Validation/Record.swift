/// A struct or a class marked `@Record`, checked and reduced to what generation needs.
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
    case ignored
  }

  /// A stored property.
  struct Field {
    let name: Token
    let role: Role
    let wrapper: Wrapper
    let wrapperCount: Int
    /// Whether `@Observable` tracks the property.
    let isObserved: Bool
    let hasObservers: Bool
    /// The arguments of `@Check`.
    let rules: [Tokens]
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
    let documentation: String?
  }

  /// `Boxed` and `Embedded` are common names, so the compiler is left to tell whose they are.
  private static let ownWrappers: Set<String> = [
    "Lossy", "Lenient", "ISO8601", "ISO8601Day", "UnixTime", "UnixMilliseconds", "Polymorph",
  ]

  /// The capitalised attributes that are known to be no wrappers.
  private static let otherAttributes: Set<String> = [
    "MainActor", "NSCopying", "ObservationIgnored", "ObservationTracked",
  ]

  let isRow: Bool
  /// The case of `unknownKeys:`.
  let unknownKeys: String?
  /// The initializer that the compiler gives a class that declares none.
  private(set) var implicitInitializer: String?
  private let style: NameStyle?
  private let isObservable: Bool
  /// The names of the records and unions that are declared inside this one.
  private let models: Set<String>
  private(set) var fields: [Field] = []
  /// The properties under `@Ignored`, which are not among `fields`.
  private(set) var ignored: [Field] = []

  init(_ declaration: Declaration, macro: Attribute, _ diagnostics: Diagnostics) throws(Diagnostic)
  {
    style = try NameStyle(of: macro)
    isRow = try macro.argument(nil)?.member(among: ["array"]) != nil
    unknownKeys = try macro.argument("unknownKeys")?.member(among: ["ignore", "report", "reject"])
    isObservable = declaration.attributes.contains { $0.name == "Observable" }
    models = Set(
      declaration.members.filter { member in
        member.attributes.contains { ["Record", "Union"].contains($0.ownName) }
          && member.condition.expression == nil
      }.compactMap { $0.tokens.first?.text })
    for member: Member in declaration.members {
      let found: [Field] =
        diagnostics.attempt { () throws(Diagnostic) in try fields(of: member) } ?? []
      if found.first?.wrapper == .ignored { ignored += found } else { fields += found }
    }
    implicitInitializer = declaration.isClass ? Self.implicitInitializer(of: declaration) : nil
    checkClaims(diagnostics)
    checkPathShapes(diagnostics)
  }

  private func fields(of member: Member) throws(Diagnostic) -> [Field] {
    let properties: [Property] = try member.storedProperties()
    let marked: (marker: Marker, attribute: Attribute)? = try Marker.of(
      member, declaring: properties.count, inUnion: false)
    guard let first: Property = properties.first else { return [] }
    let wrappers: [Attribute] = member.attributes.filter(Self.isWrapper)
    let outermost: Attribute? = wrappers.first
    let isObserved: Bool = try isObserved(member, wrapper: outermost)
    let wrapper: Wrapper = Self.wrapper(wrappers)
    let checks: [Attribute] = member.attributes.filter { Marker($0) == .check }
    let hasNoKey: Bool = marked?.attribute.argument(nil)?.value.isNil == true
    let role: Role? = try marked.flatMap { marked throws(Diagnostic) in
      hasNoKey ? nil : try self.role(marked.marker, marked.attribute, wrapper: outermost)
    }
    let isConstant: Bool = member.keyword.text == "let" && first.initialValue != nil
    if let check: Attribute = checks.first,
      hasNoKey || isConstant || (role != nil && role?.key == nil)
    {
      throw Diagnostic(
        "@Check needs a property that is read from a key; remove it", at: check.start)
    }
    if wrapper == .ignored, let other: Attribute = checks.first ?? marked?.attribute {
      throw Diagnostic(
        "@\(other.name) cannot be combined with @Ignored; remove one of them", at: other.start)
    }
    if hasNoKey || wrapper == .ignored, !member.isInitialized(first) {
      throw Diagnostic("give this property a default, or make it an optional 'var'", at: first.name)
    }
    guard !hasNoKey else { return [] }
    let rules: [Tokens] = try Self.rules(of: checks)
    return properties.map { property in
      let value: Tokens? = property.initialValue ?? outermost?.argument("wrappedValue")?.value
      let isRead: Bool = member.keyword.text == "var" || value == nil
      let isWrapperBuilt: Bool = wrapper == .foreign && outermost?.arguments != nil
      let container: ContainerCall? =
        switch wrapper {
        case .none: ContainerCall(forType: property.type, value: value, beside: models)
        case .own, .ignored: nil
        case .foreign: .required
        }
      return Field(
        name: property.name, role: role ?? .keyed(Key(name: property.name, style: style)),
        wrapper: wrapper, wrapperCount: wrappers.count, isObserved: isObserved,
        hasObservers: property.hasObservers, rules: rules,
        container: container, hasDefault: value != nil || isWrapperBuilt,
        keepsNull: isRead && value?.isNil == false, isRead: isRead,
        type: property.type.isEmpty ? value ?? outermost?.genericArguments ?? [] : property.type,
        condition: member.condition, documentation: member.documentation(of: property.name))
    }
  }

  private static func wrapper(_ wrappers: [Attribute]) -> Wrapper {
    guard let outermost: Attribute = wrappers.first else { return .none }
    if outermost.ownName == "Ignored" { return .ignored }
    return ownWrappers.contains(outermost.ownName ?? "") ? .own : .foreign
  }

  private func isObserved(_ member: Member, wrapper: Attribute?) throws(Diagnostic) -> Bool {
    guard isObservable, member.keyword.text == "var",
      !member.attributes.contains(where: { $0.name == "ObservationIgnored" })
    else { return false }
    guard let wrapper else { return true }
    let advice: String =
      wrapper.name == "Ignored" ? "write @WireKey(nil) in its place" : "add @ObservationIgnored"
    throw Diagnostic(
      "@Observable cannot track a property in the wrapper @\(wrapper.name); \(advice)",
      at: wrapper.start)
  }

  private static func rules(of checks: [Attribute]) throws(Diagnostic) -> [Tokens] {
    let arguments: [Attribute.Argument] = checks.flatMap { $0.arguments ?? [] }
    let odd: Token? =
      checks.first { $0.arguments?.isEmpty != false }?.start
      ?? arguments.first { $0.value.first?.text != "." }?.start
    if let backwards: Attribute.Argument = arguments.first(where: \.hasBackwardsRange) {
      throw Diagnostic("this range ends before it starts; swap its bounds", at: backwards.start)
    }
    guard let odd else { return arguments.map(\.value) }
    throw Diagnostic(
      "write each rule of @Check as .length(…), .pattern(…), .range(…) or .count(…); name a wrapper "
        + "of your own with its module, as in @MyApp.Check", at: odd)
  }

  private static func implicitInitializer(of declaration: Declaration) -> String? {
    for member in declaration.members {
      if member.keyword.text == "init" && !member.hasModifier("convenience") { return nil }
      // A member that cannot be parsed has been reported.
      guard ((try? member.storedProperties()) ?? []).allSatisfy(member.isInitialized) else {
        return nil
      }
    }
    return declaration.inheritedTypes.first?.name == "NSObject"
      ? "override init() {}" : "init() {}  // A class with a superclass stays plain Codable."
  }

  fileprivate static func isWrapper(_ attribute: Attribute) -> Bool {
    attribute.name.first { $0 != "_" }?.isUppercase == true && Marker(attribute) == nil
      && !otherAttributes.contains(attribute.name)
  }

  private func role(
    _ marker: Marker, _ attribute: Attribute, wrapper: Attribute?
  ) throws(Diagnostic) -> Role {
    guard !isRow else {
      throw Diagnostic(
        "a row has no keys; remove @\(attribute.name), or make the record an object",
        at: attribute.start)
    }
    guard marker != .extras || unknownKeys == nil else {
      throw Diagnostic(
        "@Extras leaves no key unknown; remove it, or 'unknownKeys:'", at: attribute.start)
    }
    if marker == .wireKey {
      let paths: [[_PathStep]] = try (attribute.arguments ?? []).map {
        argument throws(Diagnostic) in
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
    var keys: Owners<[_PathStep]> = Owners()
    var extras: Owners<Marker> = Owners()
    for field in fields {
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
    var parents: [Bool: Owners<[_PathStep]>] = [:]
    for field in fields {
      let path: [_PathStep] = field.role.key?.writtenPath ?? []
      for depth in path.indices.dropFirst() {
        let (parent, isArray): ([_PathStep], Bool) = (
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

extension Member {
  /// Whether one of the member's properties has a value before any initializer runs.
  fileprivate func isInitialized(_ property: Property) -> Bool {
    let type: Tokens = property.type.isEmpty ? tokens : property.type
    let wrapper: Attribute? = attributes.first(where: Record.isWrapper)
    return property.initialValue != nil || wrapper?.arguments != nil || wrapper?.name == "Polymorph"
      || (keyword.text == "var" && ["?", "!"].contains(type.last?.text))
  }
}

extension Attribute.Argument {
  /// Whether this is a rule such as `.range(5...1)`, whose range would trap.
  fileprivate var hasBackwardsRange: Bool {
    let range: String = value.dropFirst(3).dropLast().map(\.text).joined().filter { $0 != "_" }
    let ends: [Double] = range.split(separator: "...").flatMap { $0.split(separator: "..<") }
      .compactMap { Double($0) }
    return ends.count == 2 && ends[0] > ends[1] && !range.contains("\"")
  }

  /// The name of the member, such as `.array`, that the argument must be.
  fileprivate func member(among names: [String]) throws(Diagnostic) -> String {
    if case .member(let name) = Literal(value), names.contains(name) { return name }
    throw Diagnostic(
      "a macro cannot evaluate this; write \(names.map { ".\($0)" }.joined(separator: " or "))",
      at: start)
  }
}
