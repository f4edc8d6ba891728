import Foundation

/// The pages of a paginated response. Each is fetched when the loop asks for it.
///
/// Links are followed by the rules of redirects: another origin gets no credentials, and https
/// never steps down to http. A link back to an earlier page is an error.
public struct APIPages<Value>: AsyncSequence {
  typealias Decode = nonisolated(nonsending) (RawResponse) async throws -> APIResponse<Value>

  /// One page.
  public typealias Element = APIResponse<Value>

  private let client: APIClient
  private let request: APIRequest<Never>
  private let decode: Decode

  init(client: APIClient, request: APIRequest<Value>, decode: @escaping Decode) {
    self.client = client
    self.request = request.untyped
    self.decode = decode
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
        let cause: String = "the link to the next page leads back to an earlier one"
        throw URLError(.httpTooManyRedirects, cause, at: hop.request.url)
      }
      let raw: RawResponse = try await pages.client.fetch(hop)
      let page: APIResponse<Value> = try await pages.decode(raw)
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

// `decode` holds only the decoder, which is `Sendable`, and the conformance of `Value`.
extension APIPages: @unchecked Sendable where Value: Sendable {}
