import Discern

// Uses the service beside this file through the client that is generated from its own document.

let decoder = DiscernDecoder()
decoder.assumedTimeZone = .gmt
let client: APIClient = API.client(
  .httpBearer("open sesame"), server: URL(string: CommandLine.arguments[1]), decoder: decoder)

let day = CalendarDay(Date(timeIntervalSince1970: 1_740_823_200), in: .gmt)

let draft = API.NoteDraft(
  title: "Milk", owner: "ada", price: .double(12.5), due: day, content: .link(.init(url: "a/b")))
var note: API.Note = try await client.send(API.addNote(body: draft)).value
expect("JSON", [note.title, note.owner, note.due?.description], ["Milk", "ada", "2025-03-01"])
expect("a union", note.content, .link(.init(url: "a/b")))
expect("a time with no zone", note.created, Date(timeIntervalSince1970: 1_740_823_200))

let unowned = API.NoteDraft(
  title: "Tea", owner: nil, price: .string("1"), content: .text(.init(words: "é")))
expect("a required null", try await client.send(API.addNote(body: unowned)).value.owner, nil)

note = try await client.send(API.editNote(id: 1, body: .init(title: "Oat milk"))).value
expect("PATCH leaves the rest", [note.title, note.owner], ["Oat milk", "ada"])
note = try await client.send(API.editNote(id: 1, body: .init(owner: .null))).value
expect("PATCH with null", [note.title, note.owner], ["Oat milk", nil])
note = try await client.send(API.scheduleNote(id: 1, body: .init())).value
expect("PUT leaves the rest", note.due, day)
note = try await client.send(API.scheduleNote(id: 1, body: .init(due: .null))).value
expect("PUT with null", note.due, nil)

let search = API.search(tag: ["a,b", "c&d"], day: day, xTrace: "t 1", visit: "v1")
expect(
  "parameters", try await client.send(search).value.values,
  ["a,b", "c&d", "2025-03-01", "t 1", "v1"])
let login = API.login(body: .init(name: "a+b é", scopes: ["read", "write"]))
expect("a form", try await client.send(login).value.values, ["a+b é", "read", "write"])
let files: [MultipartFile] = [
  .init(Data([0, 255]), filename: "a.bin"), .init(Data(), filename: "b"),
]
expect(
  "uploads",
  try await client.send(API.upload(body: .init(files: files, caption: "two"))).value.values,
  ["two", "a.bin 00ff", "b "])
expect("bytes", try await client.send(API.logo()).value.data, Data([0x89, 0x50, 0x4E, 0x47]))

var problem: API.Problem?
do {
  try await client.send(API.getNote(id: 9))
} catch let error as HTTPStatusError where error.status == 404 {
  problem = error.value as? API.Problem
}
expect("an error", problem?.detail, "No such note.")

var numbers: [Int] = []
for try await number in client.items(API.listNumbers(limit: 5)) { numbers.append(number) }
expect("every item, signed in, from pages that are shorter than asked", numbers, Array(0..<8))

for (step, request) in [("events", API.events()), ("JSON Lines", API.lines())] {
  var titles: [String] = []
  for try await note in client.stream(request) { titles.append(note.title) }
  expect(step, titles, ["Oat milk", "Tea"])
}
