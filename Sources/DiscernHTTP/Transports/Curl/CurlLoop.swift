#if os(Linux)
  import Foundation

  /// The one thread that drives libcurl, and the queue through which tasks give it orders.
  ///
  /// libcurl's handles must not be used from two threads at once. The only call made from outside
  /// is `curl_multi_wakeup`, which allows that, under the lock that keeps the handle alive.
  final class CurlLoop: Sendable {
    /// Nil if libcurl cannot be loaded.
    static let shared: CurlLoop? = CurlLibrary.load().map(CurlLoop.init)

    private enum Order {
      case start(id: Int, CurlTransfer)
      case resume(id: Int)
      case cancel(id: Int)
    }

    private struct Inbox {
      var orders: [Order] = []
      var lastID: Int = 0
      /// The multi handle to wake. While there is none, the thread waits for `doorbell`.
      var multi: CurlLibrary.Handle?
    }

    let curl: CurlLibrary
    private let inbox: Locked<Inbox> = Locked(Inbox())
    private let doorbell: DispatchSemaphore = DispatchSemaphore(value: 0)

    private init(curl: CurlLibrary) {
      self.curl = curl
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

    private func post(_ order: Order) {
      inbox.withValue { inbox in
        inbox.orders.append(order)
        guard inbox.orders.count == 1 else { return }
        if let multi: CurlLibrary.Handle = inbox.multi {
          _ = curl.multiWakeUp(multi)
        } else {
          doorbell.signal()
        }
      }
    }

    private func run() {
      // Writing to a closed TLS connection can raise SIGPIPE, which would end the process.
      var signals = sigset_t()
      sigemptyset(&signals)
      sigaddset(&signals, SIGPIPE)
      pthread_sigmask(SIG_BLOCK, &signals, nil)
      while true {
        if inbox.withValue({ $0.orders.isEmpty }) { doorbell.wait() }
        if let pool = CurlPool(curl: curl) {
          serve(pool)
        } else {
          for case .start(_, let transfer) in takeOrders() {
            transfer.fail("libcurl did not start")
          }
        }
      }
    }

    /// Runs until the pool asks to be closed.
    private func serve(_ pool: CurlPool) {
      inbox.withValue { $0.multi = pool.multi }
      repeat {
        for order: Order in takeOrders() {
          switch order {
          case .start(let id, let transfer): pool.add(transfer, id: id)
          case .resume(let id): pool.resume(id)
          case .cancel(let id): pool.remove(id)
          }
        }
      } while pool.advance()
      inbox.withValue { $0.multi = nil }
      withExtendedLifetime(pool) {}
    }

    private func takeOrders() -> [Order] {
      inbox.withValue { inbox in
        defer { inbox.orders = [] }
        return inbox.orders
      }
    }
  }
#endif
