import Foundation

#if os(Linux) || os(Android)
  // The C library has this function, but hides its declaration behind `_GNU_SOURCE`. Looking it up
  // with `dlsym` finds nothing in a statically linked program, where a deep document would then crash.
  @_silgen_name("pthread_getattr_np")
  private func getAttributes(_: pthread_t, _: UnsafeMutablePointer<pthread_attr_t>) -> Int32
#endif

/// The end of a thread's stack, so that a recursive model throws before it overflows.
struct StackBounds {
  /// What stays free for the frames between two checks, and for building the error.
  private static let preferredReserve: UInt = 64 << 10

  /// Foundation builds a coding path by recursion, with 256 bytes for each of up to 512 levels. That
  /// is under a quarter of what it took to get that deep, so a small stack needs less.
  private static let foreignPathReserve: UInt = 128 << 10

  private var lowestAddress: UInt = 0
  private var reserve: UInt = 0
  private var size: UInt = .max

  /// Asks the system about the calling thread. Where it cannot tell, the stack is never low.
  static func ofCurrentThread() -> StackBounds {
    var bounds = StackBounds()
    var size = 0
    #if canImport(Darwin)
      size = pthread_get_stacksize_np(pthread_self())
      let top = UInt(bitPattern: pthread_get_stackaddr_np(pthread_self()))
      bounds.lowestAddress = top &- UInt(size)
    #elseif os(Linux) || os(Android)
      var attributes = pthread_attr_t()
      guard getAttributes(pthread_self(), &attributes) == 0 else { return bounds }
      defer { pthread_attr_destroy(&attributes) }
      var address: UnsafeMutableRawPointer?
      guard pthread_attr_getstack(&attributes, &address, &size) == 0 else { return bounds }
      // For the main thread, musl gives the size that the stack has grown to so far. Up to a quarter
      // of the limit may hold the arguments and the environment.
      let top: UInt = UInt(bitPattern: address) &+ UInt(size)
      if Thread.isMainThread { size = max(size, mainStackLimit / 4 * 3) }
      bounds.lowestAddress = top &- UInt(size)
    #endif
    guard size > 0 else { return bounds }
    bounds.size = UInt(size)
    bounds.reserve = min(preferredReserve, bounds.size / 2)
    return bounds
  }

  #if os(Linux) || os(Android)
    /// How far the main thread's stack may grow, counting no more than the usual 8 MB.
    private static var mainStackLimit: Int {
      #if canImport(Glibc)
        let resource = __rlimit_resource_t(RLIMIT_STACK.rawValue)
      #else
        let resource = RLIMIT_STACK
      #endif
      var limit = rlimit()
      return getrlimit(resource, &limit) == 0 ? Int(min(limit.rlim_cur, 8 << 20)) : 0
    }
  #endif

  /// The bounds for work inside another coder, whose errors need more room.
  var forForeignCoder: StackBounds {
    var bounds: StackBounds = self
    if reserve > 0 {
      bounds.reserve = min(
        Self.preferredReserve + Self.foreignPathReserve, Self.preferredReserve / 2 + size / 5,
        size / 2)
    }
    return bounds
  }

  /// Whether the caller runs within the reserve. On any other thread's stack it is false.
  @_transparent var isLow: Bool { freeSpace < reserve }

  @inline(__always) private var freeSpace: UInt {
    var marker: UInt8 = 0
    return withUnsafeMutablePointer(to: &marker) { UInt(bitPattern: $0) } &- lowestAddress
  }

  static let exhaustedMessage: String = "the value is nested too deeply for this thread's stack"
}

/// Whether a recursion on the calling thread has to stop.
package var isStackLow: Bool { ThreadCaches.current.stack.isLow }
