/// The schema of a root type and of every type that it uses, all unfolded.
struct SchemaGraph {
  /// Only a generic type that holds ever new ones comes near these.
  private static let mostLevels: Int = 64
  private static let mostTypes: Int = 10_000

  struct Node {
    var schema: Schema
    /// Where the type is first used.
    let path: String
    let level: Int
    var useCount: Int = 0
    var uses: [Use] = []
  }

  /// A place where one type holds another.
  struct Use {
    let type: NamedType
    let path: String
    /// Whether a property on the way to it may be left out.
    let isOptional: Bool
  }

  let root: NamedType
  private(set) var nodes: [NamedType: Node] = [:]
  private var order: [NamedType] = []
  private let catalog: TypeCatalog

  /// `schema` is for a root that is no type of its own, which `type` then only names.
  init(of type: Any.Type, as schema: Schema? = nil, in catalog: TypeCatalog) throws {
    (root, self.catalog) = (NamedType(type), catalog)
    let schema: Schema = schema ?? catalog.schema(of: type)
    (nodes[root], order) = (Node(schema: schema, path: "$", level: 0), [root])
    var next = 0
    while next < order.count, var node: Node = nodes[order[next]] {
      let type: NamedType = order[next]
      if case .named(type) = node.schema.shape {
        do { node.schema = try catalog.definition(of: type) } catch { throw error.at(node.path) }
      }
      node.schema = try walk(node.schema, at: node.path, isOptional: false, uses: &node.uses)
      nodes[type] = node
      for use in node.uses { try count(use, level: node.level + 1) }
      next += 1
    }
    try checkRecursion()
  }

  private mutating func count(_ use: Use, level: Int) throws {
    if nodes[use.type] == nil {
      guard level <= Self.mostLevels, order.count < Self.mostTypes else {
        throw SchemaError(
          path: use.path,
          reason: "a schema may have \(Self.mostTypes) types, nested \(Self.mostLevels) deep")
      }
      nodes[use.type] = Node(schema: Schema(.named(use.type)), path: use.path, level: level)
      order.append(use.type)
    }
    nodes[use.type]?.useCount += 1
  }

  /// Unfolds a schema at every depth, and notes the named types in it.
  private func walk(_ schema: Schema, at path: String, isOptional: Bool, uses: inout [Use]) throws
    -> Schema
  {
    func inner(_ schema: Schema, _ step: String = "", mayBeMissing: Bool = false) throws -> Schema {
      try walk(schema, at: path + step, isOptional: isOptional || mayBeMissing, uses: &uses)
    }
    guard !isStackLow else { throw Refusal.stackExhausted.at(path) }
    var schema: Schema = schema
    do { schema = try catalog.unfolded(schema) } catch { throw error.at(path) }
    switch schema.shape {
    case .named(let type): uses.append(Use(type: type, path: path, isOptional: isOptional))
    case .array(let element, let isSet):
      schema.shape = .array(try inner(element, "[*]"), isSet: isSet)
    case .choice(let all): schema.shape = .choice(try all.map { try inner($0) })
    case .embedded(let content): schema.shape = .embedded(try inner(content))
    case .tuple(var tuple):
      tuple.elements = try tuple.elements.enumerated().map { index, element in
        try element.map { try inner($0, "[\(index)]") }
      }
      schema.shape = .tuple(tuple)
    case .object(var object):
      for var property in object.properties {
        property.schema = try inner(
          property.schema, property.step, mayBeMissing: !property.isRequired)
        object.put(property)
      }
      if case .values(let values, let keys, let owner) = object.rest {
        object.rest = .values(try inner(values, ".*"), keys: keys, owner: owner)
      }
      schema.shape = .object(object)
    default: break
    }
    return schema
  }

  /// Takes away the types that hold no other, again and again. Those that stay hold themselves.
  private func checkRecursion() throws {
    let dialect: SchemaDialect = catalog.dialect
    guard !dialect.has(.recursion) else { return }
    var left: [NamedType: [Use]] = nodes.mapValues {
      $0.uses.filter { !$0.isOptional || !dialect.has(.optionalRecursion) }
    }
    var count: Int
    repeat {
      count = left.count
      for type in order.reversed() where left[type]?.allSatisfy({ left[$0.type] == nil }) == true {
        left[type] = nil
      }
    } while left.count < count
    var type: NamedType? = order.first { left[$0] != nil }
    var passed: Set<NamedType> = []
    while let holder: NamedType = type,
      let use: Use = left[holder]?.first(where: { left[$0.type] != nil })
    {
      passed.insert(holder)
      type = use.type
      guard passed.contains(use.type) else { continue }
      let rule: String =
        dialect.has(.optionalRecursion)
        ? "takes recursion only through a property that may be left out; make one optional, or give it a default"
        : "takes no recursion"
      throw SchemaError(path: use.path, reason: "\(use.type) holds itself, and \(dialect) \(rule)")
    }
  }
}
