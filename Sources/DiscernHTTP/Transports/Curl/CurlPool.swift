#if os(Linux)
  import Foundation

  /// One multi handle, with its transfers and its open connections. It lives on the loop's thread.
  ///
  /// Its callbacks get an unretained pointer to it, so it must be closed before it is released.
  final class CurlPool {
    /// How many connections may stay open beyond those that were lately in use at once.
    private static let spareConnections: Int = 16
    /// How long unused connections stay open, and how long the many that a burst has left.
    private static let idleLifetime: Duration = .seconds(60)
    private static let burstLifetime: Duration = .seconds(5)

    private let multi: CurlLibrary.Handle
    private let curl: CurlLibrary
    fileprivate let epoll: Epoll
    private let sockets: SocketDirectory = SocketDirectory()
    private var transfers: [Int: CurlTransfer] = [:]
    private var ids: [CurlLibrary.Handle: Int] = [:]
    /// The most transfers at once, lately and ever.
    private var peak: (count: Int, at: ContinuousClock.Instant) = (0, .now)
    private var mostTransfers: Int = 0
    private var lastUse: ContinuousClock.Instant = .now
    /// When libcurl wants to be called, whatever its sockets do.
    fileprivate var alarm: ContinuousClock.Instant?
    private var hasFailed: Bool = false

    init?(curl: CurlLibrary, epoll: Epoll) {
      guard let multi: CurlLibrary.Handle = curl.multiInit() else { return nil }
      self.multi = multi
      self.curl = curl
      self.epoll = epoll
      let watch:
        @convention(c) (UnsafeRawPointer?, Int32, Int32, UnsafeRawPointer, UnsafeRawPointer?) ->
          Int32 = {
            _, socket, wanted, context, _ in
            // The value for "remove" has neither of the two bits.
            pool(at: context).epoll.watch(socket, for: Epoll.Readiness(rawValue: wanted & 3))
              ? 0 : -1
          }
      let setAlarm: @convention(c) (UnsafeRawPointer?, Int, UnsafeRawPointer) -> Int32 = {
        _, milliseconds, context in
        pool(at: context).alarm = milliseconds < 0 ? nil : .now + .milliseconds(milliseconds)
        return 0
      }
      let context = Int(bitPattern: Unmanaged.passUnretained(self).toOpaque())
      let options: [(Int32, Int)] = [
        // One request at a time on a connection, also with HTTP/2. When a server retires a shared
        // connection, libcurl 7.88 can leave its requests hanging, and a POST could not be moved to
        // another. It also multiplexes over HTTP/1.1 once a host has spoken HTTP/2.
        (Curl.multiPipelining, 0),
        (Curl.multiSocketData, context),
        (Curl.multiSocketFunction, unsafeBitCast(watch, to: Int.self)),
        (Curl.multiTimerData, context),
        (Curl.multiTimerFunction, unsafeBitCast(setAlarm, to: Int.self)),
      ]
      guard options.allSatisfy({ curl.multiSetOption(multi, $0, $1) == 0 }) else {
        close()
        return nil
      }
    }

    /// Closes the connections. Nothing may follow.
    func close() { _ = curl.multiCleanUp(multi) }

    /// How long the loop may wait.
    var timeout: Duration {
      let closing: ContinuousClock.Instant? = transfers.isEmpty ? lastUse + lifetime : nil
      return [alarm, closing].compactMap { $0 }.min().map { ContinuousClock.now.duration(to: $0) }
        ?? .practicallyForever
    }

    var isWorthKeeping: Bool { !hasFailed && (!transfers.isEmpty || .now < lastUse + lifetime) }

    /// libcurl closes spare connections only as transfers end, so a burst can leave hundreds open.
    private var lifetime: Duration {
      mostTransfers > 2 * Self.spareConnections ? Self.burstLifetime : Self.idleLifetime
    }

    func add(_ transfer: CurlTransfer, id: Int) {
      transfer.join(sockets)
      guard !hasFailed, curl.multiAdd(multi, transfer.handle.easy) == 0 else {
        return transfer.fail("libcurl did not take the request")
      }
      transfers[id] = transfer
      ids[transfer.handle.easy] = id
      mostTransfers = max(mostTransfers, transfers.count)
      if transfers.count >= peak.count || .now > peak.at + Self.burstLifetime {
        peak = (transfers.count, .now)
        _ = curl.multiSetOption(multi, Curl.multiMaxConnections, peak.count + Self.spareConnections)
      }
    }

    /// Lets a paused transfer go on. That delivers what libcurl held back, which can fail.
    func resume(_ id: Int) {
      guard let transfer: CurlTransfer = transfers[id] else { return }
      let code: Int32 = curl.easyPause(transfer.handle.easy, Curl.continueTransfer)
      if code != 0 { remove(id)?.finish(code: code) }
    }

    /// Stops a transfer, and closes its connection: under HTTP/2, libcurl 8 can leave that broken.
    func cancel(_ id: Int) {
      transfers[id]?.handle.setIfKnown(.forbidReuse, 1)
      remove(id)
    }

    @discardableResult
    private func remove(_ id: Int) -> CurlTransfer? {
      guard let transfer: CurlTransfer = transfers.removeValue(forKey: id) else { return nil }
      ids[transfer.handle.easy] = nil
      lastUse = .now
      _ = curl.multiRemove(multi, transfer.handle.easy)
      return transfer
    }

    func advanceTimers() {
      guard let due: ContinuousClock.Instant = alarm, due <= .now else { return }
      alarm = nil
      advance(Curl.noSocket, [])
    }

    /// Moves what bytes can be moved on one socket.
    func advance(_ socket: Int32, _ readiness: Epoll.Readiness) {
      var running: Int32 = 0
      defer { sockets.unreadAtClose = [:] }
      // Before it writes, libcurl should look for an answer that has come since the wait ended.
      let actions: Epoll.Readiness = readiness.contains(.write) ? [.read, .write] : readiness
      guard curl.multiSocketAction(multi, socket, actions.rawValue, &running) == 0 else {
        hasFailed = true
        for id in Array(transfers.keys) { remove(id)?.fail("libcurl could not go on") }
        return
      }
      while let (easy, code) = curl.nextFinished(in: multi) {
        guard let id: Int = ids[easy], let transfer: CurlTransfer = remove(id) else { continue }
        if transfer.prepareToStartOver() {
          add(transfer, id: id)
        } else {
          transfer.finish(code: code)
        }
      }
    }
  }

  private func pool(at context: UnsafeRawPointer) -> CurlPool {
    Unmanaged<CurlPool>.fromOpaque(context).takeUnretainedValue()
  }
#endif
