import Foundation

/// A value behind a lock. `Mutex` would do, but is above the oldest supported Apple systems.
package final class Locked<Value>: @unchecked Sendable {
  private let lock: NSLock = NSLock()
  private var value: Value

  package init(_ value: Value) { self.value = value }

  package func withValue<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
    lock.lock()
    defer { lock.unlock() }
    return try body(&value)
  }
}
