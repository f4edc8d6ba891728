import DiscernJSON

/// The checks of one property.
///
/// It takes values by their address: as a generic class, it would have its type looked up for each
/// value, which costs four times as much as decoding that value. `add` and `run` must be given the
/// type that the list was made for.
@usableFromInline
final class CheckList {
  @usableFromInline typealias Test = (UnsafeRawPointer) throws -> Bool

  /// One rule, as it is written in `@Check`.
  private final class Check {
    let rule: String
    let passes: Test
    let describe: (UnsafeRawPointer) -> String

    init(_ rule: String, passes: @escaping Test, describe: @escaping (UnsafeRawPointer) -> String) {
      (self.rule, self.passes, self.describe) = (rule, passes, describe)
    }
  }

  private let type: Any.Type
  private var checks: [Check] = []

  @usableFromInline init(for type: Any.Type) { self.type = type }

  @inlinable @inline(__always)
  func add<Stored>(
    _ rule: String, passes: @escaping (Stored) throws -> Bool,
    describe: @escaping (Stored) -> String
  ) {
    append(rule) {
      try passes($0.assumingMemoryBound(to: Stored.self).pointee)
    } describe: {
      describe($0.assumingMemoryBound(to: Stored.self).pointee)
    }
  }

  @usableFromInline
  func append(
    _ rule: String, passes: @escaping Test, describe: @escaping (UnsafeRawPointer) -> String
  ) {
    checks.append(Check(rule, passes: passes, describe: describe))
  }

  @inline(__always) func run<Stored>(on value: Stored, from input: _Input) throws {
    guard Stored.self == type else { throw input.fatal(.misuse, "the checks are for another type") }
    try withUnsafePointer(to: value) { try run(at: $0, from: input) }
  }

  private func run(at value: UnsafeRawPointer, from input: _Input) throws {
    do {
      for check in checks where try !check.passes(value) {
        throw input.violation(of: check.rule, found: check.describe(value))
      }
    } catch let invalid as Pattern.Invalid {
      throw input.fatal(
        .misuse, "the pattern \(invalid.source.quotedForMessage()) of @Check is not valid")
    }
  }
}
