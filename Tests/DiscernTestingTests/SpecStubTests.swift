import Discern
import DiscernTesting
import Testing

@Suite(.needsYAML) struct SpecStubTests {
  @Record struct User: Equatable {
    var id: Int
    var email: String
  }

  @Record struct Page {
    var data: [User]
    var next: String?
  }

  static let text: String = """
    openapi: 3.1.0
    info: {title: Club, version: "1"}
    servers: [{url: "https://api.example.com/v1"}]
    paths:
      /users/{id}:
        get:
          responses:
            "200":
              description: ""
              content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}
        delete:
          responses: {"204": {description: ""}}
      /users/me:
        get:
          responses:
            "200":
              description: ""
              content:
                application/json:
                  schema: {$ref: "#/components/schemas/User"}
                  examples: {me: {value: {id: 42}}}
      /users:
        get:
          parameters: [{name: cursor, in: query, schema: {type: string}}]
          responses:
            "200":
              description: ""
              content:
                application/json:
                  schema:
                    type: object
                    required: [data]
                    properties:
                      data: {type: array, items: {$ref: "#/components/schemas/User"}}
                      next_cursor: {type: string}
                      error: {type: string}
      /guests:
        get:
          parameters: [{name: page, in: query, schema: {type: integer}}]
          responses:
            "200":
              description: ""
              content:
                application/json: {schema: {type: array, items: {$ref: "#/components/schemas/User"}}}
      /joins:
        get:
          responses:
            "200":
              description: ""
              content: {text/event-stream: {schema: {$ref: "#/components/schemas/User"}}}
    components:
      schemas:
        User:
          type: object
          required: [id, email]
          properties: {id: {type: integer}, email: {type: string, format: email}}
    """

  let stub: StubTransport
  let client: APIClient

  init() throws {
    stub = StubTransport(spec: try APISpec(Self.text, named: "club.yaml"))
    client = APIClient(baseURL: URL(string: "http://localhost/staging"), transport: stub)
  }

  @Test func anOperationGetsItsExampleOrElseASample() async throws {
    let sample = User(id: 1, email: "user1@example.com")
    #expect(try await client.send(APIRequest<User>.get("/users/7")).value == sample)
    // What the example lacks is filled in.
    #expect(try await client.send(APIRequest<User>.get("/users/me")).value.id == 42)
    #expect(try await client.send(APIRequest<NoContent>.delete("/users/7")).status == 204)
    let joins = client.stream(APIRequest<User>.get("/joins"))
    #expect(try await joins.reduce(into: []) { $0.append($1) } == [sample])
  }

  @Test func aListEnds() async throws {
    let page = try await client.send(APIRequest<JSONValue>.get("/users")).value
    #expect(page.keys == ["data"])
    let guests = client.items(APIRequest<[User]>.get("/guests"), paging: .pageNumber("page"))
    #expect(try await guests.reduce(into: []) { $0.append($1.id) } == [1, 2])
    let counts = [1, 2].map { APIRequest<[User]>.get("/guests", query: ["page": $0]) }
    #expect(try await client.send(counts[0]).value.count == 2)
    #expect(try await client.send(counts[1]).value == [])
  }

  @Test func ownAnswersGoFirst() async throws {
    try stub.answer(APIRequest<User>.get("/users/7"), with: User(id: 7, email: ""))
    #expect(try await client.send(APIRequest<User>.get("/users/7")).value.id == 7)
    #expect(try await client.send(APIRequest<User>.get("/users/8")).value.id == 1)
  }

  @Test func aRequestThatIsNoOperationThrows() async throws {
    let error = await #expect(throws: UnansweredRequest.self) {
      try await client.send(APIRequest<User>.get("/guest/users"))
    }
    #expect(error?.nearest == "GET /staging/guests")
  }
}
