import Discern
import DiscernTestSupport
import Testing

@Suite struct RecipeTests {
  /// Expects `json` to decode as `expected`, and what that writes to decode as it too.
  ///
  /// The recipes are not `Equatable`, so their descriptions are compared.
  private func expect<Value: Codable>(
    _ json: String, is expected: Value, sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    for coders: Coders in Coders.allCases {
      let value: Value = try coders.decoder().decode(Value.self, from: Data(json.utf8))
      let again: Value = try coders.decoder().decode(
        Value.self, from: coders.encoder().encode(value))
      #expect("\(value)" == "\(expected)", sourceLocation: sourceLocation)
      #expect("\(again)" == "\(expected)", sourceLocation: sourceLocation)
    }
  }

  @Test func theManualShowsTheTestedRecipes() throws {
    #expect(try manual("cookbook.md", startsWithCodeOf: "Recipes.swift"))
  }

  @Test func gitHubEvents() throws {
    try expect(
      #"{"id":"1","actor":{"login":"a"},"type":"PushEvent","payload":{"ref":"main","size":1}}"#,
      is: GitHubEvent(id: "1", user: "a", activity: .push(ref: "main")))
  }

  @Test func gitHubPatch() throws {
    #expect(removingMilestone(ofIssue: 3).method == "PATCH")
    #expect(try DiscernEncoder().text(of: IssueEdit(milestone: .null)) == #"{"milestone":null}"#)
  }

  @Test func gitHubWebhooks() throws {
    let body = Data(#"{"action":"labeled","issue":{"number":3},"label":{"name":"bug"}}"#.utf8)
    let expected: Webhook = .issues(.labeled(issue: .init(number: 3), label: .init(name: "bug")))
    #expect("\(try webhook(header: "issues", body: body))" == "\(expected)")
    #expect("\(try webhook(header: "ping", body: Data("{}".utf8)))" == "\(Webhook.unknown([:]))")
  }

  @Test func stripe() throws {
    let created = Date(timeIntervalSince1970: 60)
    try expect(
      """
      [{"amount_captured":5,"created":60,"customer":"cus_1"},
       {"amount_captured":5,"created":60,"customer":{"id":"cus_1","email":null}},
       {"amount_captured":5,"created":60,"customer":null}]
      """,
      is: [.id("cus_1"), .object(.init(id: "cus_1", email: nil)), nil].map {
        Charge(amountCaptured: 5, created: created, customer: $0)
      })
  }

  @Test func slack() throws {
    let messages: [SlackEvent] = [
      .message(.plain(user: "U1", text: "a")), .message(.botMessage(botID: "B1", text: "b")),
      .reactionAdded(reaction: "wave"),
    ]
    try expect(
      """
      [{"ok":true,"messages":[{"type":"message","user":"U1","text":"a"},
         {"type":"message","subtype":"bot_message","bot_id":"B1","text":"b"},
         {"type":"reaction_added","reaction":"wave"}]},
       {"ok":false,"error":"not_authed"}]
      """,
      is: [SlackReply.success(SlackHistory(messages: messages)), .failure(error: "not_authed")])
  }

  @Test func telegram() throws {
    try expect(
      """
      [{"update_id":7,"edited_message":{"chat":{"id":-1001234567890},"text":"a"}},
       {"update_id":8,"callback_query":{"id":"q"}}]
      """,
      is: [
        TelegramUpdate(
          updateID: 7, content: .editedMessage(.init(chatID: -1_001_234_567_890, text: "a"))),
        TelegramUpdate(updateID: 8, content: .callbackQuery(id: "q", data: nil)),
      ])
  }

  @Test func notion() throws {
    try expect(
      """
      [{"id":"b1","type":"to_do","to_do":{"rich_text":[{"plain_text":"a"}],"checked":true}},
       {"id":"b2","has_children":true,"type":"heading_1","heading_1":{"rich_text":[]}},
       {"id":"b3","type":"divider","divider":{}}]
      """,
      is: [
        NotionBlock(id: "b1", content: .toDo(richText: [.init(plainText: "a")], checked: true)),
        NotionBlock(id: "b2", hasChildren: true, content: .heading(richText: [])),
        NotionBlock(id: "b3", content: .divider),
      ])
  }

  @Test func discord() throws {
    try expect(
      """
      [{"t":null,"s":null,"op":10,"d":{"heartbeat_interval":41250}}, {"op":11},
       {"op":0,"s":2,"t":"CHANNEL_CREATE","d":{"id":"9","type":15}}]
      """,
      is: [
        GatewayMessage.hello(d: .init(heartbeatInterval: 41250)), .heartbeatAck,
        .dispatch(.channel(id: "9", type: .other(15))),
      ])
  }

  @Test func geoJSON() throws {
    let geometry: Geometry = .collection(geometries: [.point(coordinates: [13.4, 52.5])])
    try expect(
      """
      {"type":"Feature","id":4,"properties":{"name":"a"},"geometry":
        {"type":"GeometryCollection","geometries":[{"type":"Point","coordinates":[13.4,52.5]}]}}
      """,
      is: GeoJSON.feature(.init(geometry: geometry, properties: ["name": "a"], rest: ["id": 4])))
  }

  @Test func jsonRPC() throws {
    try expect(
      """
      [{"jsonrpc":"2.0","id":1,"result":19}, {"jsonrpc":"2.0","id":"a","result":null},
       {"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"Parse error"}}]
      """,
      is: [
        RPCResponse<Int?>(id: .number(1), outcome: .result(19)),
        RPCResponse<Int?>(id: .text("a"), outcome: .result(nil)),
        RPCResponse<Int?>(
          id: .null, outcome: .error(code: -32700, message: "Parse error", data: nil)),
      ])
  }

  @Test func graphQL() throws {
    try expect(
      """
      {"data":{"search":[{"__typename":"User","login":"a"},null]},
       "errors":[{"message":"Forbidden","path":["search",1]}]}
      """,
      is: GraphQLResponse<[String: [SearchResult?]]>(
        data: ["search": [.user(login: "a"), nil]],
        errors: [GraphQLError(message: "Forbidden", path: [.field("search"), .index(1)])]))
  }

  @Test func weChat() throws {
    let granted = Data(#"{"access_token":"t","expires_in":7200}"#.utf8)
    #expect(try accessToken(in: granted).get().expiresIn == 7200)
    let refused = Data(#"{"errcode":40013,"errmsg":"invalid appid"}"#.utf8)
    #expect(
      "\(try accessToken(in: refused))"
        == "\(APIResult<AccessToken>.failure(40013, "invalid appid"))")
  }

  @Test func toolCall() throws {
    try expect(
      #"{"id":"1","function":{"name":"get_weather","arguments":"{\"city\":\"Oslo\",\"days\":2}"}}"#,
      is: ToolCall(id: "1", function: .getWeather(.init(arguments: .init(city: "Oslo", days: 2)))))
  }

  @Test func candles() throws {
    let candle = try DiscernDecoder().decode(
      Candle.self, from: Data(#"[1000,"1.5","4","1","2"]"#.utf8))
    #expect(candle.time.timeIntervalSince1970 == 1 && candle.open == 1.5 && candle.volume == nil)
  }

  @Test func configFile() {
    #expect(
      mistakes(inConfig: Data("{\n  \"hots\": \"a\",\n  \"port\": 0\n}".utf8)) == [
        "$.host: the key is missing (line 1, column 1)",
        "$.hots: the key is unknown (line 2, column 11)",
        "$.port: expected .range(1...65535), found 0 (line 3, column 11)",
      ])
    #expect(
      mistakes(inConfig: Data(#"{"host":"a","port":443}"#.utf8))
        == ["$: port 443 needs a certificate (line 1, column 1)"])
  }
}
