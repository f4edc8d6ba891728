/// Writes one operation as a function that gives its request.
struct OperationWriter {
  private typealias Argument = (name: MemberName, parameter: Operation.Parameter)

  private let operation: Operation
  private let response: Operation.Response
  /// Whether this is a further function of the operation, which asks for a stream.
  private let isStream: Bool
  private let model: Model
  private let types: DeclarationWriter
  /// The path's, then the other required ones, then the optional ones.
  private let arguments: [Argument]
  /// The names of the function's own variables, and of its argument for the body's media type.
  private let locals: (request: String, fields: String, contentType: String)

  init(
    _ operation: Operation, response: Operation.Response, isStream: Bool, model: Model,
    types: DeclarationWriter
  ) {
    (self.operation, self.response, self.isStream) = (operation, response, isStream)
    (self.model, self.types) = (model, types)
    let byKey: [String: [Operation.Parameter]] = Dictionary(
      grouping: operation.parameters.filter { $0.location == .path }, by: \.key)
    let others: [Operation.Parameter] = operation.parameters.filter { $0.location != .path }
    let all: [Operation.Parameter] =
      operation.template.keys.compactMap { byKey[$0]?.first }
      + others.filter { !$0.type.isOptional }
      + others.filter(\.type.isOptional)
    var names = MemberNames()
    if operation.body != nil { _ = names.claim(name: "body") }
    arguments = Array(zip(names.claim(labels: all.map(\.key), given: all.map(\.name)), all))
    locals = (
      names.claim(name: "request").text, names.claim(name: "fields").text,
      names.claim(name: "contentType").text
    )
  }

  private var local: String { locals.request }
  private var pager: Pager? { isStream ? nil : operation.pager }

  private func spell(_ type: ValueType) -> String { types.spell(type) }

  func text(head: String, margin: Int) -> String {
    var source = SourceText(margin: margin)
    source.document(documentation, depth: 0)
    if operation.isDeprecated { source.line("@available(*, deprecated)") }
    var parameters: [String] = arguments.map { name, parameter in
      let stated: String? = parameter.defaultValue.flatMap {
        types.expressions.literal($0, as: parameter.type)
      }
      let value: String? = parameter.type.isOptional ? "nil" : stated
      return "\(name.escaped): \(spell(parameter.type))\(value.map { " = \($0)" } ?? "")"
    }
    if let body: Operation.Body = operation.body {
      let position: Int = arguments.count { !$0.parameter.type.isOptional }
      if body.takesMediaType {
        parameters.insert(
          "\(locals.contentType): String = \(body.mediaType.swiftLiteral)", at: position)
      }
      parameters.insert("body: \(bodyType(body))\(body.isRequired ? "" : "? = nil")", at: position)
    }
    let type = "APIRequest<\(valueType)>"
    if !parameters.isEmpty {
      source.call(head, parameters, tail: " -> \(type) {", depth: 0)
    } else if source.fits("\(head)() -> \(type) {", depth: 0) {
      source.line("\(head)() -> \(type) {")
    } else {
      source.append(["\(head)()", "  -> \(type)", "{"])
    }
    if let body: Operation.Body = operation.body, !body.fields.isEmpty {
      source.list(
        "let \(locals.fields): [String: ParameterEncoding] = ",
        body.fields.map { ("\($0.swiftLiteral): ParameterEncoding", $1.arguments) }, depth: 1)
    }
    let body: Operation.Body? = writeStreamFlag(to: &source) ?? operation.body
    let start: [String] =
      ["method: \(operation.method.swiftLiteral)", "path: \(path)"]
      + (body.map { [bodyArgument($0)] } ?? [])
    var rest = SourceText(margin: margin)
    writeSettings(to: &rest)
    if rest.text.isEmpty {
      source.call(
        operation.body?.fields.isEmpty == false || isStream ? "return APIRequest" : "APIRequest",
        start,
        depth: 1)
      source.line("}")
      return source.text
    }
    if source.fits("var \(local) = \(type)(", depth: 1) {
      source.call("var \(local) = \(type)", start, depth: 1)
    } else {
      source.line("var \(local) =", depth: 1)
      source.call(type, start, depth: 2)
    }
    rest.line("return \(local)", depth: 1)
    rest.line("}")
    return source.text + rest.text
  }

  /// Sets the body's `stream` in a function for a stream, and gives the body as it then is.
  private func writeStreamFlag(to source: inout SourceText) -> Operation.Body? {
    guard isStream, var body: Operation.Body = operation.body, let type: ValueType = body.type,
      let record: Record = model.record(type),
      let flag: Record.Property = record.properties.first(where: { $0.key == "stream" }),
      flag.type.unwrapped == .bool
    else { return nil }
    let canBeMade: Bool =
      !body.isRequired
      && record.properties.allSatisfy { $0.type != $0.type.unwrapped && !$0.writesNull }
    source.line("var body = body\(canBeMade ? " ?? .init()" : "")", depth: 1)
    body.isRequired = body.isRequired || canBeMade
    let member: String = types.expressions.chain(
      from: body.isRequired ? type : type.optional, along: [flag.key]
    ).text
    source.line("body\(member) = \(flag.type == .patch(.bool) ? ".value(true)" : "true")", depth: 1)
    return body
  }

  private var documentation: String? {
    var statuses: [(type: String, codes: [String])] = []
    for (status, type) in operation.errors {
      let index: Int = statuses.firstIndex { $0.type == spell(type) } ?? statuses.count
      if index == statuses.count { statuses.append((spell(type), [])) }
      statuses[index].codes.append(status)
    }
    let errors: String = statuses.map { "`\($0)` for \($1.joined(separator: ", "))" }.joined(
      separator: "; ")
    let described: [String] = arguments.compactMap { name, parameter in
      parameter.documentation.map {
        "- Parameter \(name.text): \($0.onOneLine)"
      }
    }
    let advice: String? =
      switch response.content {
      case .events: "The value is one event: pass the request to `APIClient.stream`."
      case .lines: "The value is one line: pass the request to `APIClient.stream`."
      case .json where pager?.items != nil && pager?.isRecognized == true:
        "The value is one page. For the items of all, pass the request to `APIClient.items`."
      case .json, .nothing, .bytes: nil
      }
    return [
      operation.documentation, advice,
      errors.isEmpty ? nil : "The `value` of an `HTTPStatusError` is \(errors).",
      described.joined(separator: "\n"),
    ].joinedAsParagraphs
  }

  private var valueType: String {
    switch response.content {
    case .json(let type), .events(let type), .lines(let type): spell(type)
    case .nothing: "NoContent"
    case .bytes: "RawBody"
    }
  }

  private var path: String {
    let byKey: [String: [Argument]] = Dictionary(
      grouping: arguments.filter { $0.parameter.location == .path }, by: \.parameter.key)
    let parts: [String] = operation.template.parts.map { part in
      switch part {
      case .text(let text): return String(text.swiftLiteral.dropFirst().dropLast())
      case .parameter(let key, _):
        guard let (name, parameter) = byKey[key]?.first else { return "" }
        let isPlain: Bool =
          parameter.encoding.arguments.isEmpty && [.string, .int, .int64].contains(parameter.type)
        let styled: [String] =
          [Self.wrapped(name.escaped, parameter.type), "named: \(key.swiftLiteral)"]
          + parameter.encoding.arguments
        return "\\(\(isPlain ? name.escaped : styled.joined(separator: ", ")))"
      }
    }
    return "\"\(parts.joined())\""
  }

  /// A value inside the wrapper that spells it for the wire. A parameter's date needs none.
  private static func wrapped(_ value: String, _ type: ValueType) -> String {
    guard type.core != .date, let wrapper: String = type.wrapperName else { return value }
    return "\(wrapper)(wrappedValue: \(value))"
  }

  private func writeParameters(to source: inout SourceText) {
    for (name, parameter) in arguments where parameter.location != .path {
      var value: String = name.escaped
      if parameter.location == .header, parameter.key.lowercased() == "idempotency-key",
        [.string, .uuid].contains(parameter.type.unwrapped)
      {
        source.line("\(local).isIdempotent = true", depth: 1)
        if parameter.type.isOptional {
          value +=
            " ?? Foundation.UUID()"
            + (parameter.type.core == .uuid ? "" : ".uuidString.lowercased()")
        }
      }
      source.call(
        "\(local).add\(parameter.location.rawValue.capitalized)",
        [parameter.key.swiftLiteral, Self.wrapped(value, parameter.type)]
          + parameter.encoding.arguments, depth: 1)
    }
  }

  private func writePaging(to source: inout SourceText) {
    guard let pager, let type: ValueType = response.type else { return }
    let calls: [String] = pager.calls { keys in
      "\\" + (type.isOptional ? "." : "") + types.expressions.chain(from: type, along: keys).text
    }
    let whole = "\(local).paging = \(calls.joined())"
    guard !source.fits(whole, depth: 1) else { return source.line(whole, depth: 1) }
    source.line("\(local).paging =", depth: 1)
    for call in calls { source.line(call, depth: 2) }
  }

  private func writeSettings(to source: inout SourceText) {
    if let name: String = operation.identifier {
      source.assignment("\(local).name", name.swiftLiteral, depth: 1)
    }
    if let server: String = operation.server {
      source.call("\(local).server = URL", ["string: \(server.swiftLiteral)"], depth: 1)
    }
    if let security: [[String]] = operation.security {
      source.assignment("\(local).security", alternatives: security, depth: 1)
    }
    writeParameters(to: &source)
    writePaging(to: &source)
    let errors: [String] = operation.errors.map { ($0 == "default" ? $0 : $0.uppercased(), $1) }
      .uniqued(by: \.0).map { "\($0.swiftLiteral): \(spell($1.unwrapped)).self" }
    if !errors.isEmpty { source.assignment("\(local).errorTypes", elements: errors, depth: 1) }
    if let accept: String = response.accept {
      source.assignment("\(local).headers[\"Accept\"]", accept.swiftLiteral, depth: 1)
    }
    if let body: Operation.Body = operation.body, case .json = body.content,
      body.mediaType != "application/json"
    {
      source.assignment("\(local).headers[\"Content-Type\"]", body.mediaType.swiftLiteral, depth: 1)
    }
    guard !response.tags.isEmpty else { return }
    source.list(
      "\(local).responseTags = ", response.tags.map { ("\($0): \($1.swiftLiteral)", []) }, depth: 1)
  }

  private func bodyType(_ body: Operation.Body) -> String {
    switch body.content {
    case .json(let type), .form(let type), .multipart(let type): spell(type)
    case .text: "String"
    case .bytes: "Data"
    }
  }

  private func bodyArgument(_ body: Operation.Body) -> String {
    let value: String = body.isRequired ? "body" : "$0"
    let contentType: String =
      ", contentType: " + (body.takesMediaType ? locals.contentType : body.mediaType.swiftLiteral)
    let fields: String = body.fields.isEmpty ? "" : ", fields: \(locals.fields)"
    let content: String =
      switch body.content {
      case .json(let type): ".json(\(Self.wrapped(value, type)))"
      case .form: ".form(encoding: \(value)\(fields))"
      case .multipart: ".multipart(encoding: \(value)\(fields))"
      case .text: ".raw(Data(\(value).utf8)\(contentType))"
      case .bytes: ".raw(\(value)\(contentType))"
      }
    return body.isRequired ? "body: \(content)" : "body: body.map { \(content) }"
  }
}

extension Operation.Encoding {
  /// As `addQuery` and `ParameterEncoding` take them.
  fileprivate var arguments: [String] {
    [
      style.map { "style: .\($0)" }, explode.map { "explode: \($0)" },
      allowsReserved ? "allowReserved: true" : nil,
      contentType.map { "contentType: \($0.swiftLiteral)" },
    ].compactMap { $0 }
  }
}
