import DiscernCodegen

/// The type of one element of an event stream or of JSON Lines.
extension Translator {
  /// The type of a stream's elements, and their schemas.
  typealias Elements = (type: ValueType, payloads: [Operation.Payload])

  private static let eventFields: Set<String> = ["data", "event", "id", "retry"]

  /// `itemSchema` describes one element. So does `schema`, unless it is an array of them.
  private func elementTerm(of media: Node) throws(Remark) -> Term? {
    if let item: Node = media["itemSchema"] {
      media.take("schema")
      return try reader.term(of: [item])
    }
    guard let schema: Node = media["schema"] else { return nil }
    let term: Term = try reader.term(of: [schema])
    guard term.kinds == [.array], term.peek("items")?.json.kind == .object else { return term }
    account(for: term.atoms)
    return try reader.term(of: term.take("items"))
  }

  func lineType(of media: Node, at site: Site) throws(Remark) -> Elements {
    guard let term: Term = try elementTerm(of: media) else {
      notes.add("JSONValue, since there is no schema", at: media)
      return (.json, [.init(schemas: [])])
    }
    // A string under `schema` stands for the text of all lines.
    guard
      media.peek("itemSchema") != nil || media.json["schema"]?["items"] != nil
        || term.kinds != [.string]
    else {
      let cause = "the schema does not say what it holds"
      return (anyValue(for: term, because: cause), [.init(schemas: [])])
    }
    let payload = Operation.Payload(schemas: term.atoms.map(\.node))
    return (try type(of: term, at: site).withoutWrappers, [payload])
  }

  /// A schema may describe an event's data, or the event with its `data`, `event`, `id` and `retry`.
  func eventType(of media: Node, at site: Site) throws(Remark) -> Elements {
    let text: [Node] = [Node(["type": "string"], standingFor: media)]
    guard let term: Term = try elementTerm(of: media) else {
      return (.string, [.init(schemas: text)])
    }
    let leaves: [Term] = try reader.alternatives(of: term).leaves
    let keys = Set(leaves.flatMap(\.propertyKeys))
    guard keys.contains("data"), keys.isSubset(of: Self.eventFields) else {
      return (try type(ofData: term, at: site), [.init(schemas: term.dataSchemas)])
    }
    if media.peek("itemSchema") == nil, keys.isSubset(of: ["data", "id"]) {
      notes.add("read this schema as a whole event, so its \"data\" is the value", at: media)
    }
    account(for: term.atoms)
    var events: [(name: String, type: ValueType)] = []
    var payloads: [Operation.Payload] = []
    for leaf in leaves {
      account(for: leaf.atoms)
      _ = ["properties", "additionalProperties"].map(leaf.take)
      let schemas: [Node] = leaf.schemas(ofProperty: "data")
      var data: Term = try reader.term(of: schemas)
      // The fields of all events say that the data is text, and one event what that text holds.
      if data.kinds?.isEmpty == true { data = try reader.term(of: schemas.suffix(1)) }
      // The client ends the stream at this.
      guard data.constants?.map(\.value) != ["[DONE]"] else { continue }
      let names: [String] = try reader.listedTags(of: leaf, under: "event")?.map(\.spelling) ?? []
      var site: Site = site
      if leaves.count > 1 {
        site.words.parts += Words(naming: names.first ?? "message", filler: "data").parts
      }
      let type: ValueType = schemas.isEmpty ? .string : try type(ofData: data, at: site)
      events += (names.isEmpty ? ["message"] : names).map { ($0, type) }
      payloads += (names.isEmpty ? [nil] : names.map(Optional.some)).map {
        .init(event: $0, schemas: schemas.isEmpty ? text : data.dataSchemas)
      }
    }
    let groups = events.grouped(by: \.name)
    guard groups.count > 1, leaves.count > 1 else {
      return (either(events.map(\.type), at: site), payloads)
    }
    let cases: [Union.Case] = groups.map { name, events in
      var site: Site = site
      site.words.parts += Words(naming: name, filler: "data").parts
      return Union.Case(tag: .string(name), payload: either(events.map(\.type), at: site))
    }
    return (keyedUnion(cases, isOpen: true, at: site), payloads)
  }

  private func type(ofData term: Term, at site: Site) throws(Remark) -> ValueType {
    account(for: term.atoms)
    let contents: [Node] = term.take("contentSchema")
    guard contents.isEmpty else { return try type(of: contents, at: site).withoutWrappers }
    guard term.text("contentMediaType").map(MediaType.init)?.kind != .json else {
      return anyValue(for: term, because: "the schema does not say what it holds")
    }
    let isText: Bool = term.kinds == [.string] && term.constants == nil
    return isText ? .string : try type(of: term, at: site).withoutWrappers
  }
}

extension Term {
  /// The schemas of the JSON that an event's data is, or holds as text.
  fileprivate var dataSchemas: [Node] {
    let isJSON: Bool = text("contentMediaType").map(MediaType.init)?.kind == .json
    return isJSON || peek("contentSchema") != nil ? all("contentSchema") : atoms.map(\.node)
  }
}
