#if os(Linux)
  import Foundation

  /// The one thread that drives libcurl, and the queue through which tasks send it commands.
  ///
  /// libcurl's handles must not be used from two threads at once, so no other thread calls it for a
  /// transfer that has started.
  final class CurlLoop: Sendable {
    /// Nil if libcurl cannot be loaded.
    static let shared: CurlLoop? = CurlLibrary.load().flatMap(CurlLoop.init)

    private enum Command {
      case start(id: Int, CurlTransfer)
      case resume(id: Int)
      case cancel(id: Int)
    }

    private struct Inbox {
      var commands: [Command] = []
      var lastID: Int = 0
    }

    let curl: CurlLibrary
    private let inbox: Locked<Inbox> = Locked(Inbox())
    private let epoll: Epoll

    private init?(curl: CurlLibrary) {
      guard let epoll = Epoll(curl.epoll) else { return nil }
      self.curl = curl
      self.epoll = epoll
      let thread: Thread = Thread { self.run() }
      thread.name = "Discern.curl"
      thread.start()
    }

    /// Starts a transfer, and returns the number by which to resume or cancel it.
    func start(_ transfer: CurlTransfer) -> Int {
      let id: Int = inbox.withValue {
        $0.lastID += 1
        return $0.lastID
      }
      post(.start(id: id, transfer))
      return id
    }

    func resume(_ id: Int) { post(.resume(id: id)) }

    func cancel(_ id: Int) { post(.cancel(id: id)) }

    private func post(_ command: Command) {
      inbox.withValue { inbox in
        inbox.commands.append(command)
        if inbox.commands.count == 1 { epoll.wake() }
      }
    }

    private func run() {
      // Writing to a closed TLS connection can raise SIGPIPE, which would end the process.
      var signals = sigset_t()
      sigemptyset(&signals)
      sigaddset(&signals, SIGPIPE)
      pthread_sigmask(SIG_BLOCK, &signals, nil)
      // It is made for the first transfer, and closed with its connections when it is not needed.
      var pool: CurlPool?
      while true {
        for (socket, readiness) in epoll.wait(atMost: pool?.timeout ?? .practicallyForever) {
          pool?.advance(socket, readiness)
        }
        for command in takeCommands() {
          switch command {
          case .start(let id, let transfer):
            pool = pool ?? CurlPool(curl: curl, epoll: epoll)
            if let pool {
              pool.add(transfer, id: id)
            } else {
              transfer.fail("libcurl did not start")
            }
          case .resume(let id): pool?.resume(id)
          case .cancel(let id): pool?.cancel(id)
          }
        }
        pool?.advanceTimers()
        if pool?.isWorthKeeping == false { pool.take()?.close() }
      }
    }

    private func takeCommands() -> [Command] {
      inbox.withValue { inbox in
        defer { inbox.commands = [] }
        return inbox.commands
      }
    }
  }
#endif
