import Discern

/// One whole sample.
@Record
public struct ReleasedModel: Hashable, Sendable {
  /// The value of `thread`.
  public let thread: [ReleasedModelThread]
  /// The value of `chat`.
  public let chat: [Chat]
  /// The value of `blocks`.
  public let blocks: Blocks
  /// The value of `values`.
  public let values: Values
  /// The value of `package`.
  public let package: Package
  /// The value of `chain`.
  public let chain: ReleasedModelChain

  /// Creates a value from its properties.
  public init(
    thread: [ReleasedModelThread],
    chat: [Chat],
    blocks: Blocks,
    values: Values,
    package: Package,
    chain: ReleasedModelChain
  ) {
    self.thread = thread
    self.chat = chat
    self.blocks = blocks
    self.values = values
    self.package = package
    self.chain = chain
  }
}

/// A value at `$.thread[]`.
@Record
public struct ReleasedModelThread: Hashable, Sendable {
  /// The value of `kind`.
  public let kind: String
  /// The value of `data`.
  public let data: ThreadData

  /// Creates a value from its properties.
  public init(kind: String, data: ThreadData) {
    self.kind = kind
    self.data = data
  }
}

/// A value at `$.thread[].data`.
@Record
public struct ThreadData: Hashable, Sendable {
  /// The value of `after`.
  public let after: JSONValue?
  /// The value of `dist`.
  public let dist: Int?
  /// The value of `children`.
  public let children: [Child]

  /// Creates a value from its properties.
  public init(after: JSONValue? = nil, dist: Int? = nil, children: [Child]) {
    self.after = after
    self.dist = dist
    self.children = children
  }
}

/// A value at `$.thread[].data.children[]`.
@Union(tag: "kind", content: "data")
public enum Child: Hashable, Sendable {
  case t3(T3Child)
  case t1(T1Child)
  case more(MoreChild)
  @Otherwise case unknown(JSONValue)
}

/// A case of the values at `$.thread[].data.children[].data`.
@Record(names: .snakeCase)
public struct T3Child: Hashable, Sendable {
  /// The value of `id`.
  public let id: String
  /// The value of `title`.
  public let title: String
  /// The value of `author`.
  public let author: String
  /// The value of `score`.
  public let score: Int
  /// The value of `upvote_ratio`.
  public let upvoteRatio: Double
  /// The value of `edited`.
  public let edited: Bool
  /// The value of `url`.
  public let url: URL
  /// The value of `num_comments`.
  public let numComments: Int
  /// The value of `created_utc`.
  public let createdUTC: Double

  /// Creates a value from its properties.
  public init(
    id: String,
    title: String,
    author: String,
    score: Int,
    upvoteRatio: Double,
    edited: Bool,
    url: URL,
    numComments: Int,
    createdUTC: Double
  ) {
    self.id = id
    self.title = title
    self.author = author
    self.score = score
    self.upvoteRatio = upvoteRatio
    self.edited = edited
    self.url = url
    self.numComments = numComments
    self.createdUTC = createdUTC
  }
}

/// A case of the values at `$.thread[].data.children[].data`.
@Record(names: .snakeCase)
public struct T1Child: Hashable, Sendable {
  /// The value of `id`.
  public let id: String
  /// The value of `parent_id`.
  public let parentID: String
  /// The value of `author`.
  public let author: String
  /// The value of `body`.
  public let body: String
  /// The value of `score`.
  public let score: Int
  /// The value of `depth`.
  public let depth: Int
  /// The value of `edited`.
  public let edited: BoolOrDouble
  /// The value of `created_utc`.
  public let createdUTC: Double
  /// The value of `replies`.
  public let replies: StringOrReleasedModelThread

  /// Creates a value from its properties.
  public init(
    id: String,
    parentID: String,
    author: String,
    body: String,
    score: Int,
    depth: Int,
    edited: BoolOrDouble,
    createdUTC: Double,
    replies: StringOrReleasedModelThread
  ) {
    self.id = id
    self.parentID = parentID
    self.author = author
    self.body = body
    self.score = score
    self.depth = depth
    self.edited = edited
    self.createdUTC = createdUTC
    self.replies = replies
  }
}

/// A value at `$.thread[].data.children[].data.edited`.
@Union(.untagged)
public enum BoolOrDouble: Hashable, Sendable {
  case bool(Bool)
  case double(Double)
}

/// A value at `$.thread[].data.children[].data.replies`.
@Union(.untagged)
public enum StringOrReleasedModelThread: Hashable, Sendable {
  case string(String)
  case object(ReleasedModelThread)
}

/// A case of the values at `$.thread[].data.children[].data`.
@Record(names: .snakeCase)
public struct MoreChild: Hashable, Sendable {
  /// The value of `id`.
  public let id: String
  /// The value of `parent_id`.
  public let parentID: String
  /// The value of `count`.
  public let count: Int
  /// The value of `depth`.
  public let depth: Int
  /// The value of `children`.
  public let children: [String]

  /// Creates a value from its properties.
  public init(id: String, parentID: String, count: Int, depth: Int, children: [String]) {
    self.id = id
    self.parentID = parentID
    self.count = count
    self.depth = depth
    self.children = children
  }
}

/// A value at `$.chat[]`.
@Union(tag: "type", names: .snakeCase)
public enum Chat: Hashable, Sendable {
  case hello
  case message(MessageChat)
  case reactionAdded(ReactionAdded)
  case userTyping(channel: String, user: String)
  @Otherwise case unknown(JSONValue)
}

/// A case of the values at `$.chat[]`.
@Union(tag: "subtype", names: .snakeCase)
public enum MessageChat: Hashable, Sendable {
  @When(.absent) case plain(PlainChat)
  case botMessage(BotMessage)
  case messageDeleted(MessageDeleted)
  @Otherwise case unknown(JSONValue)
}

/// A case of the values at `$.chat[]`.
@Record
public struct PlainChat: Hashable, Sendable {
  /// The value of `channel`.
  public let channel: String
  /// The value of `user`.
  public let user: String
  /// The value of `text`.
  public let text: String
  /// The value of `ts`.
  public let ts: String
  /// The value of `blocks`.
  public let blocks: [Block]?
  /// The value of `reactions`.
  public let reactions: [Reaction]?

  /// Creates a value from its properties.
  public init(
    channel: String,
    user: String,
    text: String,
    ts: String,
    blocks: [Block]? = nil,
    reactions: [Reaction]? = nil
  ) {
    self.channel = channel
    self.user = user
    self.text = text
    self.ts = ts
    self.blocks = blocks
    self.reactions = reactions
  }
}

/// A value at `$.chat[].blocks[]`.
@Union(tag: "type", names: .snakeCase)
public enum Block: Hashable, Sendable {
  case section(blockID: String, text: SectionText)
  case divider(blockID: String)
  case image(ImageBlock)
  @Otherwise case unknown(JSONValue)
}

/// A value at `$.chat[].blocks[].text`.
@Record
public struct SectionText: Hashable, Sendable {
  /// The value of `type`.
  public let type: String
  /// The value of `text`.
  public let text: String

  /// Creates a value from its properties.
  public init(type: String, text: String) {
    self.type = type
    self.text = text
  }
}

/// A case of the values at `$.chat[].blocks[]`.
@Record(names: .snakeCase)
public struct ImageBlock: Hashable, Sendable {
  /// The value of `block_id`.
  public let blockID: String
  /// The value of `image_url`.
  public let imageURL: URL
  /// The value of `alt_text`.
  public let altText: String

  /// Creates a value from its properties.
  public init(blockID: String, imageURL: URL, altText: String) {
    self.blockID = blockID
    self.imageURL = imageURL
    self.altText = altText
  }
}

/// A value at `$.chat[].reactions[]`.
@Record
public struct Reaction: Hashable, Sendable {
  /// The value of `name`.
  public let name: String
  /// The value of `count`.
  public let count: Int
  /// The value of `users`.
  public let users: [String]

  /// Creates a value from its properties.
  public init(name: String, count: Int, users: [String]) {
    self.name = name
    self.count = count
    self.users = users
  }
}

/// A case of the values at `$.chat[]`.
@Record(names: .snakeCase)
public struct BotMessage: Hashable, Sendable {
  /// The value of `channel`.
  public let channel: String
  /// The value of `bot_id`.
  public let botID: String
  /// The value of `username`.
  public let username: String
  /// The value of `text`.
  public let text: String
  /// The value of `ts`.
  public let ts: String

  /// Creates a value from its properties.
  public init(channel: String, botID: String, username: String, text: String, ts: String) {
    self.channel = channel
    self.botID = botID
    self.username = username
    self.text = text
    self.ts = ts
  }
}

/// A case of the values at `$.chat[]`.
@Record(names: .snakeCase)
public struct MessageDeleted: Hashable, Sendable {
  /// The value of `channel`.
  public let channel: String
  /// The value of `hidden`.
  public let hidden: Bool
  /// The value of `deleted_ts`.
  public let deletedTs: String
  /// The value of `ts`.
  public let ts: String

  /// Creates a value from its properties.
  public init(channel: String, hidden: Bool, deletedTs: String, ts: String) {
    self.channel = channel
    self.hidden = hidden
    self.deletedTs = deletedTs
    self.ts = ts
  }
}

/// A case of the values at `$.chat[]`.
@Record(names: .snakeCase)
public struct ReactionAdded: Hashable, Sendable {
  /// The value of `user`.
  public let user: String
  /// The value of `reaction`.
  public let reaction: String
  /// The value of `item`.
  public let item: ReactionAddedItem
  /// The value of `event_ts`.
  public let eventTs: String

  /// Creates a value from its properties.
  public init(user: String, reaction: String, item: ReactionAddedItem, eventTs: String) {
    self.user = user
    self.reaction = reaction
    self.item = item
    self.eventTs = eventTs
  }
}

/// A value at `$.chat[].item`.
@Union(tag: "type")
public enum ReactionAddedItem: Hashable, Sendable {
  case message(channel: String, ts: String)
  case file(file: String)
  @Otherwise case unknown(JSONValue)
}

/// A value at `$.blocks`.
@Record(names: .snakeCase)
public struct Blocks: Hashable, Sendable {
  /// The value of `object`.
  public let object: String
  /// The value of `next_cursor`.
  public let nextCursor: JSONValue?
  /// The value of `has_more`.
  public let hasMore: Bool
  /// The value of `results`.
  public let results: [BlocksResult]

  /// Creates a value from its properties.
  public init(
    object: String,
    nextCursor: JSONValue? = nil,
    hasMore: Bool,
    results: [BlocksResult]
  ) {
    self.object = object
    self.nextCursor = nextCursor
    self.hasMore = hasMore
    self.results = results
  }
}

/// A value at `$.blocks.results[]`.
@Record(names: .snakeCase)
public struct BlocksResult: Hashable, Sendable {
  /// The value of `object`.
  public let object: String
  /// The value of `id`.
  public let id: String
  /// The value of `parent`.
  public let parent: Parent
  /// The value of `created_time`.
  @ISO8601 public var createdTime: Date
  /// The value of `created_by`.
  public let createdBy: User
  /// The value of `last_edited_by`.
  public let lastEditedBy: User
  /// The value of `has_children`.
  public let hasChildren: Bool
  /// What differs from case to case.
  @Flatten public let kind: BlocksResultKind

  /// Creates a value from its properties.
  public init(
    object: String,
    id: String,
    parent: Parent,
    createdTime: Date,
    createdBy: User,
    lastEditedBy: User,
    hasChildren: Bool,
    kind: BlocksResultKind
  ) {
    self.object = object
    self.id = id
    self.parent = parent
    self.createdTime = createdTime
    self.createdBy = createdBy
    self.lastEditedBy = lastEditedBy
    self.hasChildren = hasChildren
    self.kind = kind
  }
}

/// A value at `$.blocks.results[].parent`.
@Union(tag: "type", content: .namedByTag, names: .snakeCase)
public enum Parent: Hashable, Sendable {
  case pageID(String)
  case blockID(String)
  @Otherwise case unknown(JSONValue)
}

/// A value at `$.blocks.results[].created_by`.
@Record
public struct User: Hashable, Sendable {
  /// The value of `object`.
  public let object: String
  /// The value of `id`.
  public let id: String

  /// Creates a value from its properties.
  public init(object: String, id: String) {
    self.object = object
    self.id = id
  }
}

/// The cases of the values at `$.blocks.results[]`.
@Union(tag: "type", content: .namedByTag, names: .snakeCase)
public enum BlocksResultKind: Hashable, Sendable {
  @When("heading_2") case heading2(Heading2)
  case paragraph(Paragraph)
  case divider([String: JSONValue])
  case toDo(ToDo)
  case image(ImageResult)
  @Otherwise case unknown(JSONValue)
}

/// A case of the values at `$.blocks.results[].heading_2`.
@Record(names: .snakeCase)
public struct Heading2: Hashable, Sendable {
  /// The value of `rich_text`.
  public let richText: [RichText]
  /// The value of `color`.
  public let color: String
  /// The value of `is_toggleable`.
  public let isToggleable: Bool

  /// Creates a value from its properties.
  public init(richText: [RichText], color: String, isToggleable: Bool) {
    self.richText = richText
    self.color = color
    self.isToggleable = isToggleable
  }
}

/// A value at `$.blocks.results[].heading_2.rich_text[]`.
@Record(names: .snakeCase)
public struct RichText: Hashable, Sendable {
  /// The value of `annotations`.
  public let annotations: Annotations
  /// The value of `plain_text`.
  public let plainText: String
  /// The value of `href`.
  public let href: URL?
  /// What differs from case to case.
  @Flatten public let kind: RichTextKind

  /// Creates a value from its properties.
  public init(annotations: Annotations, plainText: String, href: URL? = nil, kind: RichTextKind) {
    self.annotations = annotations
    self.plainText = plainText
    self.href = href
    self.kind = kind
  }
}

/// A value at `$.blocks.results[].heading_2.rich_text[].annotations`.
@Record
public struct Annotations: Hashable, Sendable {
  /// The value of `bold`.
  public let bold: Bool
  /// The value of `italic`.
  public let italic: Bool
  /// The value of `color`.
  public let color: String

  /// Creates a value from its properties.
  public init(bold: Bool, italic: Bool, color: String) {
    self.bold = bold
    self.italic = italic
    self.color = color
  }
}

/// The cases of the values at `$.blocks.results[].heading_2.rich_text[]`.
@Union(tag: "type", content: .namedByTag)
public enum RichTextKind: Hashable, Sendable {
  case text(RichTextText)
  case mention(MentionText)
  case equation(EquationText)
  @Otherwise case unknown(JSONValue)
}

/// A case of the values at `$.blocks.results[].heading_2.rich_text[].text`.
@Record
public struct RichTextText: Hashable, Sendable {
  /// The value of `content`.
  public let content: String
  /// The value of `link`.
  public let link: External?

  /// Creates a value from its properties.
  public init(content: String, link: External? = nil) {
    self.content = content
    self.link = link
  }
}

/// A value at `$.blocks.results[].image.external`.
@Record
public struct External: Hashable, Sendable {
  /// The value of `url`.
  public let url: URL

  /// Creates a value from its properties.
  public init(url: URL) {
    self.url = url
  }
}

/// A case of the values at `$.blocks.results[].heading_2.rich_text[].mention`.
@Record
public struct MentionText: Hashable, Sendable {
  /// The value of `type`.
  public let type: String
  /// The value of `date`.
  public let date: MentionTextDate

  /// Creates a value from its properties.
  public init(type: String, date: MentionTextDate) {
    self.type = type
    self.date = date
  }
}

/// A value at `$.blocks.results[].heading_2.rich_text[].mention.date`.
@Record
public struct MentionTextDate: Hashable, Sendable {
  /// The value of `start`.
  public let start: String
  /// The value of `end`.
  public let end: JSONValue?

  /// Creates a value from its properties.
  public init(start: String, end: JSONValue? = nil) {
    self.start = start
    self.end = end
  }
}

/// A case of the values at `$.blocks.results[].heading_2.rich_text[].equation`.
@Record
public struct EquationText: Hashable, Sendable {
  /// The value of `expression`.
  public let expression: String

  /// Creates a value from its properties.
  public init(expression: String) {
    self.expression = expression
  }
}

/// A case of the values at `$.blocks.results[].paragraph`.
@Record(names: .snakeCase)
public struct Paragraph: Hashable, Sendable {
  /// The value of `rich_text`.
  public let richText: [RichText]
  /// The value of `color`.
  public let color: String

  /// Creates a value from its properties.
  public init(richText: [RichText], color: String) {
    self.richText = richText
    self.color = color
  }
}

/// A case of the values at `$.blocks.results[].to_do`.
@Record(names: .snakeCase)
public struct ToDo: Hashable, Sendable {
  /// The value of `rich_text`.
  public let richText: [RichText]
  /// The value of `checked`.
  public let checked: Bool
  /// The value of `color`.
  public let color: String

  /// Creates a value from its properties.
  public init(richText: [RichText], checked: Bool, color: String) {
    self.richText = richText
    self.checked = checked
    self.color = color
  }
}

/// A case of the values at `$.blocks.results[].image`.
@Record
public struct ImageResult: Hashable, Sendable {
  /// The value of `caption`.
  public let caption: [JSONValue]
  /// The value of `type`.
  public let type: String
  /// The value of `external`.
  public let external: External

  /// Creates a value from its properties.
  public init(caption: [JSONValue], type: String, external: External) {
    self.caption = caption
    self.type = type
    self.external = external
  }
}

/// A value at `$.values`.
@Record(names: .snakeCase)
public struct Values: Hashable, Sendable {
  /// The value of `small`.
  public let small: [Int]
  /// The value of `unsigned`.
  public let unsigned: [UInt64]
  /// The value of `huge`.
  public let huge: [Decimal]
  /// The value of `whole_floats`.
  public let wholeFloats: [Double]
  /// The value of `floats`.
  public let floats: [Double]
  /// The value of `long`.
  public let long: [Decimal]
  /// The value of `int_and_float`.
  public let intAndFloat: [Decimal]
  /// The value of `endless`.
  public let endless: [JSONValue]
  /// The value of `negative_zero`.
  public let negativeZero: Double
  /// The value of `dates`.
  @ISO8601 public var dates: [Date]
  /// The value of `day`.
  public let day: String
  /// The value of `local`.
  public let local: String
  /// The value of `nanoseconds`.
  public let nanoseconds: String
  /// The value of `impossible`.
  public let impossible: String
  /// The value of `date_grid`.
  public let dateGrid: [[String]]
  /// The value of `dates_with_gaps`.
  public let datesWithGaps: [String?]
  /// The value of `link`.
  public let link: URL
  /// The value of `template`.
  public let template: String
  /// The value of `spaced`.
  public let spaced: String
  /// The value of `accented`.
  public let accented: String
  /// The value of `nothing`.
  public let nothing: JSONValue?
  /// The value of `empty_list`.
  public let emptyList: [JSONValue]
  /// The value of `empty_object`.
  public let emptyObject: [String: JSONValue]
  /// The value of `gaps`.
  public let gaps: [Int?]
  /// The value of `either`.
  public let either: [IntOrString]
  /// The value of `anything`.
  public let anything: [JSONValue]
  /// The value of `nested`.
  public let nested: [JSONValue]
  /// The value of `by_id`.
  public let byID: [String: ByID?]
  /// The value of `mixed_keys`.
  public let mixedKeys: [MixedKey]
  /// The value of `shapes`.
  public let shapes: [ValuesShape]
  /// The value of `choices`.
  public let choices: [Choice]
  /// The value of `chain`.
  public let chain: ValuesChain
  /// The value of `tree`.
  public let tree: Tree
  /// The value of `deep`.
  public let deep: [[[[[[[[[JSONValue]]]]]]]]]

  /// Creates a value from its properties.
  public init(
    small: [Int],
    unsigned: [UInt64],
    huge: [Decimal],
    wholeFloats: [Double],
    floats: [Double],
    long: [Decimal],
    intAndFloat: [Decimal],
    endless: [JSONValue],
    negativeZero: Double,
    dates: [Date],
    day: String,
    local: String,
    nanoseconds: String,
    impossible: String,
    dateGrid: [[String]],
    datesWithGaps: [String?],
    link: URL,
    template: String,
    spaced: String,
    accented: String,
    nothing: JSONValue? = nil,
    emptyList: [JSONValue],
    emptyObject: [String: JSONValue],
    gaps: [Int?],
    either: [IntOrString],
    anything: [JSONValue],
    nested: [JSONValue],
    byID: [String: ByID?],
    mixedKeys: [MixedKey],
    shapes: [ValuesShape],
    choices: [Choice],
    chain: ValuesChain,
    tree: Tree,
    deep: [[[[[[[[[JSONValue]]]]]]]]]
  ) {
    self.small = small
    self.unsigned = unsigned
    self.huge = huge
    self.wholeFloats = wholeFloats
    self.floats = floats
    self.long = long
    self.intAndFloat = intAndFloat
    self.endless = endless
    self.negativeZero = negativeZero
    self.dates = dates
    self.day = day
    self.local = local
    self.nanoseconds = nanoseconds
    self.impossible = impossible
    self.dateGrid = dateGrid
    self.datesWithGaps = datesWithGaps
    self.link = link
    self.template = template
    self.spaced = spaced
    self.accented = accented
    self.nothing = nothing
    self.emptyList = emptyList
    self.emptyObject = emptyObject
    self.gaps = gaps
    self.either = either
    self.anything = anything
    self.nested = nested
    self.byID = byID
    self.mixedKeys = mixedKeys
    self.shapes = shapes
    self.choices = choices
    self.chain = chain
    self.tree = tree
    self.deep = deep
  }
}

/// A value at `$.values.either[]`.
@Union(.untagged)
public enum IntOrString: Hashable, Sendable {
  case int(Int)
  case string(String)
}

/// A value at `$.values.by_id.*`.
@Record
public struct ByID: Hashable, Sendable {
  /// The value of `n`.
  public let n: Int

  /// Creates a value from its properties.
  public init(n: Int) {
    self.n = n
  }
}

/// A value at `$.values.mixed_keys[]`.
@Record
public struct MixedKey: Hashable, Sendable {
  /// The value of `count`.
  public let count: Int
  /// The value of `next`.
  public let next: String
  /// All other keys.
  @Extras public var others: [String: JSONValue]

  /// Creates a value from its properties.
  public init(count: Int, next: String, others: [String: JSONValue] = [:]) {
    self.count = count
    self.next = next
    self.others = others
  }
}

/// A value at `$.values.shapes[]`.
@Union(.untagged)
public enum ValuesShape: Hashable, Sendable {
  case title(TitleShape)
  case lat(LatShape)
}

/// A case of the values at `$.values.shapes[]`.
@Record
public struct TitleShape: Hashable, Sendable {
  /// The value of `title`.
  public let title: String
  /// The value of `pages`.
  public let pages: Int

  /// Creates a value from its properties.
  public init(title: String, pages: Int) {
    self.title = title
    self.pages = pages
  }
}

/// A case of the values at `$.values.shapes[]`.
@Record
public struct LatShape: Hashable, Sendable {
  /// The value of `lat`.
  public let lat: Double
  /// The value of `lng`.
  public let lng: Double

  /// Creates a value from its properties.
  public init(lat: Double, lng: Double) {
    self.lat = lat
    self.lng = lng
  }
}

/// A value at `$.values.choices[]`.
@Union(.keyed, names: .pascalCase)
public enum Choice: Hashable, Sendable {
  case s(String)
  case n(Int)
  case l([Int])
  @Otherwise case unknown(JSONValue)
}

/// A value at `$.values.chain`.
@Record
public struct ValuesChain: Hashable, Sendable {
  /// The value of `value`.
  public let value: Int
  /// The value of `next`.
  public let next: Indirect<ValuesChain>?

  /// Creates a value from its properties.
  public init(value: Int, next: Indirect<ValuesChain>? = nil) {
    self.value = value
    self.next = next
  }
}

/// A value at `$.values.tree`.
@Record
public struct Tree: Hashable, Sendable {
  /// The value of `name`.
  public let name: String
  /// The value of `children`.
  public let children: [Tree]?

  /// Creates a value from its properties.
  public init(name: String, children: [Tree]? = nil) {
    self.name = name
    self.children = children
  }
}

/// A value at `$.package`.
@Record(names: .kebabCase)
public struct Package: Hashable, Sendable {
  /// The value of `_id`.
  @WireKey("_id") public let id: String
  /// The value of `name`.
  public let name: String
  /// The value of `dist-tags`.
  public let distTags: [String: String]
  /// The value of `time`.
  public let time: [String: String]
  /// The value of `maintainers`.
  public let maintainers: [Maintainer]
  /// The value of `versions`.
  public let versions: [String: Version]

  /// Creates a value from its properties.
  public init(
    id: String,
    name: String,
    distTags: [String: String],
    time: [String: String],
    maintainers: [Maintainer],
    versions: [String: Version]
  ) {
    self.id = id
    self.name = name
    self.distTags = distTags
    self.time = time
    self.maintainers = maintainers
    self.versions = versions
  }
}

/// A value at `$.package.maintainers[]`.
@Record
public struct Maintainer: Hashable, Sendable {
  /// The value of `name`.
  public let name: String
  /// The value of `email`.
  public let email: String

  /// Creates a value from its properties.
  public init(name: String, email: String) {
    self.name = name
    self.email = email
  }
}

/// A value at `$.package.versions.*`.
@Record
public struct Version: Hashable, Sendable {
  /// The value of `name`.
  public let name: String
  /// The value of `version`.
  public let version: String
  /// The value of `author`.
  public let author: StringOrMaintainer
  /// The value of `repository`.
  public let repository: StringOrRepository
  /// The value of `scripts`.
  public let scripts: [String: String]
  /// The value of `dependencies`.
  public let dependencies: [String: String]
  /// The value of `dist`.
  public let dist: Dist
  /// The value of `_npmUser`.
  @WireKey("_npmUser") public let npmUser: Maintainer
  /// The value of `devDependencies`.
  public let devDependencies: [String: String]?
  /// The value of `engines`.
  public let engines: [String: String]?

  /// Creates a value from its properties.
  public init(
    name: String,
    version: String,
    author: StringOrMaintainer,
    repository: StringOrRepository,
    scripts: [String: String],
    dependencies: [String: String],
    dist: Dist,
    npmUser: Maintainer,
    devDependencies: [String: String]? = nil,
    engines: [String: String]? = nil
  ) {
    self.name = name
    self.version = version
    self.author = author
    self.repository = repository
    self.scripts = scripts
    self.dependencies = dependencies
    self.dist = dist
    self.npmUser = npmUser
    self.devDependencies = devDependencies
    self.engines = engines
  }
}

/// A value at `$.package.versions.*.author`.
@Union(.untagged)
public enum StringOrMaintainer: Hashable, Sendable {
  case string(String)
  case object(Maintainer)
}

/// A value at `$.package.versions.*.repository`.
@Union(.untagged)
public enum StringOrRepository: Hashable, Sendable {
  case string(String)
  case object(Repository)
}

/// A value at `$.package.versions.*.repository`.
@Record
public struct Repository: Hashable, Sendable {
  /// The value of `type`.
  public let type: String
  /// The value of `url`.
  public let url: String

  /// Creates a value from its properties.
  public init(type: String, url: String) {
    self.type = type
    self.url = url
  }
}

/// A value at `$.package.versions.*.dist`.
@Record
public struct Dist: Hashable, Sendable {
  /// The value of `shasum`.
  public let shasum: String
  /// The value of `tarball`.
  public let tarball: URL
  /// The value of `fileCount`.
  public let fileCount: Int?

  /// Creates a value from its properties.
  public init(shasum: String, tarball: URL, fileCount: Int? = nil) {
    self.shasum = shasum
    self.tarball = tarball
    self.fileCount = fileCount
  }
}

/// A value at `$.chain`.
@Record
public struct ReleasedModelChain: Hashable, Sendable {
  /// The value of `n`.
  public let n: Int
  /// The value of `next`.
  public let next: Indirect<ReleasedModelChain>?

  /// Creates a value from its properties.
  public init(n: Int, next: Indirect<ReleasedModelChain>? = nil) {
    self.n = n
    self.next = next
  }
}

/// Keeps a value on the heap, so that a struct can hold its own type.
public indirect enum Indirect<Value> {
  case wrapping(Value)

  /// The value itself.
  public var value: Value {
    switch self {
    case .wrapping(let value): value
    }
  }
}

extension Indirect: Equatable where Value: Equatable {}
extension Indirect: Hashable where Value: Hashable {}
extension Indirect: Sendable where Value: Sendable {}

extension Indirect: Codable where Value: Codable {
  /// Reads the value.
  public init(from decoder: any Decoder) throws {
    self = .wrapping(try decoder.singleValueContainer().decode(Value.self))
  }

  /// Writes the value.
  public func encode(to encoder: any Encoder) throws {
    var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
    try container.encode(value)
  }
}
