/// A mistake in a declaration, which the compiler shows as an error.
struct Diagnostic: Error, Equatable {
  /// An edit that corrects the mistake.
  struct FixIt: Equatable {
    let message: String
    let range: Range<Int>
    let replacement: String
  }

  /// What is wrong and what to do about it.
  let message: String
  /// Where it is, in bytes from the start of the user's file.
  let offset: Int
  var fixIt: FixIt?
}

extension Diagnostic {
  init(_ message: String, at token: Token, fixIt: FixIt? = nil) {
    self.init(message: message, offset: token.offset, fixIt: fixIt)
  }
}

/// Collects mistakes, so that one compilation shows all of them.
final class Diagnostics {
  private(set) var all: [Diagnostic] = []

  func add(_ message: String, at token: Token, fixIt: Diagnostic.FixIt? = nil) {
    all.append(Diagnostic(message, at: token, fixIt: fixIt))
  }

  /// The result of `step`, or nil after keeping the mistake that it threw.
  func attempt<Value>(_ step: () throws(Diagnostic) -> Value) -> Value? {
    do {
      return try step()
    } catch {
      all.append(error)
      return nil
    }
  }
}
