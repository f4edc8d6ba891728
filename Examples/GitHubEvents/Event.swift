import Discern

/// One entry of GitHub's public feed, <https://api.github.com/events>.
@Record(names: .snakeCase)
struct Event {
  @WireKey(["actor", "login"]) let user: String
  @WireKey(["repo", "name"]) let repository: String
  @ISO8601 var createdAt: Date
  @Flatten let activity: Activity
}

/// What happened. The entry's `type` tells which shape its `payload` has.
@Union(tag: "type", content: "payload", names: .snakeCase)
enum Activity {
  @When("PushEvent") case push(ref: String, size: Int?)
  @When("WatchEvent") case star
  @When("ForkEvent") case fork(forkee: Repository)
  @When("CreateEvent") case create(refType: String, ref: String?)
  @When("IssuesEvent") case issue(action: String, issue: Issue)
  @When("IssueCommentEvent") case comment(issue: Issue)
  @When("PullRequestEvent") case pullRequest(action: String, pullRequest: Issue)
  @Otherwise case unknown(JSONValue)
}

@Record(names: .snakeCase)
struct Repository {
  let fullName: String
}

/// An issue or a pull request.
@Record
struct Issue {
  let number: Int
  let title: String?
}
