/// Reads the text of a JSONPath query, and names any syntax that ``PathQuery`` does not have.
///
/// Beyond RFC 9535, a name after a dot may have `-` and `$`, and start with a digit.
struct PathQueryParser {
  private typealias Fault = PathQuery.Fault

  /// How deep filters and parentheses may be nested.
  private static let mostNesting: Int = 32
  private static let unsupported: [(start: String, name: String)] = [
    (":", "a slice"), ("=~", "a regular expression"), ("(", "a script expression"),
    ("~", "the property name operator '~'"), ("^", "the parent operator '^'"),
    ("in ", "the operator 'in'"), ("nin ", "the operator 'nin'"),
    ("contains ", "the operator 'contains'"),
  ]

  private var rest: ArraySlice<UInt8>
  private var nesting: Int = 0

  static func query(from text: String) throws(PathQuery.Fault) -> PathQuery {
    var parser = PathQueryParser(rest: Array(text.utf8)[...])
    guard parser.take("$") else { throw parser.expected("'$'") }
    let query: PathQuery = try parser.query(isRelative: false)
    guard parser.rest.isEmpty else { throw parser.expected("'.', or a name in ['…']") }
    return query
  }

  // MARK: - Tokens

  private mutating func skipSpace() { rest = rest.drop { $0.isOne(of: " \t\r\n") } }

  private mutating func take(_ token: String) -> Bool {
    skipSpace()
    guard rest.starts(with: token.utf8) else { return false }
    rest = rest.dropFirst(token.utf8.count)
    return true
  }

  private mutating func take(while belongs: (UInt8) -> Bool) -> String {
    let taken: ArraySlice<UInt8> = rest.prefix(while: belongs)
    rest = rest.dropFirst(taken.count)
    return String(decoding: taken, as: UTF8.self)
  }

  private func expected(_ what: String) -> Fault {
    if let name: String = Self.unsupported.first(where: { rest.starts(with: $0.start.utf8) })?.name
    {
      return Fault(message: "\(name) is not supported in JSONPath here")
    }
    let place: String =
      rest.isEmpty ? "the end" : String(decoding: rest, as: UTF8.self).quotedForMessage(limit: 30)
    return Fault(message: "this is not valid JSONPath: expected \(what) at \(place)")
  }

  /// Its escapes are JSON's, and `\'`.
  private mutating func string() throws(Fault) -> String? {
    guard let quote: UInt8 = rest.first, quote.isOne(of: "'\"") else { return nil }
    rest = rest.dropFirst()
    var json = Data("\"".utf8)
    while let byte: UInt8 = rest.popFirst() {
      if byte == quote {
        guard let text: String = JSONValue(parsing: json + Data("\"".utf8))?.string else {
          throw Fault(message: "this is not valid JSONPath: a string has a bad escape or character")
        }
        return text
      }
      if byte.isOne(of: "\\"), let escaped: UInt8 = rest.popFirst() {
        json += escaped.isOne(of: "'") ? [escaped] : [byte, escaped]
      } else {
        json += byte.isOne(of: "\"") ? [UInt8(ascii: "\\"), byte] : [byte]
      }
    }
    throw expected("a closing quote")
  }

  // MARK: - Segments

  private mutating func query(isRelative: Bool) throws(Fault) -> PathQuery {
    var segments: [PathQuery.Segment] = []
    while true {
      let descends: Bool = take("..")
      if take("[") {
        var selectors: [PathQuery.Selector] = []
        repeat { selectors.append(try bracketedSelector()) } while take(",")
        guard take("]") else { throw expected("']'") }
        segments.append(.init(descends: descends, selectors: selectors))
      } else if descends || take(".") {
        segments.append(.init(descends: descends, selectors: [try dottedSelector()]))
      } else {
        return PathQuery(isRelative: isRelative, segments: segments)
      }
    }
  }

  private mutating func dottedSelector() throws(Fault) -> PathQuery.Selector {
    if take("*") { return .wildcard }
    let name: String = take { $0.isAlphanumeric || $0 >= 0x80 || $0.isOne(of: "_-$") }
    guard !name.isEmpty else { throw expected("a name (write one with other characters as ['…'])") }
    try refuseCall(of: name)
    return .name(name)
  }

  private mutating func bracketedSelector() throws(Fault) -> PathQuery.Selector {
    if take("*") { return .wildcard }
    if take("?") { return .filter(try disjunction()) }
    if let name: String = try string() { return .name(name) }
    guard let index = Int(take { $0.isDigit || $0.isOne(of: "-") }) else {
      throw expected("a name in quotes, an index, '*' or '?'")
    }
    return .index(index)
  }

  private func refuseCall(of name: String) throws(Fault) {
    guard !name.isEmpty, rest.first?.isOne(of: "(") == true else { return }
    throw Fault(
      message: "the function \(name.quotedForMessage()) is not supported in JSONPath here")
  }

  // MARK: - Filters

  private mutating func disjunction() throws(Fault) -> PathQuery.Test {
    nesting += 1
    defer { nesting -= 1 }
    guard nesting <= Self.mostNesting else {
      throw Fault(message: "filters are nested deeper than the limit of \(Self.mostNesting)")
    }
    var alternatives: [PathQuery.Test] = []
    repeat {
      var tests: [PathQuery.Test] = []
      repeat { tests.append(take("!") ? .not(try test()) : try test()) } while take("&&")
      alternatives.append(tests.count == 1 ? tests[0] : .all(tests))
    } while take("||")
    return alternatives.count == 1 ? alternatives[0] : .any(alternatives)
  }

  private mutating func test() throws(Fault) -> PathQuery.Test {
    if take("(") {
      let inner: PathQuery.Test = try disjunction()
      guard take(")") else { throw expected("')'") }
      return inner
    }
    let left: PathQuery.Operand = try operand()
    guard let relation = PathQuery.Relation.allCases.first(where: { take($0.rawValue) }) else {
      guard case .query(let query) = left else { throw expected("a comparison") }
      return .exists(query)
    }
    let right: PathQuery.Operand = try operand()
    for case .query(let query) in [left, right] where !query.isSingular {
      throw Fault(message: "a query in a comparison may have only names and indexes")
    }
    return .comparison(left, relation, right)
  }

  private mutating func operand() throws(Fault) -> PathQuery.Operand {
    if take("@") { return .query(try query(isRelative: true)) }
    if take("$") { return .query(try query(isRelative: false)) }
    if let text: String = try string() { return .literal(JSONValue(text)) }
    let start: PathQueryParser = self
    let word: String = take { $0.isAlphanumeric || $0.isOne(of: "_+-.") }
    try refuseCall(of: word)
    guard let json = JSONValue(parsing: Data(word.utf8)) else {
      throw start.expected("'@', '$', a string in quotes, a number, true, false or null")
    }
    return .literal(json)
  }
}
