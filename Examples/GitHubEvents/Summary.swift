import Discern

/// A line for each event, and a last one that counts them.
func summary(of events: [Event]) -> [String] {
  let unknown: Int = events.count { if case .unknown = $0.activity { true } else { false } }
  return events.map { printable("\($0.createdAt.formatted(.iso8601))  \($0.user) \($0.deed)") }
    + ["\(counted(events.count, "event")), \(unknown) of a type this example does not know"]
}

extension Event {
  fileprivate var deed: String {
    switch activity {
    case .push(let ref, let size):
      let commits: String = size.map { counted($0, "commit") + " " } ?? ""
      return "pushed \(commits)to \(ref.trimmingPrefix("refs/heads/")) in \(repository)"
    case .star:
      return "starred \(repository)"
    case .fork(let forkee):
      return "forked \(repository) to \(forkee.fullName)"
    case .create(let refType, let ref):
      return "created \(refType) \(ref.map { "\($0) in " } ?? "")\(repository)"
    case .issue(let action, let issue):
      return "\(action) issue \(reference(to: issue))"
    case .comment(let issue):
      return "commented on \(reference(to: issue))"
    case .pullRequest(let action, let request):
      return "\(action) pull request \(reference(to: request))"
    case .unknown(let entry):
      return "did something else (\(entry["type"]?.string ?? "unnamed")) in \(repository)"
    }
  }

  private func reference(to issue: Issue) -> String {
    "\(repository)#\(issue.number)" + (issue.title.map { ": \($0)" } ?? "")
  }
}

private func counted(_ count: Int, _ noun: String) -> String {
  "\(count) \(noun)\(count == 1 ? "" : "s")"
}

/// The text with spaces for control characters, since anyone can write a title.
private func printable(_ text: String) -> String {
  text.unicodeScalars.map { $0.properties.generalCategory == .control ? " " : String($0) }.joined()
}
