// The recipes of docs/cookbook.md, to the letter.

import Discern

@Record
struct GitHubEvent {
  let id: String
  @WireKey(["actor", "login"]) let user: String
  @Flatten let activity: Activity

  @Union(tag: "type", content: "payload")
  enum Activity {
    @When("PushEvent") case push(ref: String)
    @When("WatchEvent") case star
    @Otherwise case unknown(JSONValue)
  }
}

@Union(.keyed)
enum Webhook {
  case push(ref: String)
  case issues(IssuesAction)
  @Otherwise case unknown(JSONValue)

  @Union(tag: "action")
  enum IssuesAction {
    case opened(issue: Ticket)
    case labeled(issue: Ticket, label: Label)
    @Otherwise case other(JSONValue)
  }

  @Record struct Ticket { let number: Int }
  @Record struct Label { let name: String }
}

func webhook(header: String, body: Data) throws -> Webhook {
  try DiscernDecoder().decode(Webhook.self, from: body, tag: header)
}

@Union(.untagged)
enum Expandable<Object> {
  case id(String)
  case object(Object)
}

@Record(names: .snakeCase)
struct Charge {
  let amountCaptured: Int
  @UnixTime var created: Date
  let customer: Expandable<Customer>?

  @Record
  struct Customer {
    let id: String
    let email: String?
  }
}

@Union(tag: "ok")
enum SlackReply<Body> {
  @When(true) case success(Body)
  @When(false) case failure(error: String)
}

@Record struct SlackHistory { let messages: [SlackEvent] }

@Union(tag: "type", names: .snakeCase)
enum SlackEvent {
  case message(Message)
  case reactionAdded(reaction: String)
  @Otherwise case unknown(JSONValue)

  @Union(tag: "subtype", names: .snakeCase)
  enum Message {
    @When(.absent) case plain(user: String, text: String)
    case botMessage(botID: String, text: String)
    @Otherwise case other(JSONValue)
  }
}

@Record(names: .snakeCase)
struct TelegramUpdate {
  let updateID: Int
  @Flatten let content: Content

  @Union(.keyed, names: .snakeCase)
  enum Content {
    case message(Message)
    case editedMessage(Message)
    case callbackQuery(id: String, data: String?)
    @Otherwise case unknown(JSONValue)
  }

  @Record
  struct Message {
    @WireKey(["chat", "id"]) let chatID: Int64
    let text: String?
  }
}

@Record(names: .snakeCase)
struct NotionBlock {
  let id: String
  var hasChildren: Bool = false
  @Flatten let content: Content

  @Union(tag: "type", content: .namedByTag, names: .snakeCase)
  enum Content {
    case paragraph(richText: [Span])
    @When("heading_1") case heading(richText: [Span])
    case toDo(richText: [Span], checked: Bool)
    case divider
    @Otherwise case unknown(JSONValue)
  }

  @Record(names: .snakeCase) struct Span { let plainText: String }
}

@Union(tag: "op")
enum GatewayMessage {
  @When(0) case dispatch(Dispatch)
  @When(10) case hello(d: Hello)
  @When(11) case heartbeatAck
  @Otherwise case unknown(JSONValue)

  @Record(names: .snakeCase) struct Hello { let heartbeatInterval: Int }

  @Union(tag: "t", content: "d")
  enum Dispatch {
    @When("MESSAGE_CREATE") case message(content: String)
    @When("CHANNEL_CREATE") case channel(id: String, type: ChannelType)
    @Otherwise case unknown(JSONValue)
  }

  @Union(.scalar)
  enum ChannelType {
    @When(0) case text
    @When(2) case voice
    @Otherwise case other(Int)
  }
}

@Union(tag: "type")
enum Geometry {
  @When("Point") case point(coordinates: [Double])
  @When("MultiPoint") case points(coordinates: [[Double]])
  @When("LineString") case line(coordinates: [[Double]])
  @When("MultiLineString") case lines(coordinates: [[[Double]]])
  @When("Polygon") case polygon(coordinates: [[[Double]]])
  @When("MultiPolygon") case polygons(coordinates: [[[[Double]]]])
  @When("GeometryCollection") case collection(geometries: [Geometry])
}

@Union(tag: "type", names: .pascalCase)
enum GeoJSON {
  case feature(Feature)
  case featureCollection(Features)

  @Record
  struct Feature {
    let geometry: Geometry?
    let properties: JSONValue
    @Extras var rest: [String: JSONValue]
  }

  @Record
  struct Features {
    let features: [GeoJSON]
    @Extras var rest: [String: JSONValue]
  }
}

@Record
struct RPCResponse<Value> {
  let jsonrpc: String = "2.0"
  let id: RequestID
  @Flatten let outcome: Outcome

  @Union(.untagged)
  enum RequestID {
    case number(Int)
    case text(String)
    case null
  }

  @Union(.keyed)
  enum Outcome {
    case error(code: Int, message: String, data: JSONValue?)
    case result(Value)
  }
}

@Record
struct GraphQLResponse<Value> {
  let data: Value?
  var errors: [GraphQLError] = []
}

@Record
struct GraphQLError {
  let message: String
  var path: [Step] = []

  @Union(.untagged)
  enum Step {
    case field(String)
    case index(Int)
  }
}

@Union(tag: "__typename")
enum SearchResult {
  @When("User") case user(login: String)
  @When("Repository") case repository(name: String)
  @Otherwise case unknown(JSONValue)
}

@Record(names: .snakeCase)
struct AccessToken {
  let accessToken: String
  let expiresIn: Int
}

func accessToken(in body: Data) throws -> APIResult<AccessToken> {
  let decoder = DiscernDecoder()
  decoder.envelope = Envelope(
    code: "errcode", message: "errmsg", data: .root, missingCodeIsSuccess: true)
  return try decoder.decode(APIResult<AccessToken>.self, from: body)
}

@Record
struct IssueEdit {
  var title: Patch<String> = .absent
  var milestone: Patch<Int> = .absent
}

func removingMilestone(ofIssue number: Int) -> APIRequest<NoContent> {
  .patch("/issues/\(number)", body: IssueEdit(milestone: .null))
}

@Record
struct ToolCall {
  let id: String
  let function: Function

  @Union(tag: "name", names: .snakeCase)
  enum Function {
    case getWeather(Call<Weather>)
    @Otherwise case unknown(JSONValue)
  }

  @Record
  struct Call<Arguments> {
    @Embedded var arguments: Arguments
  }

  @Record
  struct Weather {
    let city: String
    @Check(.range(1...14)) var days = 1
  }
}

@Record(.array)
struct Candle {
  @UnixMilliseconds var time: Date
  @Lenient var open: Decimal
  @Lenient var high: Decimal
  @Lenient var low: Decimal
  @Lenient var close: Decimal
  @Lenient var volume: Decimal?
}

@Record(unknownKeys: .reject)
struct ServerConfig: Validating {
  struct NoCertificate: LocalizedError {
    var errorDescription: String? { "port 443 needs a certificate" }
  }

  @Check(.length(1...253)) let host: String
  @Check(.range(1...65_535)) var port = 8080
  @Check(.pattern("\\.pem$")) let certificate: String?

  func validate() throws {
    if port == 443 && certificate == nil { throw NoCertificate() }
  }
}

func mistakes(inConfig file: Data) -> [String] {
  DiscernDecoder().failures(ServerConfig.self, in: file).map(\.localizedDescription)
}
