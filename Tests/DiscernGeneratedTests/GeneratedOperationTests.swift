import Discern
import DiscernTestSupport
import Testing

/// Calls a server with the clients that are generated from `workshop.yaml` and `depot.json`.
@Suite(.timeLimit(.minutes(5))) struct GeneratedOperationTests {
  @Test func noOperationIsLost() async throws {
    let (cups, sent, _) = try await call(Workshop.listCups(page: 2), answer: "[7]")
    #expect(cups == [7] && sent.target == "/cups?page=2")
    var lines: [String] = []
    for request in [
      Workshop.searchCups(), Workshop.copyCups(), Workshop.addShared(), Workshop.removeShared(),
    ] {
      let sent = try await call(request).sent
      lines.append("\(sent.method) \(sent.target)")
    }
    #expect(lines == ["QUERY /cups", "COPY /cups", "POST /shared", "DELETE /shared"])
  }

  @Test func aPatchSendsOnlyWhatIsSet() async throws {
    let task = #"{"title":"a","owner":null,"place":{"room":1,"desk":null}}"#
    for (edit, expected) in [
      (Workshop.TaskPatch(title: "a"), #"{"title":"a"}"#),
      (.init(owner: .null), #"{"owner":null}"#),
      (.init(place: .init(room: 2)), #"{"place":{"room":2}}"#),
    ] {
      #expect(try await call(Workshop.editTask(body: edit), answer: task).body == expected)
    }
  }

  @Test func aPutCanClearAProperty() async throws {
    #expect(
      try await call(Workshop.replaceTask(body: .init(owner: .null))).body == #"{"owner":null}"#)
    #expect(try await call(Workshop.replaceTask(body: .init(title: "a"))).body == #"{"title":"a"}"#)
  }

  @Test func anEditKeepsTheKeysThatTheSpecLacks() async throws {
    let json = #"{"name":"a","home":{"city":"b","zip":1},"lamps":[{"is":"lit","watts":9}],"age":3}"#
    var profile = try await call(Workshop.getProfile(), answer: json).value
    profile.name = "z"
    let (_, sent, body) = try await call(Workshop.putProfile(body: profile))
    #expect(body == json.replacing(#""name":"a""#, with: #""name":"z""#))
    #expect(sent.headers["content-type"] == "application/json")
  }

  @Test func ofSeveralBodiesTheOneThatFitsIsSent() async throws {
    let (_, sent, body) = try await call(Workshop.mergeProfile(body: ["name": .null]))
    #expect(
      body == #"{"name":null}"# && sent.headers["content-type"] == "application/merge-patch+json")
  }

  @Test func theStatusPicksTheCase() async throws {
    let json = #"{"id":"a"}"#
    #expect(try await call(Workshop.getReport(), answer: json).value == .finished(.init(id: "a")))
    #expect(
      try await call(Workshop.getReport(), status: 202, answer: json).value
        == .pending(.init(id: "a")))
    #expect(try await call(Workshop.getReport(), status: 204).value == nil)
  }

  @Test func whatMayBeBinaryIsBytes() async throws {
    #expect(try await call(Workshop.getFile(), answer: "%PDF").value.data == Data("%PDF".utf8))
    #expect(try await call(Depot.getLabel(id: 1), answer: "%PDF").value.data == Data("%PDF".utf8))
  }

  @Test func anOperationGoesToItsOwnServer() async throws {
    var request = Workshop.putFile(body: Data("x".utf8), contentType: "image/jpeg")
    #expect(request.server?.absoluteString == "http://127.0.0.1:9/uploads")
    #expect(Workshop.getFile().server == nil)
    request.server = nil
    #expect(try await call(request).sent.headers["content-type"] == "image/jpeg")
  }

  @Test func aStreamHasTheTypeOfOneElement() async throws {
    let ticks = [Workshop.Tick(price: 1), Workshop.Tick(price: 2)]
    let events = "event: a\ndata: {\"price\":1}\n\ndata: {\"price\":2}\n\n"
    #expect(try await elements(of: Workshop.ticks(), answer: events) == ticks)
    #expect(
      try await elements(
        of: Workshop.ticksStream(), contentType: "application/x-ndjson",
        answer: "{\"price\":1}\n{\"price\":2}\n") == ticks)
    #expect(
      try await elements(of: Workshop.log(), answer: "data: up 1\n\ndata: 2\n\n") == ["up 1", "2"])
    #expect(
      try await elements(
        of: Workshop.news(), answer: "event: log\ndata: hi\n\nevent: tick\ndata: {\"price\":1}\n\n")
        == [.log("hi"), .tick(ticks[0])])
  }

  @Test func eachParameterIsSpelledInItsOwnWay() async throws {
    let request = Workshop.getBook(
      name: "shelves/a b/books/2", paging: .init(page: 2, sort: ["id", "name"]), caption: "hi",
      next: "/a:b", visit: "v1")
    let sent = try await call(request).sent
    #expect(
      sent.target == "/v1/shelves/a%20b/books/2?page=2&sort=id&sort=name&caption=hi&next=/a:b")
    #expect(sent.headers["cookie"] == "visit=v1")
    await #expect(throws: URLError.self) { try await call(Workshop.getBook(name: "shelves/../x")) }
  }

  @Test func eachFieldIsSpelledInItsOwnWay() async throws {
    let grant = Workshop.GrantBody(
      scope: ["a", "b"], ids: [1, 2], tags: ["x", "y"], claims: .init(age: 3))
    #expect(
      try await call(Workshop.grant(body: grant)).body.removingPercentEncoding
        == #"scope=a b&ids=1,2&tags=x&tags=y&claims={"age":3}"#)
  }

  @Test func eachPartHasItsOwnType() async throws {
    let photo = MultipartFile(Data("png".utf8), filename: "a")
    let body = try await call(
      Workshop.addPhoto(body: .init(photo: photo, thumbnail: "QQ==", codes: ["a", "b"]))
    ).body
    for part in [
      "name=\"photo\"; filename=\"a\"\r\nContent-Type: image/png\r\n\r\npng\r\n",
      "name=\"thumbnail\"\r\n\r\nQQ==\r\n",
      "name=\"codes\"\r\nContent-Type: application/json\r\n\r\n[\"a\",\"b\"]\r\n",
    ] {
      #expect(body.contains(part), "\(body)")
    }
  }

  @Test func swaggerParametersHaveTheirCollectionFormats() async throws {
    #expect(Depot.server.absoluteString == "https://depot.example.com/v2")
    let (crates, sent, _) = try await call(
      Depot.listCrates(csv: [1, 2], multi: [1, 2], tsv: [1, 2], xPipes: [1, 2], order: .new),
      answer: #"[{"kind":"Barrel","owner":null,"litres":5}]"#)
    #expect(sent.target == "/crates?csv=1,2&multi=1&multi=2&tsv=1%092&order=new")
    #expect(sent.headers["x-pipes"] == "1|2")
    #expect(crates == [.barrel(.init(owner: nil, litres: 5))])
  }

  @Test func swaggerBodiesComeFromParameters() async throws {
    #expect(
      try await call(Depot.addCrate(body: .barrel(.init(owner: nil)))).body
        == #"{"kind":"Barrel","owner":null}"#)
    #expect(
      try await call(Depot.setLabel(id: 1, body: .init(text: "a", lines: [1, 2]))).body
        == "text=a&lines=1,2")
    let scan = MultipartFile(Data("x".utf8), filename: "s")
    #expect(
      try await call(Depot.uploadLabel(id: 1, body: .init(scan: scan))).body.contains(
        #"name="scan"; filename="s""#))
  }
}
