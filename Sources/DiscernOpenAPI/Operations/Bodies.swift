import DiscernCodegen

extension OperationReader {
  func body(_ node: Node, of operation: Operation) throws(Remark) -> Operation.Body? {
    let all: [Media] = try media(in: files.member("content", of: node))
    let isRequired: Bool = node.isSet("required")
    let ranks: [Int] =
      all.count == 1 ? [0] : try all.map { media throws(Remark) in try rank(of: media) }
    guard let chosen: Media = zip(all, ranks).min(by: { $0.1 < $1.1 })?.0 else { return nil }
    var body: Operation.Body? = try typedBody(chosen, in: node, of: operation)
    var used: [Media] = [chosen]
    if body == nil {
      // Some specs give every call a form, and an empty one to those that take nothing.
      guard !isEmptyForm(chosen) else {
        node.peek("content")?.takeAll()
        chosen.node.takeAll()
        return nil
      }
      // Any of the media types that have no model can be named by the caller.
      used = zip(all, ranks).filter { $1 == ranks.min() }.map(\.0)
      body = rawBody(used)
    }
    skip(all, but: used)
    body?.isRequired = isRequired
    return body
  }

  private func isEmptyForm(_ media: Media) -> Bool {
    let schema: JSONValue? = media.node.json["schema"]
    return media.kind == .form && schema?["properties"] == [:]
      && schema?["additionalProperties"] == false
  }

  /// Less is better. A media type that its schema fits goes before one that it does not.
  private func rank(of media: Media) throws(Remark) -> Int {
    switch media.kind {
    case .json where media.type.essence.hasSuffix("json-patch+json"):
      return media.leaves.contains { $0.kinds == [.array] } ? 3 : 8
    case .json where media.node.json["schema"] == nil: return 7
    case .json:
      let known: [String] = ["application/json", "application/merge-patch+json"]
      return try holdsFiles(media) ? 6 : known.firstIndex(of: media.type.essence) ?? 2
    case .form where media.isObject: return try holdsFiles(media) ? 6 : 4
    case .multipart where media.isObject: return 5
    case .form, .multipart: return 8
    default: return 9
    }
  }

  private func holdsFiles(_ media: Media) throws(Remark) -> Bool {
    for (_, schemas) in media.leaves.flatMap(\.properties) {
      for leaf in try leaves(of: schemas) {
        let items: [Term] = try leaves(of: leaf.peek("items").map { [$0] } ?? [])
        if ([leaf] + items).contains(where: \.isBinary) { return true }
      }
    }
    return false
  }

  private func leaves(of schemas: [Node]) throws(Remark) -> [Term] {
    try translator.reader.alternatives(of: translator.reader.term(of: schemas)).leaves
  }

  /// Nil if the body is bytes or text.
  private func typedBody(_ media: Media, in body: Node, of operation: Operation) throws(Remark)
    -> Operation.Body?
  {
    let isPatch: Bool = operation.method == "PATCH"
    var site: Translator.Site = site(of: body, in: operation, "body", isPatch ? .patch : .plain)
    let hasFields: Bool = media.isObject || media.leaves.allSatisfy { $0.kinds == nil }
    switch media.kind {
    case .json:
      // The steps of a JSON Patch are whole values. Other arrays list edits.
      site.patchesElements = !media.type.essence.hasSuffix("json-patch+json") && !media.isObject
      return Operation.Body(
        content: .json(try type(of: media, at: site).unwrapped),
        mediaType: media.type.isConcrete ? media.type.text : "application/json")
    case .form where hasFields && !isEmptyForm(media):
      return Operation.Body(
        content: .form(try type(of: media, at: site).unwrapped), mediaType: media.type.text,
        fields: try fields(of: media))
    case .multipart:
      site.purpose = isPatch ? .multipartPatch : .multipart
      guard hasFields else {
        notes.add("files by their names, since the schema lists no parts", at: media.node)
        media.node.takeAll()
        return Operation.Body(content: .multipart(.dictionary(.file)), mediaType: media.type.text)
      }
      return Operation.Body(
        content: .multipart(try type(of: media, at: site).unwrapped), mediaType: media.type.text,
        fields: try fields(of: media))
    default: return nil
    }
  }

  private func rawBody(_ all: [Media]) -> Operation.Body {
    for media in all { takeAsBytes(media) }
    let first: Media = all.first(where: \.type.isConcrete) ?? all[0]
    let isText: Bool = [.text, .events, .form].contains(first.kind) && !first.isBinary
    if !first.type.isConcrete, first.type.kind != .any {
      notes.add("the media type is a range, so pass the real one as contentType", at: first.node)
    }
    let fallback: String = isText ? "text/plain" : "application/octet-stream"
    return Operation.Body(
      content: isText ? .text : .bytes,
      mediaType: first.type.isConcrete ? first.type.text : fallback,
      takesMediaType: all.count > 1 || !first.type.isConcrete)
  }

  // MARK: - Fields

  /// How the fields of a form or the parts of a multipart body are spelled, where that is not the usual way.
  private func fields(of media: Media) throws(Remark) -> [(
    key: String, encoding: Operation.Encoding
  )] {
    let encodings: Node? = try files.member("encoding", of: media.node)
    var all: [(key: String, encoding: Operation.Encoding)] = []
    for (key, properties) in media.leaves.flatMap(\.properties).grouped(by: \.key) {
      let values: [Term] = try properties.map { property throws(Remark) in
        try leaves(of: property.schemas)
      }.flatMap { $0 }
      let node: Node? = try files.member(key, of: encodings)
      var encoding: Operation.Encoding = node.map { self.encoding(of: $0, in: .query) } ?? .init()
      let isObject: Bool = !values.isEmpty && values.allSatisfy { $0.kinds == [.object] }
      let hasStyle: Bool = ["style", "explode", "allowReserved"].contains { node?.json[$0] != nil }
      let listed: String? = node?.text("contentType")
      if hasStyle, values.contains(where: { $0.kinds == [.object] }) || encoding.explode != nil {
        encoding.style = encoding.style ?? "form"
      }
      // A style goes before a content type. With neither, OpenAPI makes JSON of an object.
      if !hasStyle || (media.kind == .multipart && encoding == Operation.Encoding()) {
        encoding.contentType =
          contentType(listed ?? values.lazy.compactMap(Self.ownMediaType).first, for: values)
          ?? (isObject && media.kind == .form ? "application/json" : nil)
      }
      if encoding != Operation.Encoding() { all.append((key, encoding)) }
    }
    return all
  }

  /// The media type of a file, or of the files of an array.
  private static func ownMediaType(of value: Term) -> String? {
    value.isBinary
      ? value.text("contentMediaType") : value.peek("items")?.json["contentMediaType"]?.string
  }

  /// The one type to send. Where a file may be of several, only the file knows which it is.
  private func contentType(_ listed: String?, for values: [Term]) -> String? {
    let types: [MediaType] = (listed ?? "").split(separator: ",").map {
      MediaType($0.trimmingCharacters(in: .whitespaces))
    }
    guard let first: MediaType = types.first(where: { $0.isConcrete && $0.isSendable }),
      types.count == 1 || values.contains(where: { $0.kinds == [.object] }),
      !["text/plain", "application/octet-stream"].contains(first.text)
    else { return nil }
    return first.text
  }
}
