/// A tool that a language model may call: one case of a `@Union(.keyed)`.
///
///     for tool in try DiscernDecoder().tools(for: Tool.self, dialect: .openAI) {
///       print(tool.name, tool.description ?? "", tool.schema)
///     }
public struct ToolDefinition: Hashable, Sendable {
  /// The case's tag. Pass a call's name as the `tag:` of `decode` or of a `PartialDecoder`.
  public let name: String

  /// The doc comment of the case, or else of its payload's type, where those are `@Documented`.
  public let description: String?

  /// The JSON Schema of the arguments, which is always that of an object.
  public let schema: JSONValue
}

extension DiscernDecoder {
  /// A tool for each case of a `@Union(.keyed)` but `@Otherwise`, in the order of declaration.
  ///
  /// A case's payload is the tool's arguments. One that has none takes an empty object.
  ///
  /// - Throws: ``SchemaError`` for any other type, for a payload that is no object, and for one that
  ///   `dialect` cannot say. Its path starts with the tool's name.
  public func tools(for type: (some Decodable).Type, dialect: SchemaDialect = .standard) throws
    -> [ToolDefinition]
  {
    guard case .union(let union) = _Description(of: type), namedDecoding(of: type) != nil else {
      throw SchemaError(
        path: "$", reason: "tools are the cases of an enum; declare \(type) with @Union(.keyed)")
    }
    let catalog = TypeCatalog(decoder: self, dialect: dialect)
    // Anthropic's limits are for all the tools of a request together.
    var choices = LimitCounter.Choices()
    return try union.cases.map { element in
      let name: String = element.tags.first?.key ?? element.name
      do {
        var writer = SchemaWriter(try catalog.arguments(of: element), dialect: dialect)
        writer.counter.choices = choices
        let schema: JSONValue = try writer.arguments()
        choices = writer.counter.choices
        return ToolDefinition(
          name: name,
          description: union.documentation.members[element.number]
            ?? element.type.flatMap(TypeCatalog.summary), schema: schema)
      } catch let error as SchemaError {
        throw SchemaError(
          path: "$" + JSONPath.step(key: name) + error.path.dropFirst(), reason: error.reason)
      }
    }
  }
}

/// Names the root of a schema of a case's labelled values.
private enum Arguments {}

extension TypeCatalog {
  fileprivate func arguments(of element: _UnionDescription.Case) throws -> SchemaGraph {
    guard let type: Any.Type = element.type else {
      let fields: Schema = element.fields.map { schema(of: $0) } ?? Schema(.object(Object()))
      return try SchemaGraph(of: Arguments.self, as: fields, in: self)
    }
    // No provider sends null for the arguments of a call.
    if case .optional(let wrapped) = _Description(of: type) {
      return try SchemaGraph(of: wrapped, in: self)
    }
    return try SchemaGraph(of: type, in: self)
  }
}

extension SchemaWriter {
  fileprivate mutating func arguments() throws -> JSONValue {
    let schema: JSONValue = try document()
    guard schema["type"] != "object" else { return schema }
    throw SchemaError(
      path: "$",
      reason: "a tool's arguments must be one object; give the case's value a label")
  }
}
