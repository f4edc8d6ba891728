#if os(Linux)
  import Foundation

  /// Waits for any of many sockets, at a cost that does not grow with those that are idle.
  final class Epoll: Sendable {
    struct Calls: Sendable {
      let create: @convention(c) (Int32) -> Int32
      let control: @convention(c) (Int32, Int32, Int32, UnsafeRawPointer) -> Int32
      let wait: @convention(c) (Int32, UnsafeMutableRawPointer, Int32, Int32) -> Int32
      let makeEvent: @convention(c) (UInt32, Int32) -> Int32
    }

    /// What a socket is watched for, or is ready for. The bits are libcurl's.
    struct Readiness: OptionSet {
      static let read: Readiness = Readiness(rawValue: 1)
      static let write: Readiness = Readiness(rawValue: 2)

      let rawValue: Int32
    }

    /// An `epoll_event` in words of 32 bits: the events first, and then its data, which only x86-64
    /// does not align.
    #if arch(x86_64)
      private static let layout: (size: Int, data: Int) = (3, 1)
    #else
      private static let layout: (size: Int, data: Int) = (4, 2)
    #endif
    private static let (add, delete, modify): (Int32, Int32, Int32) = (1, 2, 3)
    private static let (input, output, fault): (Int32, Int32, Int32) = (0x1, 0x4, 0x18)

    private let calls: Calls
    private let descriptor: Int32
    private let wakeUpEvent: Int32

    init?(_ calls: Calls) {
      self.calls = calls
      descriptor = calls.create(O_CLOEXEC)
      wakeUpEvent = calls.makeEvent(0, O_CLOEXEC | O_NONBLOCK)
      guard watch(wakeUpEvent, for: .read) else { return nil }
    }

    deinit {
      close(descriptor)
      close(wakeUpEvent)
    }

    /// Watches a socket in place of what it was watched for before, and tells whether that worked.
    func watch(_ socket: Int32, for readiness: Readiness) -> Bool {
      var event: [Int32] = Array(repeating: 0, count: Self.layout.size)
      event[0] =
        (readiness.contains(.read) ? Self.input : 0)
        | (readiness.contains(.write) ? Self.output : 0)
      event[Self.layout.data] = socket
      guard !readiness.isEmpty else {
        // A socket that was closed has left by itself.
        _ = calls.control(descriptor, Self.delete, socket, event)
        return true
      }
      return calls.control(descriptor, Self.add, socket, event) == 0
        || calls.control(descriptor, Self.modify, socket, event) == 0
    }

    /// Ends the current or the next `wait`. Any thread may call it.
    func wake() {
      var one: UInt64 = 1
      _ = write(wakeUpEvent, &one, 8)
    }

    /// The sockets that are ready. One that has failed is ready for both, which shows its error.
    func wait(atMost timeout: Duration) -> [(socket: Int32, readiness: Readiness)] {
      let (size, data): (Int, Int) = Self.layout
      var events: [Int32] = Array(repeating: 0, count: 64 * size)
      let count: Int32 = calls.wait(
        descriptor, &events, 64, Int32((timeout.inSeconds * 1000).rounded(.up)))
      return (0..<Int(max(count, 0))).compactMap { index in
        let (bits, socket): (Int32, Int32) = (events[index * size], events[index * size + data])
        guard socket != wakeUpEvent else {
          var wakeUps: UInt64 = 0
          _ = read(wakeUpEvent, &wakeUps, 8)
          return nil
        }
        let readable: Readiness = bits & (Self.input | Self.fault) != 0 ? .read : []
        return (socket, readable.union(bits & (Self.output | Self.fault) != 0 ? .write : []))
      }
    }
  }
#endif
