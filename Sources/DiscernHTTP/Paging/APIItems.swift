import Foundation

/// The items of all pages of a list. A page is fetched only when the loop needs it.
///
///     for try await order in client.items(request, at: \.orders, paging: .offset("offset")) { … }
///
/// The loop throws if the server sends a page again, or says that there are more items but not
/// where. If a change to the list pushes an `Identifiable` item onto the next page, the item comes
/// only once.
public struct APIItems<Page, Element>: AsyncSequence {
  fileprivate let start: AsyncIterator

  /// Starts at the first page.
  public func makeAsyncIterator() -> AsyncIterator { start }

  /// Gives one item after another.
  public struct AsyncIterator: AsyncIteratorProtocol, CustomReflectable {
    fileprivate var fetcher: PageFetcher<Page>
    fileprivate var paginator: Paginator<Page, Element>
    fileprivate let items: (Page) -> [Element]
    fileprivate var unread: ArraySlice<Element> = []
    fileprivate var previous: APIResponse<Page>?
    fileprivate var hasStarted: Bool = false

    /// An empty mirror, since the cursor of the next page may be a credential.
    public var customMirror: Mirror { Mirror(self, children: [:]) }

    /// The next item, or nil after the last one or an error.
    public nonisolated(nonsending) mutating func next() async throws -> Element? {
      while unread.isEmpty {
        guard let location: PageFetcher<Page>.PageLocation = try nextLocation() else { return nil }
        let page: APIResponse<Page> = try await fetcher.fetch(location)
        guard let prepared: PreparedRequest = fetcher.last?.made else { return nil }
        unread = try paginator.take(items(page.value), made: prepared)[...]
        previous = page
      }
      return unread.popFirst()
    }

    /// The next item, for `for await` loops.
    public mutating func next(isolation actor: isolated (any Actor)?) async throws -> Element? {
      try await next()
    }

    private mutating func nextLocation() throws -> PageFetcher<Page>.PageLocation? {
      guard hasStarted else {
        hasStarted = true
        guard case .unrecognized = paginator.paging.style else { return fetcher.start }
        let cause =
          "it is not known how this list pages; pass `paging:` to `items`, or give its operation `x-paging`"
        throw URLError(.unsupportedURL, cause, at: nil)
      }
      guard let page: APIResponse<Page> = previous.take(),
        let prepared: PreparedRequest = fetcher.last?.made
      else {
        return nil
      }
      return try paginator.location(after: page, items: items(page.value), made: prepared)
    }
  }
}

// It holds only key paths besides the client and the request.
extension APIItems: @unchecked Sendable where Page: Sendable, Element: Sendable {}

extension APIClient {
  /// Every item of every page. Pages are decoded off the caller's actor.
  ///
  /// - Parameters:
  ///   - request: The request for the first page, which is an array or a generated type.
  ///   - paging: Nil is the request's own `paging`, which a generated one has, or else `.links`.
  /// - Returns: A sequence that starts at the first page each time it is iterated.
  public func items<Page: ItemPage & Decodable & Sendable>(
    _ request: APIRequest<Page>, paging: Paging<Page>? = nil
  ) -> APIItems<Page, Page.PageItem> {
    items(of: pages(request), paging ?? request.paging) { $0.pageItems }
  }

  /// Every item of every page. Pages are decoded on the caller's actor.
  public func items<Page: ItemPage & Decodable>(
    _ request: APIRequest<Page>, paging: Paging<Page>? = nil
  )
    -> APIItems<Page, Page.PageItem>
  {
    items(of: pages(request), paging ?? request.paging) { $0.pageItems }
  }

  /// Every item in the array at a key path of every page. Pages are decoded off the caller's actor.
  public func items<Page: Decodable & Sendable, List: ItemPage>(
    _ request: APIRequest<Page>, at list: KeyPath<Page, List>, paging: Paging<Page>? = nil
  ) -> APIItems<Page, List.PageItem> {
    items(of: pages(request), paging ?? request.paging) { $0[keyPath: list].pageItems }
  }

  /// Every item in the array at a key path of every page. Pages are decoded on the caller's actor.
  public func items<Page: Decodable, List: ItemPage>(
    _ request: APIRequest<Page>, at list: KeyPath<Page, List>, paging: Paging<Page>? = nil
  ) -> APIItems<Page, List.PageItem> {
    items(of: pages(request), paging ?? request.paging) { $0[keyPath: list].pageItems }
  }

  private func items<Page, Item>(
    of pages: APIPages<Page>, _ paging: Paging<Page>?, items: @escaping (Page) -> [Item]
  ) -> APIItems<Page, Item> {
    let paginator = Paginator<Page, Item>(paging: paging ?? .links, client: self)
    return APIItems(start: .init(fetcher: pages.fetcher, paginator: paginator, items: items))
  }
}
