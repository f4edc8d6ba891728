import Foundation

/// The pages of a paginated response. Each is fetched when the loop asks for it.
///
/// Links are followed by the rules of redirects: another origin gets no credentials, and https
/// never steps down to http. A link back to an earlier page is an error.
public struct APIPages<Value>: AsyncSequence {
  /// One page.
  public typealias Element = APIResponse<Value>

  typealias Next = (APIResponse<Value>) throws -> APIRequest<Value>?

  private let client: APIClient
  private let request: APIRequest<Never>
  private let decoder: any PageDecoder<Value>

  init(client: APIClient, request: APIRequest<Value>, decoder: any PageDecoder<Value>) {
    self.client = client
    self.request = request.untyped
    self.decoder = decoder
  }

  /// Starts at the first page.
  public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(pages: self) }

  /// Fetches one page after another.
  public struct AsyncIterator: AsyncIteratorProtocol {
    private enum Position {
      case start
      case after(Hop, link: String)
      case following(APIResponse<Value>, by: Next)
      case end
    }

    /// What makes two requests ask for the same page.
    private struct Identity: Hashable {
      let method: String
      let url: URL
      let body: Data?
      var headers: HTTPHeaders = [:]
      /// A hash of the response's body.
      var answer: Int?
    }

    private let pages: APIPages
    /// Nil follows links.
    private let makeNext: Next?
    private var position: Position = .start
    private var visited: Set<Identity> = []

    fileprivate init(pages: APIPages, next: Next? = nil) {
      self.pages = pages
      makeNext = next
    }

    /// The next page, or nil after the last one or an error.
    public nonisolated(nonsending) mutating func next() async throws -> APIResponse<Value>? {
      let current: Position = position
      position = .end
      let types: String? = RawBody.stands(for: Value.self) ? nil : APIClient.json
      let hop: Hop
      switch current {
      case .start: hop = try await pages.client.prepare(pages.request, accepting: types)
      case .after(let previous, let link): hop = try previous.following(link, asGet: true)
      case .following(let page, let next):
        guard let request: APIRequest<Value> = try next(page) else { return nil }
        hop = try await pages.client.prepare(request.untyped, accepting: types)
      case .end: return nil
      }
      var identity = Identity(
        method: hop.request.method, url: hop.request.url, body: hop.request.body)
      if makeNext != nil { identity.headers = hop.request.headers }
      try visit(identity)
      let raw: RawResponse = try await pages.client.fetch(hop)
      // A header may hold the cursor, or just be new each time. The answer tells which.
      if makeNext != nil {
        var hasher = Hasher()
        raw.body.withUnsafeBytes { hasher.combine(bytes: $0) }
        (identity.headers, identity.answer) = ([:], hasher.finalize())
        try visit(identity)
      }
      let page: APIResponse<Value> = try await pages.decoder.decode(raw, by: pages.client.decoder)
      if let makeNext {
        position = .following(page, by: makeNext)
      } else if let link: String = LinkHeader.next(in: raw.headers) {
        position = .after(raw.hop, link: link)
      }
      return page
    }

    private mutating func visit(_ identity: Identity) throws {
      guard !visited.insert(identity).inserted else { return }
      let cause =
        "the \(makeNext == nil ? "link" : "cursor") to the next page leads back to an earlier one"
      throw URLError(.httpTooManyRedirects, cause, at: identity.url)
    }

    /// The next page, for `for await` loops.
    public mutating func next(isolation actor: isolated (any Actor)?) async throws
      -> APIResponse<Value>?
    {
      try await next()
    }
  }
}

/// The pages of a response that holds the cursor of the next one. Each is fetched when the loop asks for it.
///
/// A request that repeats an earlier one, in URL and body, and in its headers or its answer, is an error.
public struct APICursorPages<Value>: AsyncSequence {
  let pages: APIPages<Value>
  let next: APIPages<Value>.Next

  /// Starts at the first page.
  public func makeAsyncIterator() -> APIPages<Value>.AsyncIterator {
    .init(pages: pages, next: next)
  }
}

// `decoder` holds only the conformance of `Value`.
extension APIPages: @unchecked Sendable where Value: Sendable {}

/// Decodes a page. It is no closure, since the runtime before iOS 26 cannot describe the type of one
/// that is `nonisolated(nonsending)`.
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
