/// The `#if` branches around a member.
///
/// A macro cannot evaluate them, so the code that it generates for the member repeats them.
struct Condition {
  fileprivate struct Branch {
    /// The `#if`, whose offset identifies the block.
    let start: Token
    /// The tests of the block's earlier branches.
    var failed: [String] = []
    /// This branch's test; nil after `#else`.
    var test: String?
  }

  fileprivate var branches: [Branch] = []

  /// One test that holds exactly when the member is compiled; nil if it always is.
  var expression: String? {
    if branches.count == 1, branches[0].failed.isEmpty { return branches[0].test }
    let terms: [String] = branches.flatMap { branch in
      branch.failed.map { "!(\($0))" } + (branch.test.map { ["(\($0))"] } ?? [])
    }
    return terms.isEmpty ? nil : terms.joined(separator: " && ")
  }

  /// Whether the two stand in different branches of one block, and so never exist together.
  func excludes(_ other: Condition) -> Bool {
    zip(branches, other.branches).contains {
      $0.start.offset == $1.start.offset && $0.failed.count != $1.failed.count
    }
  }
}

/// Follows the `#if` directives between members.
struct ConditionTracker {
  private(set) var current: Condition = Condition()

  /// Takes a directive off `rest`, and returns its test.
  static func takeDirective(_ rest: inout Tokens) -> Tokens {
    let directive: String? = rest.popFirst()?.text
    guard directive == "#if" || directive == "#elseif" else { return [] }
    let all: Tokens = rest
    return rest.take { next in
      guard next.startIndex > all.startIndex, next.first?.startsLine == true else { return false }
      let joins: [String?] = [all[next.startIndex - 1].text, next.first?.text]
      return !joins.contains("&") && !joins.contains("|")
    }
  }

  /// Takes a directive off `rest`, if one is next.
  mutating func follow(_ rest: inout Tokens) throws(Diagnostic) -> Bool {
    guard let directive: Token = rest.first, Keywords.directives.contains(directive.text) else {
      return false
    }
    let test: String = Self.takeDirective(&rest).spelling
    if directive.text == "#if" {
      current.branches.append(Condition.Branch(start: directive, test: test))
      return true
    }
    guard var branch: Condition.Branch = current.branches.popLast() else {
      throw Diagnostic("this '\(directive.text)' has no '#if'", at: directive)
    }
    if directive.text == "#endif" { return true }
    guard let previous: String = branch.test else {
      throw Diagnostic("expected '#endif' after '#else'", at: directive)
    }
    branch.failed.append(previous)
    branch.test = directive.text == "#else" ? nil : test
    current.branches.append(branch)
    return true
  }

  func requireClosed() throws(Diagnostic) {
    guard let branch: Condition.Branch = current.branches.last else { return }
    throw Diagnostic("this '#if' has no '#endif'", at: branch.start)
  }
}
