/// One call of an API.
struct Operation {
  struct Parameter {
    enum Location: String { case path, query, header }

    let key: String
    let location: Location
    let type: ValueType
    /// The cases of `ParameterStyle`. Nil is the default of the location.
    var style: String?
    var explode: Bool?
    var documentation: String?
  }

  struct Body {
    enum Content {
      case json(ValueType)
      /// With the case of `ArrayStyle`, unless it is the default.
      case form(ValueType, arrayStyle: String?)
      case multipart(ValueType)
      case text, bytes
    }

    let content: Content
    let mediaType: String
    let isRequired: Bool
  }

  struct Response {
    enum Content {
      case json(ValueType)
      /// The type of one event.
      case events(ValueType)
      case nothing, bytes
    }

    let content: Content
    /// What to ask for, unless that is plain JSON.
    var accept: String?
  }

  let tag: String?
  let identifier: String?
  /// The function's name, before it is made unique.
  let name: String
  let method: String
  let path: String
  var documentation: String?
  var isDeprecated: Bool = false
  var parameters: [Parameter] = []
  var body: Body?
  /// The second, if there is one, is the same call as an event stream.
  var responses: [Response] = []
  var errors: [(status: String, type: ValueType)] = []

  var sentTypes: [ValueType] {
    switch body?.content {
    case .json(let type), .form(let type, _), .multipart(let type): parameters.map(\.type) + [type]
    default: parameters.map(\.type)
    }
  }

  var receivedTypes: [ValueType] {
    errors.map(\.type)
      + responses.compactMap {
        switch $0.content {
        case .json(let type), .events(let type): type
        case .nothing, .bytes: nil
        }
      }
  }
}

extension Operation {
  /// An operation with only what selects and names it.
  init(_ node: Node, method: String, path: String) {
    tag = node.json["tags"]?[0]?.string
    identifier = node.text("operationId")
    (self.method, self.path) = (method.uppercased(), path)
    name = Self.functionName(
      identifier.map { [tag] in Self.removing(tag, from: $0) } ?? "\(method) \(path)")
  }

  /// What the operation's inline types are named after.
  var typePrefix: String {
    Words(naming: identifier ?? name, filler: "operation", limit: 200).pascalCase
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
