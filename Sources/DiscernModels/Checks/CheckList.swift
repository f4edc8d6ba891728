import DiscernJSON

/// The checks of one property: the last one, and the list of those before it.
///
/// It takes values by their address. As a generic class, it would have its type looked up for each
/// value, which costs four times as much as decoding that value.
@usableFromInline
final class CheckList {
  /// What a check makes of a value that does not pass.
  @usableFromInline
  enum Finding {
    /// The value, as a message shows it.
    case found(String)
    case misuse(String)
  }

  private let earlier: CheckList?
  /// The type that the addresses must point to.
  private let type: Any.Type
  private let rule: Constraint
  private let passes: (UnsafeRawPointer) -> Bool
  private let explain: (UnsafeRawPointer) -> Finding

  @usableFromInline init(
    after earlier: CheckList?, type: Any.Type, rule: Constraint,
    passes: @escaping (UnsafeRawPointer) -> Bool, explain: @escaping (UnsafeRawPointer) -> Finding
  ) {
    (self.earlier, self.type, self.rule) = (earlier, type, rule)
    (self.passes, self.explain) = (passes, explain)
  }

  @inlinable @inline(__always) static func adding<Stored>(
    _ rule: Constraint, to earlier: CheckList?, passes: @escaping (Stored) -> Bool,
    explain: @escaping (Stored) -> Finding
  ) -> CheckList {
    CheckList(after: earlier, type: Stored.self, rule: rule) {
      passes($0.assumingMemoryBound(to: Stored.self).pointee)
    } explain: {
      explain($0.assumingMemoryBound(to: Stored.self).pointee)
    }
  }

  var constraints: [Constraint] { (earlier?.constraints ?? []) + [rule] }

  func run(at value: UnsafeRawPointer, of type: Any.Type, from input: _Input) throws {
    guard !input.mode.defersChecks else { return }
    try input.requireFinished()
    guard type == self.type else { throw input.fatal(.misuse, "the checks are for another type") }
    try earlier?.run(at: value, of: type, from: input)
    guard passes(value) else { throw error(for: value, from: input) }
  }

  @inline(never) private func error(for value: UnsafeRawPointer, from input: _Input) -> any Error {
    switch explain(value) {
    case .found(let shown): input.violation(of: rule.spelling, found: shown)
    case .misuse(let message): input.fatal(.misuse, message)
    }
  }
}
