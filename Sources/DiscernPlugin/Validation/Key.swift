/// Where a value stands in an object.
enum Key: Equatable {
  /// A Swift name, which goes through the coder's key strategy.
  case name(String)
  /// Exact paths. Each is tried in turn, and the first is written.
  case paths([[_PathStep]])

  /// Writing an element fills the array before it with nulls.
  private static let maxIndex: Int64 = 9_999

  init(name: Token, style: NameStyle?) {
    self = style.map { .paths([[.key($0.spell(name.name))]]) } ?? .name(name.name)
  }

  /// The path that is written, leaving the key strategy aside.
  var writtenPath: [_PathStep] {
    switch self {
    case .name(let name): [.key(name)]
    case .paths(let paths): paths.first ?? []
    }
  }

  /// The value of an argument that is one key or an array of steps.
  static func path(from argument: Attribute.Argument, allowingIndexes: Bool = false)
    throws(Diagnostic) -> [_PathStep]
  {
    var rest: Tokens = argument.value
    let elements: [Tokens] =
      rest.takeGroup("[").flatMap { rest.isEmpty ? $0.parts() : nil }
      ?? [argument.value]
    guard !elements.isEmpty else {
      throw Diagnostic("a path needs at least one key", at: argument.start)
    }
    return try elements.enumerated().map { position, element throws(Diagnostic) in
      if case .integer(let number) = Literal(element) {
        let place: Token = element.first ?? argument.start
        guard allowingIndexes else {
          throw Diagnostic("only the path of a @WireKey can have an index", at: place)
        }
        guard position > 0 else { throw Diagnostic("a path starts with a key", at: place) }
        guard 0...maxIndex ~= number else {
          throw Diagnostic("an index is from 0 to \(maxIndex)", at: place)
        }
        return .index(Int(number))
      }
      guard case .string(let key) = Literal(element) else {
        throw Diagnostic(
          "a macro cannot evaluate this; write the key as a one-line string literal, "
            + "or a path as an array of them", at: element.first ?? argument.start)
      }
      return .key(key)
    }
  }
}

/// Finds the things that two members both claim, such as a key or a tag.
struct Owners<Claimed: Hashable> {
  private var owners: [Claimed: [(name: String, condition: Condition)]] = [:]

  /// Records a claim, and returns the name of an earlier owner that can be compiled with this one.
  mutating func rival(for claimed: Claimed, of name: Token, if condition: Condition) -> String? {
    defer { owners[claimed, default: []].append((name.name, condition)) }
    return owner(of: claimed, if: condition)
  }

  /// The name of an owner that can be compiled under `condition`.
  func owner(of claimed: Claimed, if condition: Condition) -> String? {
    owners[claimed]?.first { !$0.condition.excludes(condition) }?.name
  }
}
