import Foundation

/// The pages of a paginated response. Each is fetched when the loop asks for it.
///
/// Links are followed by the rules of redirects: another origin gets no credentials, and https
/// never steps down to http. A link back to an earlier page is an error.
public struct APIPages<Value>: AsyncSequence {
  /// One page.
  public typealias Element = APIResponse<Value>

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
      case end
    }

    private let pages: APIPages
    private var position: Position = .start
    private var visited: Set<URL> = []

    fileprivate init(pages: APIPages) { self.pages = pages }

    /// The next page, or nil after the last one or an error.
    public nonisolated(nonsending) mutating func next() async throws -> APIResponse<Value>? {
      let current: Position = position
      position = .end
      let hop: Hop
      switch current {
      case .start: hop = try await pages.client.prepare(pages.request, accepting: APIClient.json)
      case .after(let previous, let link): hop = try previous.following(link, asGet: true)
      case .end: return nil
      }
      if hop.request.method == "GET", !visited.insert(hop.request.url).inserted {
        let cause = "the link to the next page leads back to an earlier one"
        throw URLError(.httpTooManyRedirects, cause, at: hop.request.url)
      }
      let raw: RawResponse = try await pages.client.fetch(hop)
      let page: APIResponse<Value> = try await pages.decoder.decode(raw, by: pages.client.decoder)
      if let link: String = LinkHeader.next(in: raw.headers) {
        position = .after(raw.hop, link: link)
      }
      return page
    }

    /// The next page, for `for await` loops.
    public mutating func next(isolation actor: isolated (any Actor)?) async throws
      -> APIResponse<Value>?
    {
      try await next()
    }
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
