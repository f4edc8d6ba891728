/// An operation as paging sees it: what can be set in its request, and what its response holds.
struct PagedCall {
  /// A query parameter, a member of the JSON body, or a property of the response.
  struct Field {
    let path: [String]
    /// Without its optionality.
    let type: ValueType
    var isOptional: Bool = false
    var isInBody: Bool = false
    var hasURLFormat: Bool = false
    var documentation: String?
    var firstNumber: Int?
    /// The last key in lower case and without punctuation, so that all spellings of it are equal.
    let word: String

    init(_ path: [String], _ type: ValueType) {
      (self.path, self.type, isOptional) = (path, type.unwrapped, type.isOptional)
      word = PagedCall.word(for: path.last ?? "")
    }

    var key: String { path.last ?? "" }
    var isInteger: Bool { [.int, .int64, .uint64].contains(type) }
    var isArray: Bool { if case .array = type { true } else { false } }

    /// Whether it can hold a cursor.
    var isToken: Bool {
      if case .custom = type { true } else { isInteger || type == .string || type == .uuid }
    }

    func mentions(_ words: String...) -> Bool {
      !Set(Words(documentation ?? "").parts).isDisjoint(with: words)
    }
  }

  /// The keys of the objects in a page that are searched for what leads to the next.
  private static let envelopeWords: Set<String> = Set(
    """
    meta metadata responsemetadata pagination paging page pages pageinfo links next nextpage cursor
    cursors data result response embedded
    """.split(whereSeparator: \.isWhitespace).map(String.init))

  let parameters: [Field]
  let response: ValueType
  let hasLinkHeader: Bool
  /// The names of the request's and the response's headers, each as a ``Field/word``.
  let headerWords: [String]
  private let model: Model
  private let sources: [Translator.Source]

  /// Nil unless the operation answers with JSON.
  init?(_ operation: Operation, model: Model, sources: [Translator.Source]) {
    guard case .json(let type)? = operation.responses.first?.content else { return nil }
    (response, hasLinkHeader) = (type.unwrapped, operation.hasLinkHeader)
    (self.model, self.sources) = (model, sources)
    let headers: [String] = operation.parameters.filter { $0.location == .header }.map(\.key)
    headerWords = (headers + operation.responseHeaders).map(Self.word)
    var all: [Field] = operation.parameters.filter { $0.location == .query }.map {
      var field = Field([$0.key], $0.type)
      field.firstNumber = $0.firstNumber
      return field
    }
    if case .json(let body)? = operation.body?.content, let index: Int = body.declaration {
      for (property, rule) in zip(model.record(body)?.properties ?? [], sources[index].rules) {
        var field = Field([property.key], property.type)
        (field.isInBody, field.firstNumber) = (true, rule.firstNumber)
        all.append(field)
      }
    }
    parameters = all
  }

  /// Paging by an offset in this parameter. It counts from 1 if the spec says so, and otherwise from 0.
  func offsetStyle(for name: String) -> Pager.Style {
    .offset(parameter: name, first: parameters.first { $0.key == name }?.firstNumber == 1 ? 1 : 0)
  }

  static func word(for key: String) -> String {
    String(decoding: key.lowercased().utf8.filter(\.isAlphanumeric), as: UTF8.self)
  }

  /// The properties of the response, and of its envelopes two levels down. The outer come first.
  var fields: [Field] {
    var all: [Field] = members(of: Field([], response))
    var level: [Field] = all
    for _ in 0..<2 {
      level = level.filter { Self.envelopeWords.contains($0.word) }.uniqued(by: \.type)
        .flatMap(members)
      all += level
    }
    return all
  }

  /// The members of the objects in the body and in the query, two levels down.
  var nestedParameters: [Field] { descendants(of: parameters) }

  /// The members of all objects in the response, two levels down, whatever their keys.
  var nestedFields: [Field] { descendants(of: members(of: Field([], response))) }

  private func descendants(of owners: [Field]) -> [Field] {
    let children: [Field] = owners.uniqued(by: \.type).flatMap(members)
    return children + children.uniqued(by: \.type).flatMap(members)
  }

  func field(at path: [String]) -> Field? {
    path.reduce(Field([], response)) { (owner: Field?, key) in
      owner.flatMap { members(of: $0).first { $0.key == key } }
    }
  }

  /// Whether the response is a union or is untyped, so that it may be a list in some form.
  var isOpaque: Bool {
    response == .json || (response.declaration != nil && model.record(response) == nil)
  }

  /// Whether the elements of an array may have a key. Only a record can rule that out.
  func elements(at path: [String], mayHave key: String) -> Bool {
    guard case .array(let element)? = field(at: path)?.type, element.unwrapped.scalarName == nil
    else { return false }
    return model.record(element)?.properties.contains { $0.key == key } ?? true
  }

  private func members(of owner: Field) -> [Field] {
    guard let index: Int = owner.type.declaration, let record: Record = model.record(owner.type)
    else { return [] }
    return zip(record.properties, sources[index].rules).compactMap { property, rule in
      if case .patch = property.type { return nil }
      var field = Field(owner.path + [property.key], property.type)
      (field.hasURLFormat, field.documentation) = (rule.hasURLFormat, property.documentation)
      return field
    }
  }
}
