#if os(Linux)
  import Foundation

  /// One multi handle, with its transfers and its open connections. It lives on the loop's thread.
  final class CurlPool {
    /// How many connections may stay open beyond those in use.
    private static let spareConnections: Int = 16
    /// How long unused connections stay open.
    private static let idleLifetime: Duration = .seconds(60)

    let multi: CurlLibrary.Handle
    private let curl: CurlLibrary
    private var transfers: [Int: CurlTransfer] = [:]
    private var ids: [CurlLibrary.Handle: Int] = [:]
    private var mostTransfers: Int = 0
    private var connectionsOpened: Int = 0
    private var lastUse: ContinuousClock.Instant = .now

    init?(curl: CurlLibrary) {
      guard let multi: CurlLibrary.Handle = curl.multiInit() else { return nil }
      self.multi = multi
      self.curl = curl
      // One request at a time on a connection, also with HTTP/2. When a server retires a shared
      // connection, libcurl 7.88 can leave its requests hanging, and a POST could not be moved to
      // another. It also multiplexes over HTTP/1.1 once a host has spoken HTTP/2.
      guard curl.multiSetOption(multi, Curl.multiPipelining, 0) == 0 else { return nil }
    }

    deinit { _ = curl.multiCleanUp(multi) }

    func add(_ transfer: CurlTransfer, id: Int) {
      guard curl.multiAdd(multi, transfer.handle.easy) == 0 else {
        return transfer.fail("libcurl did not take the request")
      }
      transfers[id] = transfer
      ids[transfer.handle.easy] = id
      mostTransfers = max(mostTransfers, transfers.count)
    }

    /// Lets a paused transfer go on. That delivers what libcurl held back, which can fail.
    func resume(_ id: Int) {
      guard let transfer: CurlTransfer = transfers[id] else { return }
      let code: Int32 = curl.easyPause(transfer.handle.easy, Curl.continueTransfer)
      if code != 0 { remove(id)?.finish(code: code) }
    }

    /// Takes a transfer out. If it is unfinished, that closes its connection or resets its stream.
    @discardableResult
    func remove(_ id: Int) -> CurlTransfer? {
      guard let transfer: CurlTransfer = transfers.removeValue(forKey: id) else { return nil }
      ids[transfer.handle.easy] = nil
      connectionsOpened += transfer.handle.newConnections
      lastUse = .now
      _ = curl.multiRemove(multi, transfer.handle.easy)
      return transfer
    }

    /// Moves what bytes can be moved, then waits for the network or a wake-up.
    /// Returns false when the pool has no transfers and should be closed.
    func advance() -> Bool {
      var running: Int32 = 0
      let limit: Int = transfers.count + Self.spareConnections
      _ = curl.multiSetOption(multi, Curl.multiMaxConnections, limit)
      guard curl.multiPerform(multi, &running) == 0 else { return failAll() }
      while let (easy, code) = curl.nextFinished(in: multi) {
        if let id: Int = ids[easy] { remove(id)?.finish(code: code) }
      }
      guard !transfers.isEmpty || isWorthKeeping else { return false }
      let milliseconds = Int32(Self.idleLifetime.inSeconds * 1000)
      return curl.multiPoll(multi, nil, 0, milliseconds, nil) == 0 || failAll()
    }

    /// libcurl closes spare connections only as transfers end, so a burst can leave hundreds open.
    private var isWorthKeeping: Bool {
      min(mostTransfers, connectionsOpened) <= 2 * Self.spareConnections
        && lastUse.duration(to: .now) < Self.idleLifetime
    }

    private func failAll() -> Bool {
      for id: Int in Array(transfers.keys) { remove(id)?.fail("libcurl could not go on") }
      return false
    }
  }
#endif
