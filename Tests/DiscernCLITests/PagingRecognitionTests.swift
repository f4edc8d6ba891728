import Testing

@Suite(.timeLimit(.minutes(5))) struct PagingRecognitionTests {
  private static let text = #"{"type":"string"}"#
  private static let number = #"{"type":"integer"}"#

  /// The operation's `paging`, for a response that has `rows` and some further properties.
  private func paging(_ query: [String: String], _ properties: String, _ more: String = "")
    async throws
    -> (paging: String?, messages: String)
  {
    let parameters = query.sorted { $0.key < $1.key }.map {
      #"{"in":"query","name":"\#($0)","schema":{"type":"\#($1)"}}"#
    }
    let rows = #""rows":{"type":"array","items":{"properties":{"id":\#(Self.text)}}}"#
    let result = try await Generated(
      #"""
      {"openapi":"3.1.0","paths":{"/a":{"get":{\#(more)"parameters":[\#(parameters.joined(separator: ","))],
      "responses":{"200":{"content":{"application/json":{"schema":{"properties":{\#(properties)\#(rows)}}}}}}}}}}
      """#)
    let line = result.source.split(separator: "\n").first { $0.contains("request.paging = ") }
    return (line?.split(separator: " = ").last.map(String.init), result.messages)
  }

  @Test(
    arguments: [
      (
        ["pageToken": "string"], #""nextPageToken":\#(text),"#,
        #".cursor("pageToken", next: \.nextPageToken)"#
      ),
      (
        ["offset": "string"], #""next_page":{"properties":{"offset":\#(text)}},"#,
        #".cursor("offset", next: \.nextPage?.offset)"#
      ),
      (["cursor": "string"], #""next":{"type":"string","format":"uri"},"#, #".nextURL(\.next)"#),
      (["page": "integer"], #""next":\#(text),"#, #".nextURL(\.next)"#),
      (["page": "integer"], #""count":\#(number),"#, #".pageNumber("page")"#),
      (
        ["marker": "string", "usemarker": "boolean", "offset": "integer"],
        #""next_marker":\#(text),"total_count":\#(number),"#,
        #".offset("offset").upToTotal(\.totalCount)"#
      ),
      (["after": "string"], #""after":\#(text),"#, ".unrecognized"),
      (["limit": "integer"], "", nil),
      (
        ["after": "string", "page_token": "string"], #""next_page_token":\#(text),"#,
        #".cursor("page_token", next: \.nextPageToken)"#
      ),
      (["start": "integer", "limit": "integer"], "", ".unrecognized"),
      (["since_id": "integer"], "", ".unrecognized"),
      (["since": "integer"], "", ".unrecognized"),
      (["since": "string"], "", nil),
      (["token": "string"], #""continuation_token":\#(text),"#, ".unrecognized"),
      ([:], #""info":{"properties":{"nextCursor":\#(text)}},"#, ".unrecognized"),
      ([:], #""totalPages":\#(number),"#, ".unrecognized"),
    ] as [([String: String], String, String?)])
  func namesAndShapesTell(query: [String: String], properties: String, expected: String?)
    async throws
  {
    let (paging, messages) = try await paging(query, properties)
    #expect(paging == expected)
    #expect(messages.contains("seems to page") == (expected == ".unrecognized"))
  }

  private static let fromOne = #"{"type":"integer","default":1}"#

  @Test(
    arguments: [
      #""parameters":[{"in":"query","name":"offset","schema":\#(fromOne)}]"#,
      #""requestBody":{"content":{"application/json":{"schema":{"properties":{"offset":\#(fromOne)}}}}}"#,
    ],
    [
      "", #""x-paging":{"style":"offset","parameter":"offset"},"#,
      #""x-fern-pagination":{"offset":"$request.offset"},"#,
      #""x-speakeasy-pagination":{"inputs":[{"name":"offset","type":"offset"}]},"#,
    ])
  func anOffsetMayStartAtOne(request: String, statement: String) async throws {
    let result = try await Generated(
      #"""
      {"openapi":"3.1.0","paths":{"/a":{"post":{\#(statement + request),"responses":{"200":{\#(Self.list)}}}}}}
      """#)
    #expect(result.source.contains(#".offset("offset", from: 1)"#), "\(result.source)")
  }

  private static let list = #""content":{"application/json":{"schema":{"type":"array"}}}"#

  @Test(arguments: [
    #""parameters":[{"in":"header","name":"x-ms-continuation"}],"responses":{"200":{\#(list)}}"#,
    #""responses":{"200":{"headers":{"X-Next-Page":{}},\#(list)}}"#,
    #"""
    "responses":{"200":{\#(list)}},"requestBody":{"content":{"application/json":{"schema":
    {"properties":{"options":{"properties":{"cursor":\#(text)}}}}}}}
    """#,
    #"""
    "responses":{"200":{"content":{"application/json":{"schema":{"properties":{
    "continuation_token":\#(text),"content":{"anyOf":[{"type":"array"},\#(text)]}}}}}}}
    """#,
  ])
  func aContinuationThatNoStyleReachesGetsANote(operation: String) async throws {
    let result = try await Generated(
      #"{"openapi":"3.1.0","paths":{"/a":{"post":{\#(operation)}}}}"#)
    #expect(result.messages.contains("seems to page"), "\(result.messages)")
    #expect(result.source.contains("request.paging = .unrecognized"))
  }

  @Test(
    arguments: [
      (#""x-paging":false"#, nil),
      (
        #""x-paging":{"style":"cursor","parameter":"at","next":"to"}"#,
        #".cursor("at", next: \.to)"#
      ),
      (#""x-ms-pageable":{"nextLinkName":"to","itemName":"rows"}"#, #".nextURL(\.to)"#),
      (
        #""x-fern-pagination":{"cursor":"$request.at","next_cursor":"$response.to","results":"$response.rows"}"#,
        #".cursor("at", next: \.to)"#
      ),
      (
        #""x-fern-pagination":{"offset":"$request.page","results":"$response.rows"}"#,
        #".pageNumber("page")"#
      ),
      (
        #""x-speakeasy-pagination":{"type":"cursor","inputs":[{"name":"at","type":"cursor"}],"outputs":{"nextCursor":"$.rows[-1].id"}}"#,
        #".afterLastItem("at")"#
      ),
      (#""x-ms-pageable":{"nextLinkName":"none"}"#, ".unrecognized"),
    ] as [(String, String?)])
  func aStatementGoesFirst(statement: String, expected: String?) async throws {
    let (paging, messages) = try await paging(
      ["at": "string", "page": "integer"], #""to":\#(Self.text),"#, statement + ",")
    #expect(paging == expected)
    #expect(messages.hasSuffix(expected == ".unrecognized" ? "with 1 note.\n" : "with 0 notes.\n"))
  }
}
