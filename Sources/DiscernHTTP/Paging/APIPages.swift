import Foundation

/// The pages of a list that `Link` headers connect. Each is fetched when the loop asks for it.
///
///     for try await page in client.pages(request) { print(page.value.count) }
///
/// Links are followed by the rules of redirects: another origin gets no credentials, and a link
/// from https to http is an error. Within the origin, a link keeps the query of the base URL. A
/// link with an `anchor` is ignored, and a link back to an earlier page is an error.
///
/// After `BearerAuthenticator.setToken`, the next page is an error, so that one user's cursor is
/// never sent with another user's token.
public struct APIPages<Value>: AsyncSequence {
  /// One page.
  public typealias Element = APIResponse<Value>

  let fetcher: PageFetcher<Value>

  /// Starts at the first page.
  public func makeAsyncIterator() -> AsyncIterator {
    AsyncIterator(fetcher: fetcher) { LinkHeader.next(in: $0.headers).map { .link($0) } }
  }

  /// Fetches one page after another.
  public struct AsyncIterator: AsyncIteratorProtocol {
    fileprivate typealias PageLocation = PageFetcher<Value>.PageLocation

    private var fetcher: PageFetcher<Value>
    private let location: (APIResponse<Value>) throws -> PageLocation?
    private var previous: APIResponse<Value>?
    private var hasStarted: Bool = false

    fileprivate init(
      fetcher: PageFetcher<Value>, location: @escaping (APIResponse<Value>) throws -> PageLocation?
    ) {
      (self.fetcher, self.location) = (fetcher, location)
    }

    /// The next page, or nil after the last one or an error.
    public nonisolated(nonsending) mutating func next() async throws -> APIResponse<Value>? {
      guard
        let next: PageLocation = hasStarted ? try previous.take().flatMap(location) : fetcher.start
      else {
        return nil
      }
      hasStarted = true
      previous = try await fetcher.fetch(next)
      return previous
    }

    /// The next page, for `for await` loops.
    public mutating func next(isolation actor: isolated (any Actor)?) async throws
      -> APIResponse<Value>?
    {
      try await next()
    }
  }
}

extension APIPages: Sendable where Value: Sendable {}

/// The pages of a list for which your closure makes each next request. Each page is fetched when
/// the loop asks for it.
///
///     let pages = client.pages(first) { $0.value.cursor.map(request(after:)) }
///     for try await page in pages { print(page.value.users) }
///
/// A cursor may stay the same, as a scroll id does. It is an error if the same request gives the
/// same page again.
public struct APICursorPages<Value>: AsyncSequence {
  let pages: APIPages<Value>
  let next: (APIResponse<Value>) throws -> APIRequest<Value>?

  /// Starts at the first page.
  public func makeAsyncIterator() -> APIPages<Value>.AsyncIterator {
    .init(fetcher: pages.fetcher) { [next] in try next($0).map { .request($0.untyped) } }
  }
}
