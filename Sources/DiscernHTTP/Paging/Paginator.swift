import Foundation

/// Works out the request for each next page by a `Paging`, and leaves out repeated items.
struct Paginator<Page, Item> {
  typealias PageLocation = PageFetcher<Page>.PageLocation

  let paging: Paging<Page>
  let client: APIClient
  /// The hashes of the pages so far, and of those items that have an id.
  private var seenPages: Set<Int> = []
  private var seenItems: Set<ItemHash> = []
  private var pageCount: Int = 0
  /// How many items the server has sent, less a page that it sent twice.
  private var itemCount: Int = 0
  /// Whether the server has sent a `Link` header. From then on, links replace counting.
  private var hasLinks: Bool = false

  init(paging: Paging<Page>, client: APIClient) { (self.paging, self.client) = (paging, client) }

  /// Returns the page's new items. An item with an id is left out if an earlier page had it,
  /// since a change to the list has pushed it onto this page.
  mutating func take(_ items: [Item], made prepared: PreparedRequest) throws -> [Item] {
    pageCount += 1
    guard !items.isEmpty else { return [] }
    let hashes: [ItemHash] = items.map { ItemHash(of: $0) }
    let new: [Item] = zip(items, hashes).compactMap { seenItems.contains($1) ? nil : $0 }
    seenItems.formUnion(hashes.filter { $0.id != nil })
    // Distinct ids identify a repeated page even when its other values change, as signed URLs do.
    let ids: [Int] = hashes.compactMap(\.id)
    if seenPages.insert(Set(ids).count == items.count ? ids.hashValue : hashes.hashValue).inserted {
      itemCount += items.count
      return new
    }
    // The first request had no page number. If page 1 repeats it, the server counts from 1.
    if case .pageNumber(let name) = paging.style, pageCount == 2,
      try number(name, in: prepared) == 1
    {
      return []
    }
    throw fault("the server has sent the same page again, so it ignores the paging", at: prepared)
  }

  /// Where the page after this one is, or nil if this is the last.
  mutating func location(
    after page: APIResponse<Page>, items: [Item], made prepared: PreparedRequest
  ) throws -> PageLocation? {
    let hasMore: Bool? = try scalar(at: paging.hasMore, of: page.value)?.bool
    guard hasMore != false else { return nil }
    let total: Int? = try scalar(at: paging.total, of: page.value)?.int
    if hasMore == nil, let total, itemCount == total, total > 0 { return nil }
    let next: PageLocation? = try location(
      by: paging.style, after: page, items: items, made: prepared)
    guard next != nil || hasMore != true else {
      throw fault(
        "the server says that there are more items, but not how to get them", at: prepared)
    }
    return next
  }

  private mutating func location(
    by style: Paging<Page>.Style, after page: APIResponse<Page>, items: [Item],
    made prepared: PreparedRequest
  ) throws -> PageLocation? {
    let link: PageLocation? = LinkHeader.next(in: page.headers).map { .link($0) }
    switch style {
    case .links, .unrecognized:
      return link
    case .nextURL(let url):
      return try present(url(page.value))?.text.map { .link($0) }
    case .cursor(let name, let cursor):
      return try present(cursor(page.value)).map { try setting(name, to: $0, in: prepared) }
    case .afterLastItem(let name, let key):
      guard let last: Item = items.last else { return nil }
      let members: [ParameterValue.Member]? = try (last as? any Encodable).flatMap(present)?.members
      guard let id: ParameterValue = members?.first(where: { $0.key == key })?.value, !id.isNull
      else {
        throw fault("the last item has no \(key.quotedForMessage()) to go on from", at: prepared)
      }
      return try setting(name, to: id, in: prepared)
    case .offset(let name, _), .pageNumber(let name):
      hasLinks = hasLinks || link != nil
      guard !hasLinks, !items.isEmpty else { return link }
      let step: Int = if case .offset = style { items.count } else { 1 }
      let (next, overflow) = try number(name, in: prepared).addingReportingOverflow(step)
      guard !overflow else { throw fault("\(name.quotedForMessage()) is too large", at: prepared) }
      return try setting(name, to: .scalar(JSONValue(next)), in: prepared)
    }
  }

  // MARK: - Values of the page

  /// Nil for nil and for an empty string.
  private func present(_ value: any Encodable) throws -> ParameterValue? {
    let encoded: ParameterValue = try ParameterEncoder(following: client.encoder).value(of: value)
    return encoded.text == "" ? nil : encoded
  }

  private func scalar(at path: PartialKeyPath<Page>?, of page: Page) throws -> JSONValue? {
    guard let path, let value = page[keyPath: path] as? any Encodable,
      case .scalar(let json)? = try present(value)
    else { return nil }
    return json
  }

  // MARK: - The parameter

  /// The number that the request has for a parameter, or else the first.
  private func number(_ name: String, in prepared: PreparedRequest) throws -> Int {
    let text: String? =
      paging.isInBody
      ? try body(of: prepared)[name].flatMap { $0.isNull ? nil : $0.string ?? $0.description }
      : prepared.request.url.queryValue(name)
    guard let text else {
      if case .offset(_, let first) = paging.style { return first }
      return 0
    }
    guard let number = Int(text) else {
      throw fault("\(name.quotedForMessage()) is no whole number to count on from", at: prepared)
    }
    return number
  }

  private func setting(_ name: String, to value: ParameterValue, in prepared: PreparedRequest)
    throws -> PageLocation
  {
    let context = EncodingContext(json: client.encoder, arrayStyle: .repeated)
    var next: PreparedRequest = prepared
    if paging.isInBody {
      var json: JSONValue = try body(of: prepared)
      json[name] = try JSONValue(encoding: value, using: client.encoder)
      next.request.body = try DiscernEncoder().encode(json)
      next.request.headers["Content-Type"] =
        prepared.request.headers["Content-Type"] ?? APIClient.json
    } else {
      let pairs: [Parameter.Pair] = try Parameter(name: name, value: value).pairs(
        in: .query, context: context)
      next.request.url = prepared.request.url.replacing(
        pairs.map { URLQueryItem(name: $0.name, value: $0.text) })
    }
    return .changed(next)
  }

  private func body(of prepared: PreparedRequest) throws -> JSONValue {
    guard prepared.request.content != nil else { return [:] }
    guard let json: JSONValue = prepared.request.body.flatMap(JSONValue.init(parsing:)),
      json.keys != nil
    else {
      throw URLError(.badURL, "paging needs a body that is a JSON object", at: prepared.request.url)
    }
    return json
  }

  private func fault(_ cause: String, at prepared: PreparedRequest) -> URLError {
    URLError(.badServerResponse, cause, at: prepared.request.url)
  }
}
