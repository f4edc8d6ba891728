import DiscernJSON

/// Runs `body` on a new thread with a stack of `kilobytes`, as small as a worker thread's or smaller.
public func onThread<Value: Sendable>(
  kilobytes: Int, _ body: @escaping @Sendable () -> Value
) async -> Value {
  await withCheckedContinuation { (continuation: CheckedContinuation<Value, Never>) in
    let thread: Thread = Thread { continuation.resume(returning: body()) }
    thread.stackSize = kilobytes << 10
    thread.start()
  }
}
