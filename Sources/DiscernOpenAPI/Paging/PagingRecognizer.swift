/// Tells how an operation pages from the names of its parameters and the shape of its response.
///
/// A wrong guess could end a list early, so what is in doubt is left unrecognized.
struct PagingRecognizer {
  private typealias Field = PagedCall.Field

  static let offsets: Set<String> = ["offset", "skip", "pageoffset", "startat", "startindex"]
  static let pageNumbers: Set<String> = [
    "page", "pagenumber", "pagenum", "pageno", "pageindex", "currentpage",
  ]
  /// Parameters that may take the id of the last item.
  private static let lastItems: Set<String> = ["after", "afterid", "startingafter", "startafter"]
  /// Parameters whose next value may come under the same name.
  private static let tokens: Set<String> = [
    "cursor", "nextcursor", "nexttoken", "nextpagetoken", "continue", "continuationtoken",
    "paginationtoken", "scrollid",
  ]
  private static let cursors: Set<String> = tokens.union(lastItems).union([
    "marker", "pagetoken", "pagecursor", "startcursor", "aftercursor", "pageafter", "page",
    "offset",
  ])
  private static let pageSizes: Set<String> = ["perpage", "pagesize", "maxpagesize"]
  /// Parameters and properties that show paging of a kind that no style stands for.
  private static let otherParameters: Set<String> = [
    "pageable", "pagination", "paging", "sinceid", "maxid", "continuation",
  ]
  private static let pageCounts: Set<String> = ["totalpages", "pagecount", "lastpage", "pageinfo"]
  private static let nextCursors: Set<String> = [
    "nextcursor", "nexttoken", "nextpagetoken", "nextpagecursor", "nextmarker", "endcursor",
  ]
  /// Properties whose only purpose is to continue a list.
  private static let continuations: Set<String> = nextCursors.union([
    "continuation", "continuationtoken", "paginationtoken", "scrollid",
  ])
  /// The endings of headers such as `x-ms-continuation` and `X-Next-Page`.
  private static let headerEndings: Set<String> = continuations.union(pageCounts).union([
    "cursor", "pagetoken", "nextpage", "nextlink", "nextrange", "pagination", "hasmore",
  ])
  private static let nextURLs: Set<String> = [
    "nexturl", "nexturi", "nextlink", "nexthref", "nextpageurl", "nextpageuri", "nextpagelink",
    "odatanextlink",
  ]
  private static let flags: Set<String> = [
    "hasmore", "hasnext", "hasnextpage", "hasmorepages", "moreavailable",
  ]
  /// `count` is not among them, since it is often that of one page.
  private static let totals: Set<String> = [
    "total", "totalcount", "totalentries", "totalitems", "totalresults", "totalelements",
    "totalrecords", "totalrecordcount",
  ]
  private static let lists: Set<String> = [
    "data", "items", "results", "entries", "value", "values", "records", "elements", "content",
    "resources",
  ]

  private let call: PagedCall
  private let fields: [Field]

  init(_ call: PagedCall) { (self.call, fields) = (call, call.fields) }

  /// Nil if the operation does not seem to page.
  var pager: Pager? {
    guard call.field(at: [])?.isArray == true || call.isOpaque || fields.contains(where: \.isArray)
    else { return hasContinuation ? Pager(style: .unrecognized) : nil }
    guard let style: Pager.Style = style else {
      return seemsToPage ? Pager(style: .unrecognized, items: items) : nil
    }
    var pager = Pager(style: style, items: items)
    switch style {
    case .links: return pager
    case .offset, .pageNumber:
      pager.total = fields.first { Self.totals.contains($0.word) && $0.isInteger }?.path
    default: break
    }
    pager.hasMore = hasMore?.path
    return pager
  }

  /// The one array that is plainly the list.
  var items: [String]? {
    if call.field(at: [])?.isArray == true { return [] }
    let all: [Field] = fields.filter(\.isArray)
    let arrays: [Field] = all.filter { $0.path.count == all.first?.path.count }
    let lists: [Field] = (isEntity ? arrays : all).filter { Self.lists.contains($0.word) }
    let named: [Field] = lists.filter { $0.path.count == lists.first?.path.count }
    guard named.isEmpty else { return named.count == 1 ? named[0].path : nil }
    guard !isEntity else { return nil }
    let candidates: [Field] =
      arrays.count == 1 ? arrays : arrays.filter { $0.type.core.scalarName == nil }
    return candidates.count == 1 && !["errors", "warnings", "links"].contains(candidates[0].word)
      ? candidates[0].path : nil
  }

  /// Whether the response is one thing, whose arrays are only some of its properties.
  private var isEntity: Bool {
    fields.contains {
      ["id", "gid"].contains($0.word) && ($0.path.count == 1 || $0.path[0] == "data")
    }
  }

  private var hasMore: Field? { fields.first { Self.flags.contains($0.word) && $0.type == .bool } }

  /// Whether the response says where to continue. Its list may be hidden in a union.
  private var hasContinuation: Bool {
    !isEntity && fields.contains { Self.continuations.contains($0.word) && $0.isToken }
  }

  /// Whether a header or an inner object has a sign of paging. No style reaches those places.
  private var hasSignOutOfReach: Bool {
    let inputs: Set<String> = Self.tokens.union(Self.offsets).union(Self.pageNumbers)
      .union(Self.pageSizes).union(Self.continuations).union(["pagetoken", "pagecursor"])
    return call.headerWords.contains { Self.headerEndings.contains(where: $0.hasSuffix) }
      || call.nestedParameters.contains { inputs.contains($0.word) && $0.isToken }
      || call.nestedFields.contains {
        Self.continuations.contains($0.word) || Self.flags.contains($0.word)
      }
  }

  private var seemsToPage: Bool {
    let names: Set<String> = Self.cursors.union(Self.offsets).union(Self.pageNumbers)
      .union(Self.pageSizes).union(Self.otherParameters)
    let numbers = Set(call.parameters.filter(\.isInteger).map(\.word))
    let isWindow: Bool =
      !numbers.isDisjoint(with: ["limit", "size", "count", "rows"])
      && !numbers.isDisjoint(with: ["start", "from"])
    let hasParameter: Bool = call.parameters.contains {
      names.contains($0.word) && ($0.isToken || !Self.lastItems.contains($0.word))
        && (items != nil || !$0.isInBody)
    }
    // A `since` that is a number may be the id of the last item, as at GitHub. A date only filters.
    return hasParameter || hasContinuation
      || (items != nil && !isEntity
        && (hasMore != nil || isWindow || numbers.contains("since") || hasSignOutOfReach
          || fields.contains {
            Words($0.key).parts.first == "next" || Self.pageCounts.contains($0.word)
          }))
  }

  // MARK: - Styles

  private var style: Pager.Style? {
    let links: Pager.Style? = call.hasLinkHeader && (items != nil || seemsToPage) ? .links : nil
    guard items != nil || !isEntity else { return links }
    // A switch such as `usemarker` beside `marker` means that the cursor is not the default way to page.
    let words = Set(call.parameters.map(\.word))
    let cursors: [Field] = call.parameters.filter {
      Self.cursors.contains($0.word) && $0.isToken && !words.contains("use" + $0.word)
    }
    let pairs: [(parameter: Field, next: Field, rank: Int)] = cursors.compactMap { parameter in
      next(for: parameter).map { (parameter, $0.field, $0.rank) }
    }
    if let best = pairs.min(by: { $0.rank < $1.rank }) {
      return .cursor(parameter: best.parameter.key, next: best.next.path)
    }
    if let links { return links }
    if let url: Field = fields.first(where: isNextURL), items != nil { return .nextURL(url.path) }
    if let parameter: Field = cursors.first(where: { Self.lastItems.contains($0.word) }),
      hasMore != nil || parameter.word != "after"
    {
      if hasMore != nil,
        let last: Field = fields.first(where: { $0.word == "lastid" && $0.isToken })
      {
        return .cursor(parameter: parameter.key, next: last.path)
      }
      if let items, call.elements(at: items, mayHave: "id") {
        return .afterLastItem(parameter: parameter.key, key: "id")
      }
    }
    let numbers: [Field] = call.parameters.filter { $0.isInteger && (items != nil || !$0.isInBody) }
    // SCIM, which has `itemsPerPage`, counts its `startIndex` from 1.
    if let offset: Field = numbers.first(where: { Self.offsets.contains($0.word) }),
      offset.word != "startindex" || !fields.contains(where: { $0.word == "itemsperpage" })
    {
      return call.offsetStyle(for: offset.key)
    }
    return numbers.first { Self.pageNumbers.contains($0.word) }.map {
      .pageNumber(parameter: $0.key)
    }
  }

  /// The property of the response that holds a parameter's next value. A lower rank is a closer match.
  private func next(for parameter: Field) -> (field: Field, rank: Int)? {
    let candidates: [Field] = fields.filter { $0.isToken && !isNextURL($0) }
    let word: String = parameter.word
    // The client counts a page number or an offset itself, unless the response has an optional `next_page`.
    if parameter.isInteger, word == "page" || word == "offset" {
      return candidates.first {
        $0.word == "nextpage" && word == "page" && $0.isInteger && $0.isOptional
      }.map { ($0, 0) }
    }
    func parent(of field: Field) -> String { PagedCall.word(for: field.path.dropLast().last ?? "") }
    let hasPrevious: Bool = fields.contains { $0.word == "previous" }
    let tests: [(Field) -> Bool] = [
      { $0.word == "next" + word },
      { $0.word == word && ["next", "nextpage", "cursors"].contains(parent(of: $0)) },
      { Self.nextCursors.contains($0.word) && ($0.word != "endcursor" || hasMore != nil) },
      { $0.word == "next" && (!hasPrevious || $0.mentions("cursor", "token")) },
      { $0.word == word && (Self.tokens.contains(word) || $0.mentions("next")) },
    ]
    for (rank, test) in tests.enumerated() {
      // `after` may also be a filter, so of two equal matches the other parameter is the cursor.
      if let field: Field = candidates.first(where: test) {
        return (field, 2 * rank + (Self.lastItems.contains(word) ? 1 : 0))
      }
    }
    return nil
  }

  private func isNextURL(_ field: Field) -> Bool {
    guard field.type == .string || (field.hasURLFormat && field.isToken) else { return false }
    let parents: [String] = field.path.dropLast().map(PagedCall.word)
    if ["href", "url", "uri"].contains(field.word) {
      return ["next", "nextpage"].contains(parents.last)
    }
    guard ["next", "nextpage"].contains(field.word) else {
      return Self.nextURLs.contains(field.word)
    }
    if field.hasURLFormat || parents.contains("links") || field.mentions("url", "uri", "link") {
      return true
    }
    // With no parameter that could take it, it can only be a URL.
    return field.word == "next" && !field.mentions("cursor", "token", "id", "number", "offset")
      && !call.parameters.contains { parameter in
        parameter.type == .string
          && (Self.cursors.contains(parameter.word)
            || ["next", "token", "start", "from"].contains(parameter.word))
      }
  }
}
