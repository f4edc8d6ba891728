import Foundation

/// The system calls under `TestServer`, and all that differs between Darwin and Linux.
enum Sockets {
  #if canImport(Darwin)
    static let streamType: Int32 = SOCK_STREAM
    private static let sendFlags: Int32 = 0
  #else
    static let streamType: Int32 = Int32(SOCK_STREAM.rawValue)
    private static let sendFlags: Int32 = Int32(MSG_NOSIGNAL)
  #endif

  static var lastError: POSIXError { POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }

  /// Makes a connection send each write at once, raise no signal and stay out of child processes.
  static func prepare(_ descriptor: Int32) {
    var enabled: Int32 = 1
    let size = socklen_t(MemoryLayout<Int32>.size)
    _ = setsockopt(descriptor, Int32(IPPROTO_TCP), TCP_NODELAY, &enabled, size)
    #if canImport(Darwin)
      _ = setsockopt(descriptor, SOL_SOCKET, SO_NOSIGPIPE, &enabled, size)
    #endif
    _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
  }

  static func release(_ descriptor: Int32) { _ = close(descriptor) }

  static func write(_ bytes: Data, to descriptor: Int32) throws {
    try bytes.withUnsafeBytes { (buffer: UnsafeRawBufferPointer) in
      var sent = 0
      while let start: UnsafeRawPointer = buffer.baseAddress, sent < buffer.count {
        let count: Int = send(descriptor, start + sent, buffer.count - sent, sendFlags)
        guard count >= 0 || errno == EINTR else { throw lastError }
        sent += max(count, 0)
      }
    }
  }

  /// Blocks until some bytes arrive. None means that the other side has hung up.
  static func read(from descriptor: Int32) throws -> Data {
    try withUnsafeTemporaryAllocation(byteCount: 16_384, alignment: 1) { buffer in
      while true {
        let count: Int = recv(descriptor, buffer.baseAddress, buffer.count, 0)
        if count >= 0 { return Data(UnsafeRawBufferPointer(rebasing: buffer[..<count])) }
        guard errno == EINTR else { throw lastError }
      }
    }
  }
}

/// A socket that listens on a free port of 127.0.0.1.
final class ListeningSocket: Sendable {
  let port: UInt16
  private let descriptor: Int32
  /// A pair of sockets. Shutting the second wakes the thread that waits for connections.
  private let alarm: [Int32]

  init() throws {
    let descriptor: Int32 = socket(AF_INET, Sockets.streamType, 0)
    guard descriptor >= 0 else { throw Sockets.lastError }
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening: Bool = withUnsafeMutablePointer(to: &address) { pointer in
      pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(descriptor, $0, size) == 0 && listen(descriptor, 1024) == 0
          && getsockname(descriptor, $0, &size) == 0
      }
    }
    var alarm: [Int32] = [-1, -1]
    guard isListening, socketpair(AF_UNIX, Sockets.streamType, 0, &alarm) == 0 else {
      defer { Sockets.release(descriptor) }
      throw Sockets.lastError
    }
    for each: Int32 in alarm + [descriptor] { _ = fcntl(each, F_SETFD, FD_CLOEXEC) }
    self.descriptor = descriptor
    self.alarm = alarm
    port = UInt16(bigEndian: address.sin_port)
  }

  deinit {
    for each: Int32 in alarm + [descriptor] { Sockets.release(each) }
  }

  /// Blocks until a client connects. Returns nil after `stop()`.
  func accept() -> ServerConnection? {
    while true {
      var watched: [pollfd] = [alarm[0], descriptor].map {
        pollfd(fd: $0, events: Int16(POLLIN), revents: 0)
      }
      guard poll(&watched, 2, -1) > 0 else { continue }
      guard watched[0].revents == 0 else { return nil }
      let client: Int32 = acceptClient(of: descriptor)
      guard client >= 0 else { continue }
      Sockets.prepare(client)
      return ServerConnection(descriptor: client)
    }
  }

  func stop() {
    _ = shutdown(alarm[1], Int32(SHUT_RDWR))
    _ = shutdown(descriptor, Int32(SHUT_RDWR))
  }
}

private func acceptClient(of listener: Int32) -> Int32 { accept(listener, nil, nil) }
