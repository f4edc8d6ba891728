/// Makes a JSON value of a YAML document, with the scalars of YAML 1.2's core schema.
struct YAMLReader {
  /// How many values aliases may stand for, all told.
  private static let mostAliasedValues: Int = 5_000_000
  private static let mostDepth: Int = JSONLimits().maxDepth

  /// A value, with how many it holds and how deep they go.
  struct Value {
    var json: JSONValue
    /// The text of a scalar that JSON spells differently, such as `007`. For a collection, an object
    /// with the spellings inside it, by key or by index.
    var spellings: JSONValue?
    var count: Int = 1
    var depth: Int = 0
  }

  private struct Container {
    let anchor: String?
    let isMapping: Bool
    var whole: Value = Value(json: [:], depth: 1)
    var elements: [JSONValue] = []
    /// The key whose value comes next.
    var key: String?
    /// Whether that key is `<<` without quotes, which merges other mappings into this one.
    var isMergeKey: Bool = false
    /// The values of `<<`.
    var merged: [Value] = []
  }

  private let parser: YAMLParser
  private var open: [Container] = []
  private var anchors: [String: Value] = [:]
  private var aliasedValues: Int = 0
  private var root: Value?

  static func value(of text: ByteView) throws(Remark) -> Value {
    var reader = YAMLReader(parser: try YAMLParser(text))
    while let event: YAMLParser.Event = try reader.parser.next() { try reader.take(event) }
    guard let root: Value = reader.root else { throw Remark("the file is empty") }
    return root
  }

  private func refusal(_ message: String) -> Remark {
    Remark(message, line: parser.place.line, column: parser.place.column)
  }

  private mutating func take(_ event: YAMLParser.Event) throws(Remark) {
    switch event {
    case .document: break
    case .scalar(let text, let isPlain, let tag, let anchor):
      let isKey: Bool = open.last.map { $0.isMapping && $0.key == nil } ?? false
      let isText: Bool = isKey || tag?.hasSuffix(":str") == true || (!isPlain && tag == nil)
      let json: JSONValue = isText ? JSONValue(text) : Self.scalar(text)
      let isRespelled: Bool =
        json.kind != .string && text != json.numberText ?? json.bool?.description ?? "null"
      let value = Value(json: json, spellings: isRespelled ? JSONValue(text) : nil)
      try add(value, anchor: anchor, isPlain: isPlain)
    case .start(let isMapping, let anchor):
      try checkDepth(1)
      open.append(Container(anchor: anchor, isMapping: isMapping))
    case .end:
      guard var container: Container = open.popLast() else { return }
      if !container.isMapping { container.whole.json = JSONValue(container.elements) }
      for other in container.merged {
        for (key, value) in other.json.members ?? [] where container.whole.json[key] == nil {
          container.whole.set(value, spellings: other.spellings?[key], forKey: key)
        }
      }
      try add(container.whole, anchor: container.anchor)
    case .alias(let name):
      guard let value: Value = anchors[name] else {
        throw refusal("the alias \(name.quotedForMessage()) has no anchor that ends before it")
      }
      aliasedValues += value.count
      guard aliasedValues <= Self.mostAliasedValues else {
        throw refusal("the aliases stand for more than \(Self.mostAliasedValues) values")
      }
      try checkDepth(value.depth)
      try add(value, anchor: nil)
    }
  }

  private func checkDepth(_ more: Int) throws(Remark) {
    guard open.count + more > Self.mostDepth else { return }
    throw refusal("mappings and sequences are nested deeper than the limit of \(Self.mostDepth)")
  }

  private mutating func add(_ value: Value, anchor: String?, isPlain: Bool = false) throws(Remark) {
    if let anchor { anchors[anchor] = value }
    guard let last: Int = open.indices.last else {
      // A `---` at the end starts an empty document.
      guard root == nil || value.json.isNull else { throw refusal("a second document starts here") }
      root = root ?? value
      return
    }
    open[last].whole.count += value.count
    open[last].whole.depth = max(open[last].whole.depth, value.depth + 1)
    guard open[last].isMapping else {
      let position: Int = open[last].elements.count
      open[last].whole.keep(value.spellings, forKey: String(position))
      return open[last].elements.append(value.json)
    }
    guard let key: String = open[last].key.take() else {
      guard value.depth == 0 else { throw refusal("a key must be a scalar") }
      let key: String = value.json.string ?? value.json.description
      guard open[last].whole.json[key] == nil else {
        throw refusal("the key \(key.quotedForMessage()) comes twice in this mapping")
      }
      (open[last].key, open[last].isMergeKey) = (key, isPlain && key == "<<")
      return
    }
    if open[last].isMergeKey, value.depth > 0 {
      guard value.json.array?.allSatisfy({ $0.kind == .object }) != false else {
        throw refusal("'<<' can merge only mappings")
      }
      open[last].merged +=
        value.json.array?.enumerated().map {
          Value(json: $1, spellings: value.spellings?[String($0)])
        }
        ?? [value]
    } else {
      open[last].whole.set(value.json, spellings: value.spellings, forKey: key)
    }
  }

  private static func scalar(_ text: String) -> JSONValue {
    switch text {
    case "", "~", "null", "Null", "NULL": return .null
    case "true", "True", "TRUE": return true
    case "false", "False", "FALSE": return false
    default: break
    }
    guard text.utf8.first.map({ $0.isDigit || $0.isOne(of: "+-.") }) == true else {
      return JSONValue(text)
    }
    if let number = JSONValue(number: text) { return number }
    let radix: Int? = text.hasPrefix("0x") ? 16 : text.hasPrefix("0o") ? 8 : nil
    if let integer: Int = radix.map({ Int(text.dropFirst(2), radix: $0) }) ?? Int(text) {
      return JSONValue(integer)
    }
    let isDecimal: Bool = text.utf8.allSatisfy { $0.isDigit || $0.isOne(of: "+-.eE") }
    return (isDecimal ? Double(text).flatMap { JSONValue($0) } : nil) ?? JSONValue(text)
  }
}

extension YAMLReader.Value {
  fileprivate mutating func set(_ member: JSONValue, spellings: JSONValue?, forKey key: String) {
    json[key] = member
    keep(spellings, forKey: key)
  }

  fileprivate mutating func keep(_ inner: JSONValue?, forKey key: @autoclosure () -> String) {
    guard let inner else { return }
    if spellings == nil { spellings = .some([:]) }
    spellings?[key()] = inner
  }
}
