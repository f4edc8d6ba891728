import Foundation

/// Fetches the pages of one loop over `pages` or `items`, and throws if they form a cycle.
struct PageFetcher<Value> {
  /// Where the next page is.
  enum PageLocation {
    /// At a URL that the server has named.
    case link(String)
    case request(APIRequest<Never>)
    /// At the last request, with a parameter changed.
    case changed(PreparedRequest)
  }

  private let client: APIClient
  private let first: APIRequest<Never>
  private let decoder: any PageDecoder<Value>
  /// The last request, as it was made and as it was answered after all redirects.
  private(set) var last: (made: PreparedRequest, answered: PreparedRequest)?
  /// The hashes of the links so far, and of the other requests with their answers.
  private var visited: Set<Int> = []
  private var previous: (request: Int, value: Value)?

  init(client: APIClient, request: APIRequest<Value>, decoder: any PageDecoder<Value>) {
    (self.client, first, self.decoder) = (client, request.untyped, decoder)
  }

  var start: PageLocation { .request(first) }

  nonisolated(nonsending) mutating func fetch(_ location: PageLocation) async throws -> APIResponse<
    Value
  > {
    var prepared: PreparedRequest
    switch location {
    case .request(let request):
      let types: String? = RawBody.stands(for: Value.self) ? nil : APIClient.json
      prepared = try await client.prepare(request, accepting: types)
    case .changed(let changed): prepared = changed
    case .link(let link):
      guard let answered: PreparedRequest = last?.answered else { throw URLError(.badURL) }
      prepared = try answered.following(link: link, under: first.base(under: client.baseURL))
      guard !visited.contains(Self.hash(of: prepared.request)) else {
        throw cycleError(at: prepared, by: "link")
      }
    }
    // All pages are one call, so that none is sent in another user's session.
    prepared.request.call = last?.made.request.call ?? prepared.request.call
    prepared.request.isLaterPage = last != nil
    let raw: RawResponse = try await client.fetch(prepared)
    let page: APIResponse<Value> = try await decoder.decode(raw, by: client.decoder)
    last = (prepared, raw.prepared)
    // A scroll cursor stays the same from page to page, so a cycle needs the same request and the
    // same page. Bodies may differ in a timestamp, so the decoded values are compared too. Hashing
    // a value is slow, so that starts only when a request repeats.
    let request: Int = Self.hash(of: prepared.request)
    var answers: [Int] = [raw.body.wholeHash]
    if !visited.insert(request).inserted {
      if let previous {
        visited.insert([previous.request, contentHash(of: previous.value)].hashValue)
      }
      answers.append(contentHash(of: page.value))
    }
    guard answers.allSatisfy({ visited.insert([request, $0].hashValue).inserted }) else {
      throw cycleError(at: prepared, by: "cursor")
    }
    previous = (request, page.value)
    return page
  }

  private static func hash(of request: TransportRequest) -> Int {
    var hasher = Hasher()
    hasher.combine(request.method)
    hasher.combine(request.url.absoluteString)
    hasher.combine(request.body?.wholeHash)
    return hasher.finalize()
  }

  private func cycleError(at prepared: PreparedRequest, by means: String) -> URLError {
    let cause = "the \(means) to the next page leads back to an earlier one"
    return URLError(.httpTooManyRedirects, cause, at: prepared.request.url)
  }
}

// `decoder` holds only the conformance of `Value`.
extension PageFetcher: @unchecked Sendable where Value: Sendable {}

/// Decodes a page. This is a protocol because the runtime before iOS 26 cannot describe the type of
/// a closure that is `nonisolated(nonsending)`.
protocol PageDecoder<Value> {
  associatedtype Value

  nonisolated(nonsending) func decode(_ page: RawResponse, by decoder: JSONDecoder) async throws
    -> APIResponse<Value>
}

struct ConcurrentPageDecoder<Value: Decodable & Sendable>: PageDecoder {
  nonisolated(nonsending) func decode(_ page: RawResponse, by decoder: JSONDecoder) async throws
    -> APIResponse<Value>
  {
    try await page.decodedConcurrently(by: decoder)
  }
}

struct IsolatedPageDecoder<Value: Decodable>: PageDecoder {
  nonisolated(nonsending) func decode(_ page: RawResponse, by decoder: JSONDecoder) async throws
    -> APIResponse<Value>
  {
    try page.decoded(by: decoder)
  }
}
