import DiscernCodegen

/// Names the groups and the functions of all of a spec's operations, so that `--only` changes none.
///
/// The order of the operations decides nothing. If several want one name, each gets a longer name
/// that comes from its own `operationId`, method and path.
struct OperationNames {
  /// By the tag, in the order of the spec.
  private(set) var groups: [(tag: String, property: MemberName)] = []
  /// By the position of the operation.
  private(set) var functions: [Int: MemberName] = [:]
  /// By the position, what the operation's inline types are named after.
  private(set) var typePrefixes: [Int: String] = [:]
  /// By the tag, the names that are in use.
  private(set) var scopes: [String?: MemberNames] = [:]
  /// The positions of the operations that did not get their usual names.
  private(set) var displaced: Set<Int> = []

  /// - Parameters:
  ///   - operations: All of the spec's.
  ///   - renames: Those of `--rename` that are for operations.
  init(_ operations: [Operation], renames: [Renaming.Rule]) throws(Remark) {
    var top = MemberNames()
    _ = ["server", "servers"].map { top.claim(name: $0) }
    for tag in operations.compactMap(\.tag).uniqued() {
      let name: String = Operation.functionName(tag)
      groups.append((tag, top.take(name) ?? top.claim(name: name + "Operations")))
    }
    _ = top.take("client")
    scopes[String?.none] = top

    var given: [Int: (name: String, refusal: Remark)] = [:]
    for (position, operation) in operations.enumerated() {
      given[position] = try operation.node.memberName().map { ($0, operation.node.refusalOfName()) }
    }
    for (old, new) in renames {
      guard let position: Int = operations.firstIndex(where: { $0.spellings.contains(old) }) else {
        throw Remark(
          "--rename \(old.quotedForMessage()) names no operation, and a type's new name must start with a capital"
        )
      }
      given[position] = (
        new, Remark("--rename cannot give the name \(new.quotedForMessage()), which is taken")
      )
    }
    nameTypes(of: operations)
    let unnamed: [Int] = operations.indices.filter { given[$0] == nil }
    for (tag, positions) in unnamed.grouped(by: { operations[$0].tag }) {
      nameFunctions(at: positions, of: operations, under: tag)
    }
    for (position, choice) in given.sorted(by: { $0.key < $1.key }) {
      functions[position] = scopes[operations[position].tag, default: MemberNames()].take(
        choice.name)
      guard functions[position] != nil else { throw choice.refusal }
    }
  }

  private mutating func nameFunctions(
    at positions: [Int], of operations: [Operation], under tag: String?
  ) {
    var scope: MemberNames = scopes[tag] ?? MemberNames()
    let unsettled: [Int] = Self.settle(positions, of: operations, usual: \.name) { position, name in
      functions[position] = scope.take(name)
      if name != operations[position].name, functions[position] != nil {
        displaced.insert(position)
      }
      return functions[position] != nil
    }
    for position in unsettled { functions[position] = scope.claim(name: operations[position].name) }
    displaced.formUnion(unsettled)
    scopes[tag] = scope
  }

  private mutating func nameTypes(of operations: [Operation]) {
    var taken = UniqueNames()
    func prefix(_ text: String) -> String {
      Words(naming: text, filler: "operation", limit: 200).pascalCase
    }
    let unsettled: [Int] = Self.settle(
      Array(operations.indices), of: operations, usual: \.title, spelled: prefix
    ) { position, name in
      guard taken.take(name) else { return false }
      typePrefixes[position] = name
      return true
    }
    for position in unsettled {
      typePrefixes[position] = taken.claim(firstOf: [prefix(operations[position].title)])
    }
  }

  /// Offers each operation its candidates in turn, skipping one that another operation also wants.
  ///
  /// - Returns: The positions for which `take` accepted no candidate.
  private static func settle(
    _ positions: [Int], of operations: [Operation], usual: (Operation) -> String,
    spelled: (String) -> String = { $0 }, take: (Int, String) -> Bool
  ) -> [Int] {
    var pending: [Int] = positions
    for candidate in Candidate.allCases {
      let wanted: [(position: Int, name: String)] = pending.compactMap { position in
        candidate.name(for: operations[position], usual: usual(operations[position])).map {
          (position, spelled($0))
        }
      }
      let counts: [String: Int] = Dictionary(wanted.map { ($0.name, 1) }, uniquingKeysWith: +)
      let settled = Set(
        wanted.filter { counts[$0.name] == 1 && take($0.position, $0.name) }.map(\.position))
      pending.removeAll(where: settled.contains)
    }
    return pending
  }
}

/// The names that an operation can have, from the best to the worst.
private enum Candidate: CaseIterable {
  case usual
  /// The usual name, if the `operationId` is spelled exactly like the function.
  case exact
  /// The `operationId` with its tag and FastAPI's suffix.
  case wholeIdentifier
  /// The usual name, the method and the path.
  case path
  /// The usual name and a hash, for paths that differ only in their punctuation.
  case hash

  func name(for operation: Operation, usual: String) -> String? {
    let place: String = "\(operation.method.lowercased()) \(operation.path)"
    return switch self {
    case .usual: usual
    case .exact: operation.identifier == operation.name ? usual : nil
    case .wholeIdentifier: operation.identifier.map(Operation.functionName)
    case .path:
      operation.identifier == nil
        ? nil : usual + Words(naming: place, filler: "path", limit: 100).pascalCase
    case .hash: usual + String(place.stableHash)
    }
  }
}
