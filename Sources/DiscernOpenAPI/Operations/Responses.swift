import DiscernCodegen

extension OperationReader {
  /// What one successful status brings.
  private struct Success {
    let status: String
    var json: (type: ValueType, media: Media)?
    /// The entries that can only be bytes, if there is no JSON to ask for instead.
    var bytes: [Media] = []
    var isEmpty: Bool = false
  }

  private static let statusNames: [String: String] = [
    "200": "ok", "201": "created", "202": "accepted", "206": "partial", "207": "multiStatus",
  ]

  mutating func readResponses(of node: Node, into operation: inout Operation) throws(Remark) {
    let all: [(key: String, node: Node?)] =
      try files.member("responses", of: node)?.peekedMembers.filter { Self.isStatus($0.key) } ?? []
    let hasSuccess: Bool = all.contains { $0.key.hasPrefix("2") }
    let redirects: Bool = !hasSuccess && all.contains { $0.key.hasPrefix("3") }
    var successes: [Success] = []
    var (events, lines): (Operation.Response?, Operation.Response?)
    for case (let status, let entry?) in all {
      let response: Node = try files.resolved(entry.opened())
      let isSuccess: Bool =
        status.hasPrefix("2") || (!hasSuccess && !redirects && status == "default")
      let listed: Node? = try files.member("content", of: response)
      let contents: [Media] = try media(
        in: swagger?.content(of: response, status: status, isSuccess: isSuccess, in: node)
          ?? listed)
      let role: String =
        isSuccess
        ? (status == "200" || successes.allSatisfy { $0.json == nil }
          ? "" : Self.statusNames[status] ?? "status " + status) + " response"
        : status == "default" ? "error" : "error " + status
      var site: Translator.Site = site(operation, role, received)
      if isSuccess, let listed: Node = response.peek("headers") {
        let names: [String] = try files.end(of: listed).json.keys?.map { $0.lowercased() } ?? []
        operation.responseHeaders += names
        if names == ["link"] { response.take("headers") }
      }
      if response != entry {
        (site.owner, site.words) = (
          .text(""), Words(naming: response.name + " response", filler: "status")
        )
      }
      let jsons: [(type: ValueType, media: Media)] = try jsons(
        among: contents, of: response, listedAt: entry, at: site)
      let chosen =
        jsons.first { $0.media.type.text.lowercased() == "application/json" } ?? jsons.first
      var used: [Media] = chosen.map { [$0.media] } ?? []
      defer { skip(contents, but: used) }
      guard isSuccess else {
        operation.errors += chosen.map { [(status, $0.type)] } ?? []
        // The body of an error is there as bytes in any case.
        if chosen == nil { used = contents }
        for media in used where chosen == nil { takeAsBytes(media) }
        continue
      }
      func addReply(_ media: Media?, _ payloads: [Operation.Payload] = []) {
        let example: JSONValue? = media.flatMap { response.json["examples"]?[$0.type.text] }
        operation.replies.append(
          .init(status: status, media: media, payloads: payloads, swaggerExample: example))
      }
      if let media: Media = chosen?.media {
        addReply(media, [.init(schemas: media.node.peek("schema").map { [$0] } ?? [])])
      }
      if events == nil, let media: Media = contents.first(where: { $0.kind == .events }) {
        let site: Translator.Site = self.site(operation, "event", received)
        let (type, payloads) = try translator.eventType(of: media.node, at: site)
        events = Operation.Response(content: .events(type), accept: media.type.text)
        addReply(media, payloads)
        used.append(media)
      }
      if lines == nil, let media: Media = contents.first(where: { $0.kind == .lines }) {
        let site: Translator.Site = self.site(operation, "line", received)
        let (type, payloads) = try translator.lineType(of: media.node, at: site)
        lines = Operation.Response(content: .lines(type), accept: media.type.text)
        addReply(media, payloads)
        used.append(media)
      }
      var success = Success(status: status, json: chosen, isEmpty: contents.isEmpty)
      if chosen == nil { success.bytes = contents.filter { ![.events, .lines].contains($0.kind) } }
      for media in success.bytes {
        takeAsBytes(media)
        addReply(media)
      }
      if contents.isEmpty { addReply(nil) }
      used += success.bytes
      successes.append(success)
    }
    operation.responses = [whole(successes, of: operation, redirects: redirects), events, lines]
      .compactMap { $0 }
    if operation.responses.isEmpty { operation.responses = [.init(content: .nothing)] }
  }

  private static func isStatus(_ key: String) -> Bool {
    key == "default"
      || (key.utf8.count == 3 && key.utf8.allSatisfy { $0.isDigit || $0.isOne(of: "Xx") })
  }

  /// The types of a response's JSON entries, which go into the index.
  private mutating func jsons(
    among contents: [Media], of response: Node, listedAt entry: Node, at site: Translator.Site
  ) throws(Remark) -> [(type: ValueType, media: Media)] {
    var all: [(type: ValueType, media: Media)] = []
    for media in contents where media.kind == .json {
      let type: ValueType = try type(of: media, at: site)
      all.append((type, media))
      guard let place: String = media.node.peek("schema")?.place else { continue }
      index.append((place, type))
      if response != entry, place.hasPrefix(response.place) {
        index.append((entry.place + place.dropFirst(response.place.count), type))
      }
    }
    return all
  }

  /// The response that is read in one piece. Nil if there are only streams, or no body at all.
  private func whole(_ successes: [Success], of operation: Operation, redirects: Bool) -> Operation
    .Response?
  {
    let bytes: [Media] = successes.flatMap(\.bytes)
    let jsons: [(status: String, type: ValueType, media: Media)] = successes.compactMap { success in
      success.json.map { (success.status, $0.type, $0.media) }
    }
    guard bytes.isEmpty, let first = jsons.first, operation.method != "HEAD" else {
      guard !bytes.isEmpty || redirects else { return nil }
      for json in jsons where !bytes.isEmpty {
        notes.add("RawBody, since another success is not JSON", at: json.media.node)
      }
      let accepted: [String] = (bytes + jsons.map(\.media)).map(\.type.text).uniqued()
      // What is bytes under the name of JSON may come under any name.
      let isAny: Bool = accepted.isEmpty || bytes.allSatisfy { $0.type.kind == .json }
      return .init(content: .bytes, accept: isAny ? "*/*" : accepted.joined(separator: ", "))
    }
    let accepted: [String] = jsons.map(\.media.type).map {
      $0.isConcrete && $0.essence != "application/json" ? $0.text : "application/json"
    }.uniqued()
    var type: ValueType = first.type.unwrapped
    var tags: [(status: Int, tag: String)] = []
    // Two inline schemas that are spelled alike have not been merged into one type yet.
    let groups = jsons.grouped { json in
      jsons.first { $0.media.node.json["schema"] == json.media.node.json["schema"] }?.type.unwrapped
    }
    if groups.count > 1 {
      var names = UniqueNames()
      var cases: [Union.Case] = []
      for (_, members) in groups {
        let payload: ValueType = members[0].type.unwrapped
        let name: String = names.claim(firstOf: [
          translator.caseName(for: payload) ?? Self.statusNames[members[0].status]
            ?? "status" + members[0].status.uppercased()
        ])
        cases.append(Union.Case(tag: .string(name), payload: payload))
        tags += members.map { (Int($0.status) ?? 0, name) }
      }
      tags = (tags + [(0, tags[0].tag)]).uniqued(by: \.status)
      type = translator.keyedUnion(cases, isOpen: false, at: site(operation, "result", received))
    }
    let mayBeNil: Bool =
      successes.contains(where: \.isEmpty) || jsons.contains(where: \.type.isOptional)
    return .init(
      content: .json(mayBeNil ? type.optional : type),
      accept: accepted == ["application/json"] ? nil : accepted.joined(separator: ", "), tags: tags)
  }
}
