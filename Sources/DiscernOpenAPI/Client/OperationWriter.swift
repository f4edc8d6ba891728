/// Writes one operation as a function that gives its request.
struct OperationWriter {
  private typealias Argument = (name: MemberName, parameter: Operation.Parameter)

  private let operation: Operation
  private let response: Operation.Response
  private let spell: (ValueType) -> String
  /// The path's text, and the keys between its braces.
  private let template: [(text: String, isKey: Bool)]
  /// The path's, then the other required ones, then the optional ones.
  private let arguments: [Argument]
  private let local: String

  init(_ operation: Operation, response: Operation.Response, spell: @escaping (ValueType) -> String)
  {
    (self.operation, self.response, self.spell) = (operation, response, spell)
    template = Self.template(of: operation.path)
    var seen: Set<String> = []
    let inPath: [Operation.Parameter] = template.filter {
      $0.isKey && seen.insert($0.text).inserted
    }.map { part in
      operation.parameters.first { $0.location == .path && $0.key == part.text }
        ?? Operation.Parameter(key: part.text, location: .path, type: .string)
    }
    let others: [Operation.Parameter] = operation.parameters.filter { $0.location != .path }
    let all: [Operation.Parameter] =
      inPath + others.filter { !$0.type.isOptional } + others.filter(\.type.isOptional)
    var names = MemberNames()
    if operation.body != nil { _ = names.claim(name: "body") }
    arguments = Array(zip(names.claim(labels: all.map(\.key)), all))
    local = names.claim(name: "request").text
  }

  private static func template(of path: String) -> [(text: String, isKey: Bool)] {
    var parts: [(String, Bool)] = []
    // Specs add a fragment to give one path two operations of one method.
    var rest: Substring = path.prefix { $0 != "#" }
    while let open: String.Index = rest.firstIndex(of: "{"),
      let close: String.Index = rest[open...].firstIndex(of: "}")
    {
      parts += [(String(rest[..<open]), false), (String(rest[open..<close].dropFirst()), true)]
      rest = rest[close...].dropFirst()
    }
    return parts + [(String(rest), false)]
  }

  func text(head: String, margin: Int) -> String {
    var source = SourceText(margin: margin)
    source.document(documentation, depth: 0)
    if operation.isDeprecated { source.line("@available(*, deprecated)") }
    var parameters: [String] = arguments.map {
      "\($0.escaped): \(spell($1.type))\($1.type.isOptional ? " = nil" : "")"
    }
    if let body: Operation.Body = operation.body {
      let position: Int = arguments.count { !$0.parameter.type.isOptional }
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
    let start: [String] =
      ["method: \(operation.method.swiftLiteral)", "path: \(path)"]
      + (operation.body.map { [bodyArgument($0)] } ?? [])
    var rest = SourceText(margin: margin)
    writeSettings(to: &rest)
    if rest.text.isEmpty {
      source.call("APIRequest", start, depth: 1)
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
        "- Parameter \(name.text): \($0.split(whereSeparator: \.isWhitespace).joined(separator: " "))"
      }
    }
    var advice: String?
    if case .events = response.content {
      advice = "The value is one event: pass the request to `APIClient.stream`."
    }
    return [
      operation.documentation, advice,
      errors.isEmpty ? nil : "The body of an error, for `mapError`, is \(errors).",
      described.joined(separator: "\n"),
    ].joinedAsParagraphs
  }

  private var valueType: String {
    switch response.content {
    case .json(let type), .events(let type): spell(type)
    case .nothing: "NoContent"
    case .bytes: "RawBody"
    }
  }

  private var path: String {
    let parts: [String] = template.map { text, isKey in
      guard isKey,
        let argument: Argument = arguments.first(where: {
          $0.parameter.location == .path && $0.parameter.key == text
        })
      else { return String(text.swiftLiteral.dropFirst().dropLast()) }
      let isPlain: Bool =
        argument.parameter.style == nil
        && [.string, .int, .int64].contains(argument.parameter.type)
      let styled: [String] =
        [value(of: argument), "named: \(text.swiftLiteral)"] + style(of: argument.parameter)
      return "\\(\(isPlain ? argument.name.escaped : styled.joined(separator: ", ")))"
    }
    return "\"\(parts.joined())\""
  }

  private func value(of argument: Argument) -> String {
    argument.parameter.type.core == .day
      ? "ISO8601Day(wrappedValue: \(argument.name.escaped))" : argument.name.escaped
  }

  private func style(of parameter: Operation.Parameter) -> [String] {
    [parameter.style.map { "style: .\($0)" }, parameter.explode.map { "explode: \($0)" }].compactMap
    { $0 }
  }

  private func writeSettings(to source: inout SourceText) {
    for argument in arguments where argument.parameter.location != .path {
      let method: String = argument.parameter.location == .query ? "addQuery" : "addHeader"
      source.call(
        "\(local).\(method)",
        [argument.parameter.key.swiftLiteral, value(of: argument)] + style(of: argument.parameter),
        depth: 1)
    }
    if let accept: String = response.accept {
      source.assignment("\(local).headers[\"Accept\"]", accept.swiftLiteral, depth: 1)
    }
    switch operation.body?.content {
    case .form(_, let style?): source.line("\(local).arrayStyle = .\(style)", depth: 1)
    case .json:
      guard let mediaType: String = operation.body?.mediaType, mediaType != "application/json",
        !mediaType.contains("*")
      else { break }
      source.assignment("\(local).headers[\"Content-Type\"]", mediaType.swiftLiteral, depth: 1)
    default: break
    }
  }

  private func bodyType(_ body: Operation.Body) -> String {
    switch body.content {
    case .json(let type), .form(let type, _), .multipart(let type): spell(type)
    case .text: "String"
    case .bytes: "Data"
    }
  }

  private func bodyArgument(_ body: Operation.Body) -> String {
    let value: String = body.isRequired ? "body" : "$0"
    let contentType: String =
      body.mediaType.contains("*") ? "" : ", contentType: \(body.mediaType.swiftLiteral)"
    let content: String =
      switch body.content {
      case .json: ".json(\(value))"
      case .form: ".form(encoding: \(value))"
      case .multipart: ".multipart(encoding: \(value))"
      case .text: ".raw(Data(\(value).utf8)\(contentType))"
      case .bytes: ".raw(\(value)\(contentType))"
      }
    return body.isRequired ? "body: \(content)" : "body: body.map { \(content) }"
  }
}
