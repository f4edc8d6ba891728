import Foundation

/// How to get from one page of a list to the next, for `APIClient.items`.
///
///     client.items(request, at: \.orders, paging: .cursor("after", next: \.nextCursor))
///
/// Its key paths are followed only where the pages are used, which may be on an actor.
public struct Paging<Page>: @unchecked Sendable {
  enum Style {
    case links
    case nextURL((Page) -> any Encodable)
    case cursor(String, (Page) -> any Encodable)
    case afterLastItem(String, key: String)
    case offset(String, first: Int)
    case pageNumber(String)
    case unrecognized
  }

  let style: Style
  private(set) var isInBody: Bool = false
  /// A boolean that says whether more pages follow.
  private(set) var hasMore: PartialKeyPath<Page>?
  /// The number of items on all pages.
  private(set) var total: PartialKeyPath<Page>?

  /// Follows the header `Link: <…>; rel="next"`.
  public static var links: Paging { Paging(style: .links) }

  /// Follows a URL in the page, until that is nil or empty.
  public static func nextURL(_ url: KeyPath<Page, some Encodable>) -> Paging {
    Paging(style: .nextURL { $0[keyPath: url] })
  }

  /// Sends the page's cursor as a parameter, until that is nil or empty.
  public static func cursor(_ parameter: String, next: KeyPath<Page, some Encodable>) -> Paging {
    Paging(style: .cursor(parameter) { $0[keyPath: next] })
  }

  /// Sends what the last item has under `key` in its JSON as a parameter, until a page is empty.
  public static func afterLastItem(_ parameter: String, key: String = "id") -> Paging {
    Paging(style: .afterLastItem(parameter, key: key))
  }

  /// Sends the number of items so far as a parameter, until a page is empty. `first` is the offset of
  /// the first item.
  public static func offset(_ parameter: String, from first: Int = 0) -> Paging {
    Paging(style: .offset(parameter, first: first))
  }

  /// Counts pages in a parameter, until one is empty. The server may count from 0 or from 1.
  public static func pageNumber(_ parameter: String) -> Paging {
    Paging(style: .pageNumber(parameter))
  }

  /// Marks a list whose way of paging the generator did not recognize. `items` then throws, so that
  /// the first page is not mistaken for the whole list.
  public static var unrecognized: Paging { Paging(style: .unrecognized) }

  /// This paging, with its parameter in the JSON body instead of the query.
  public var inBody: Paging {
    var copy: Paging = self
    copy.isInBody = true
    return copy
  }

  /// This paging, ending at the first page whose `hasMore` is false. If `hasMore` is true and there
  /// is no next page, the loop throws.
  public func whileTrue(_ hasMore: KeyPath<Page, some Encodable>) -> Paging {
    var copy: Paging = self
    copy.hasMore = hasMore
    return copy
  }

  /// This paging, ending once `total` items have arrived. That saves the request for an empty page.
  public func upToTotal(_ total: KeyPath<Page, some Encodable>) -> Paging {
    var copy: Paging = self
    copy.total = total
    return copy
  }
}

/// A response that is one page of a list. Generated types conform, so that `items` needs no key path.
///
///     extension OrderPage: ItemPage { var pageItems: [Order] { orders } }
public protocol ItemPage {
  /// One element of the list.
  associatedtype PageItem

  /// The elements on this page.
  var pageItems: [PageItem] { get }
}

extension Array: ItemPage {
  /// The array itself.
  public var pageItems: [Element] { self }
}

extension Optional: ItemPage where Wrapped: ItemPage {
  /// The items of the page, or an empty array if there is no page.
  public var pageItems: [Wrapped.PageItem] { self?.pageItems ?? [] }
}
