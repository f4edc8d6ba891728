import Discern
import DiscernTestSupport
import Testing

/// Calls a server with the client in `Library`, which is generated from `GeneratedClients/library.json`.
@Suite(.timeLimit(.minutes(5))) struct GeneratedClientTests {
  @Test func pathArgumentsStandInOrderAndStayText() async throws {
    #expect(Library.server.absoluteString == "https://eu.example.com/v1")
    let (book, sent, _) = try await call(
      Library.books.get(shelf: "a/b", bookNumber: 7), answer: #"{"id":1,"title":"T"}"#)
    #expect(sent.method == "GET" && sent.target == "/shelves/a%2Fb/books/7")
    #expect(book == Library.Book(id: 1, title: "T"))
  }

  @Test func eachPathStyleIsSpelled() async throws {
    let request = Library.styles(
      list: ["a,", "b"], label: [1, 2], matrix: .init(from: 3, to: 4), cover: .softBack)
    #expect(try await call(request).sent.target == "/styles/a%2C,b/.1.2/;from=3;to=4/soft-back")
    await #expect(throws: URLError.self) {
      try await call(Library.styles(list: [".."], label: [1], matrix: .init(from: 3), cover: .hard))
    }
  }

  @Test func eachQueryStyleIsSpelled() async throws {
    let (range, date) = (Library.Range(from: 1, to: 2), Date(timeIntervalSince1970: 86_400.5))
    let request = Library.books.search(
      q: "a&b", ids: [1, 2], tags: ["x,", "y"], spaced: [1, 2], piped: [1, 2], filter: range,
      window: range,
      cover: .unknown("new"), since: date, day: CalendarDay(year: 1970, month: 1, day: 2),
      where: .init(to: 2), xTrace: [5, 6])
    let sent = try await call(request, answer: "[]").sent
    #expect(
      sent.target.split(separator: "&") == [
        "/books?q=a%26b", "ids=1", "ids=2", "tags=x%2C,y", "spaced=1%202", "piped=1%7C2",
        "filter%5Bfrom%5D=1",
        "filter%5Bto%5D=2", "from=1", "to=2", "cover=new", "since=1970-01-02T00%3A00%3A00.5Z",
        "day=1970-01-02",
        "where=%7B%22to%22%3A2%7D",
      ])
    #expect(sent.headers["x-trace"] == "5,6")
    let bare = try await call(Library.books.search(q: "", ids: []), answer: "[]").sent
    #expect(bare.target == "/books?q=" && bare.headers["x-trace"] == nil)
  }

  @Test func aValueThatCannotBeSpelledThrowsWhenItIsSent() async {
    var request = APIRequest<NoContent>.get("/")
    request.addHeader("X-Share", Double.nan)
    await #expect(throws: EncodingError.self) { try await call(request) }
  }

  @Test func aJSONBodyLeavesOutWhatOnlyTheServerSends() async throws {
    let (result, sent, body) = try await call(
      Library.books.create(body: .init(title: "T")), status: 202, answer: #"{"ticket":"a"}"#)
    #expect(body == #"{"title":"T"}"# && sent.headers["content-type"] == "application/json")
    #expect(result == .accepted(.init(ticket: "a")))
  }

  @Test func aPatchTellsNullFromAbsent() async throws {
    let request = Library.books.update(shelf: "a", bookNumber: 1, body: .init(subtitle: .null))
    let (book, sent, body) = try await call(request, status: 204)
    #expect(book == nil && body == #"{"subtitle":null}"#)
    #expect(
      sent.method == "PATCH" && sent.headers["content-type"] == "application/merge-patch+json")
  }

  @Test func aFormHasItsEncoding() async throws {
    let (_, sent, body) = try await call(
      Library.loans.createLoan(body: .init(books: [1, 2], days: .init(to: 9))))
    #expect(body.removingPercentEncoding == "books=1&books=2&days[to]=9")
    #expect(sent.headers["content-type"] == "application/x-www-form-urlencoded")
  }

  @Test func aMultipartBodyHasFilesFieldsAndJSON() async throws {
    let file = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID()).png")
    try Data("two".utf8).write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }
    let pages = [
      MultipartFile(Data("one".utf8), filename: "1.png", contentType: "image/png"),
      MultipartFile(contentsOf: file, filename: "2.png"),
    ]
    let (_, sent, body) = try await call(
      Library.scans.upload(body: .init(pages: pages, dpi: 300, range: .init(to: 2))))
    let boundary = try #require(sent.headers["content-type"]?.split(separator: "boundary=").last)
    let lead = "\r\nContent-Disposition: form-data; name="
    #expect(
      body.components(separatedBy: "--\(boundary)") == [
        "", "\(lead)\"pages\"; filename=\"1.png\"\r\nContent-Type: image/png\r\n\r\none\r\n",
        "\(lead)\"pages\"; filename=\"2.png\"\r\nContent-Type: application/octet-stream\r\n\r\ntwo\r\n",
        "\(lead)\"dpi\"\r\n\r\n300\r\n",
        "\(lead)\"range\"\r\nContent-Type: application/json\r\n\r\n{\"to\":2}\r\n", "--\r\n",
      ])
    #expect(throws: EncodingError.self) { try DiscernEncoder().encode(pages) }
    await #expect(throws: EncodingError.self) {
      try await call(
        APIRequest<NoContent>.post("/", body: .multipart(encoding: ["a": ["b": pages]])))
    }
  }

  @Test func bytesAndTextGoAsTheyAre() async throws {
    let (image, sent, body) = try await call(
      Library.scans.replace(body: Data("in".utf8)), answer: "out")
    #expect(body == "in" && image.data == Data("out".utf8))
    #expect(sent.headers["content-type"] == "image/png" && sent.headers["accept"] == "image/png")
    #expect(try await call(Library.addNote(body: "é")).body == "é")
    #expect(try await call(Library.addNote()).sent.bodyLength == 0)
  }

  @Test func anEventStreamHasTypedEvents() async throws {
    let events =
      #"data: {"kind":"shift","to":"b"}\#n\#ndata: {"kind":"closed"}\#n\#ndata: {"kind":"new"}\#n\#n"#
    let changes = try await elements(of: Library.changesStream(), answer: events)
    #expect(changes == [.move(.init(kind: .shift, to: "b")), .closed, .unknown(["kind": "new"])])
    #expect(try JSONValue(encoding: changes[0]) == ["kind": "shift", "to": "b"])
  }

  @Test func anErrorsBodyCanBeThrown() async throws {
    let server = try TestServer(status: 404, body: Data(#"{"message":"No."}"#.utf8))
    defer { server.stop() }
    var client = APIClient(baseURL: server.baseURL)
    client.mapError = { try $0.decode(Library.FailedResponse.self) }
    await #expect(throws: Library.FailedResponse(message: "No.")) {
      try await client.send(Library.books.get(shelf: "a", bookNumber: 1))
    }
  }

  @Test func anArrayCanBeStreamedByItsElements() async throws {
    let server = try TestServer(status: 200, body: Data(#"[{"title":"A"},{"title":"B"}]"#.utf8))
    defer { server.stop() }
    let response = try await APIClient(baseURL: server.baseURL).open(
      Library.books.search(q: "", ids: []))
    var titles: [String] = []
    for try await book in response.stream(Library.Book.self) { titles.append(book.title) }
    #expect(titles == ["A", "B"])
  }

  @Test(arguments: Coders.allCases) func aModelKeepsEveryValue(coders: Coders) throws {
    let json = """
      {"+1":3,"added_at":"2025-03-01T10:00:00Z","author":{"name":"A"},"cover":"leather","default":true,\
      "due":"2025-04-01","id":5000000000,"link":"not a URL","new":[1],"place":[2],"ratings":{"a":4.5},\
      "sequel":{"author":"B","title":"Two"},"title":"One"}
      """
    let book = try coders.decode(Library.Book.self, json)
    #expect(try coders.encode(book) == json)
    #expect(
      book.cover == .unknown("leather") && book.sequel?.author == .string("B")
        && book.place?.floor == 2)
    #expect(book.due == CalendarDay(year: 2025, month: 4, day: 1) && book.others == ["new": [1]])
    // Equal inline shapes are one type.
    #expect(
      book.author
        == .object(Library.Book(title: "", editor: .init(name: "A")).editor ?? .init(name: "")))
    #expect(try coders.decode(Library.BookReturnedPayload.self, #"{"book":\#(json)}"#).book == book)
  }

  @Test(arguments: Coders.allCases) func tagsComeFromDiscriminatorsAndConstants(coders: Coders)
    throws
  {
    #expect(
      try coders.decode(
        [Library.Member].self,
        #"[{"role":"staff","name":"a","desk":1},{"role":"Reader","name":"b"}]"#)
        == [
          .staff(.init(role: "staff", name: "a", desk: 1)),
          .reader(.init(role: "Reader", name: "b")),
        ])
    #expect(try coders.encode(Library.Signal.bye(.init(why: "x"))) == #"{"op":2,"why":"x"}"#)
  }
}
