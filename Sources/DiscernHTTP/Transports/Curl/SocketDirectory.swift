#if os(Linux)
  import Foundation

  /// Finds the socket of one of libcurl's connections, which libcurl names only by its local port.
  final class SocketDirectory {
    /// The sockets whose port has not been looked up yet. A new socket has none.
    private var unlisted: Set<Int32> = []
    private var sockets: [Int32: Int32] = [:]

    /// What libcurl had not read of the connections that it has just closed, by their ports.
    var unreadAtClose: [Int32: Data] = [:]

    func add(_ socket: Int32) { unlisted.insert(socket) }

    func close(_ socket: Int32) -> Int32 {
      var bytes = Data(count: 64 << 10)
      let count: Int = bytes.withUnsafeMutableBytes {
        recv(socket, $0.baseAddress, $0.count, Int32(MSG_DONTWAIT))
      }
      if count > 0 { unreadAtClose[Self.port(of: socket)] = bytes.prefix(count) }
      return Foundation.close(socket)
    }

    /// Whether the server has sent something on a connection that is idle, which is how it closes one.
    func hasUnreadInput(atPort port: Int32) -> Bool {
      for socket in unlisted { sockets[Self.port(of: socket)] = socket }
      unlisted = []
      // The descriptor may have been closed, and given to something else.
      guard let socket: Int32 = sockets[port], Self.port(of: socket) == port else { return false }
      var request = pollfd(fd: socket, events: Int16(POLLIN), revents: 0)
      return poll(&request, 1, 0) > 0
    }

    /// IPv4 and IPv6 have the port in the same place.
    private static func port(of socket: Int32) -> Int32 {
      var address = sockaddr()
      var size = socklen_t(MemoryLayout<sockaddr>.size)
      guard getsockname(socket, &address, &size) == 0 else { return -1 }
      return Int32(UInt8(truncatingIfNeeded: address.sa_data.0)) << 8
        | Int32(UInt8(truncatingIfNeeded: address.sa_data.1))
    }
  }
#endif
