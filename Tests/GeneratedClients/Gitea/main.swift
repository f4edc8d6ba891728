import Discern

// Uses Gitea through the client that is generated from its own Swagger 2.0 document.

let client: APIClient = API.client(
  .authorizationHeaderToken("token " + CommandLine.arguments[2]),
  server: URL(string: CommandLine.arguments[1] + "/api/v1"))
let (owner, repo): (String, String) = ("ada", "notes")

let created: API.Repository = try await client.send(
  API.repository.createCurrentUserRepo(body: .init(autoInit: true, name: repo, private: true))
).value
expect("a repository", [created.fullName, created.private?.description], ["ada/notes", "true"])

let (path, text): (String, Data) = ("docs/día 1.md", Data("# Hello\n".utf8))
try await client.send(
  API.repository.repoCreateFile(
    owner: owner, repo: repo, filepath: path, body: .init(content: text.base64EncodedString())))
var found: [String?] = []
for name in [path, "docs"] {
  switch try await client.send(
    API.repository.repoGetContents(owner: owner, repo: repo, filepath: name)
  ).value {
  case .contentsResponse(let file): found.append(file.content)
  case .folder(let entries): found += entries.map(\.path)
  }
}
expect("a file, and by the overlay a folder", found, [text.base64EncodedString(), path])
let raw: RawBody = try await client.send(
  API.repository.repoGetRawFile(owner: owner, repo: repo, filepath: path)
).value
expect("its bytes", raw.data, text)

for number in 1...5 {
  try await client.send(
    API.issue.createIssue(
      owner: owner, repo: repo, body: .init(body: "Text", title: "Issue \(number)")))
}
let edited: API.Issue = try await client.send(
  API.issue.editIssue(owner: owner, repo: repo, index: 2, body: .init(state: "closed"))
).value
expect("PATCH leaves the rest", [edited.title, edited.body], ["Issue 2", "Text"])

var titles: [String?] = []
for try await issue in client.items(
  API.issue.listIssues(owner: owner, repo: repo, state: .open, limit: 3))
{
  titles.append(issue.title)
}
expect("the open issues, over two pages", titles, ["Issue 5", "Issue 4", "Issue 3", "Issue 1"])

var problem: API.APIError?
do {
  try await client.send(API.issue.editIssue(owner: owner, repo: repo, index: 99, body: .init()))
} catch let error as HTTPStatusError {
  problem = error.value as? API.APIError
}
expect("a typed error", problem?.message?.isEmpty, false)

let attachment: API.Attachment = try await client.send(
  API.issue.createIssueAttachment(
    owner: owner, repo: repo, index: 1,
    body: .init(attachment: MultipartFile(text, filename: "a.txt")))
).value
expect("an upload", [attachment.name, attachment.size?.description], ["a.txt", "8"])
