/// One call of an API.
struct Operation {
  /// How a parameter, a form's field or a part is spelled. Nil is the default of its place.
  struct Encoding: Hashable {
    /// A case of `ParameterStyle`.
    var style: String?
    var explode: Bool?
    var allowsReserved: Bool = false
    var contentType: String?
  }

  struct Parameter {
    enum Location: String { case path, query, header, cookie }

    let key: String
    let location: Location
    let type: ValueType
    var encoding: Encoding = Encoding()
    var documentation: String?
    /// The Swift name that the spec gives it.
    var name: String?
    /// The spec's `default`, if the parameter is required.
    var defaultValue: JSONValue?
    /// What a count starts at if it is left out: its `default`, or else its `minimum`.
    var firstNumber: Int?
  }

  struct Body {
    enum Content {
      case json(ValueType)
      case form(ValueType)
      case multipart(ValueType)
      case text, bytes
    }

    let content: Content
    let mediaType: String
    var isRequired: Bool = false
    /// Whether the caller says what the bytes are, with `mediaType` as the default.
    var takesMediaType: Bool = false
    /// The fields or parts that are not spelled in the usual way.
    var fields: [(key: String, encoding: Encoding)] = []

    var type: ValueType? {
      switch content {
      case .json(let type), .form(let type), .multipart(let type): type
      case .text, .bytes: nil
      }
    }
  }

  /// One way to ask for the operation's success. Each is a function of its own.
  struct Response {
    enum Content {
      case json(ValueType)
      /// The type of one event.
      case events(ValueType)
      /// The type of one line.
      case lines(ValueType)
      case nothing, bytes
    }

    let content: Content
    /// What to ask for, unless that is plain JSON.
    var accept: String?
    /// The case of the value's union for each status. Status 0 stands for any other success.
    var tags: [(status: Int, tag: String)] = []

    var type: ValueType? {
      switch content {
      case .json(let type), .events(let type), .lines(let type): type
      case .nothing, .bytes: nil
      }
    }
  }

  /// One JSON value of a success: its body, or an element of its stream.
  struct Payload {
    /// The name of the event that it is the data of.
    var event: String?
    /// None means any value.
    let schemas: [Node]
  }

  /// One success in one media type, as the spec describes it.
  struct Reply {
    let status: String
    /// Nil if it has no body.
    var media: OperationReader.Media?
    var payloads: [Payload] = []
    var swaggerExample: JSONValue?

    var kind: MediaType.Kind? { media?.kind }
  }

  let node: Node
  let tag: String?
  let identifier: String?
  /// What names are made from: the identifier without FastAPI's suffix, or else the method and the path.
  let title: String
  /// The function's name, before it is made unique.
  let name: String
  let method: String
  let path: String
  /// The function's own name.
  var function: MemberName?
  /// What the operation's inline types are named after.
  var typePrefix: String = ""
  /// Its own `security`.
  var security: [[String]]?
  /// The names of the headers of its successful responses, in lower case.
  var responseHeaders: [String] = []
  var pager: Pager?
  var template: PathTemplate = PathTemplate("", declared: [])
  /// The whole URL that replaces the client's base URL.
  var server: String?
  var documentation: String?
  var isDeprecated: Bool = false
  var parameters: [Parameter] = []
  var body: Body?
  /// Those after the first are the same call as a stream.
  var responses: [Response] = []
  var replies: [Reply] = []
  var errors: [(status: String, type: ValueType)] = []

  var hasLinkHeader: Bool { responseHeaders.contains("link") }

  var sentTypes: [ValueType] { parameters.map(\.type) + (body?.type.map { [$0] } ?? []) }

  var receivedTypes: [ValueType] { errors.map(\.type) + responses.compactMap(\.type) }
}

extension Operation {
  /// An operation with only what selects and names it.
  init(_ node: Node, method: String, path: String) {
    tag = node.json["tags"]?[0]?.string
    identifier = node.text("operationId")
    (self.node, self.method, self.path) = (node, method, path)
    // FastAPI appends the path and the method to the name of its function.
    let suffix: String =
      path.map { $0.isLetter || $0.isNumber ? String($0) : "_" }.joined() + "_"
      + method.lowercased()
    let short: String? = identifier.map {
      $0.count > suffix.count && $0.hasSuffix(suffix) ? String($0.dropLast(suffix.count)) : $0
    }
    title = short ?? "\(method.lowercased()) \(path)"
    name = Self.functionName(short == nil ? title : Self.removing(tag, from: title))
  }

  /// What `--only` and `--rename` may call it.
  var spellings: [String] {
    let group: String = tag.map { Self.functionName($0) + "." } ?? ""
    return [identifier, group + name, function.map { group + $0.text }].compactMap { $0 }
  }

  /// `issues/get` and `issuesGet` under the tag `issues` are `get`.
  private static func removing(_ tag: String?, from identifier: String) -> String {
    var rest: Substring = identifier[...]
    for character in (tag ?? "").lowercased() where character.isLetter || character.isNumber {
      rest = rest.drop { !$0.isLetter && !$0.isNumber }
      guard rest.popFirst()?.lowercased() == String(character) else { return identifier }
    }
    let remainder: Substring = rest.drop { !$0.isLetter && !$0.isNumber }
    let endsWord: Bool = remainder.startIndex != rest.startIndex || rest.first?.isUppercase == true
    return tag != nil && endsWord && remainder.first?.isLetter == true
      ? String(remainder) : identifier
  }

  /// A name in camel case keeps its spelling.
  static func functionName(_ text: String) -> String {
    let isCamelCase: Bool =
      text.utf8.first?.isLetter == true && text.utf8.count <= 200
      && text.utf8.allSatisfy(\.isAlphanumeric)
      && (text.utf8.first?.isLowercase == true || text.utf8.dropFirst().first?.isLowercase == true)
    return isCamelCase
      ? text.prefix(1).lowercased() + text.dropFirst()
      : Words(naming: text, filler: "operation", limit: 200).camelCase()
  }
}
