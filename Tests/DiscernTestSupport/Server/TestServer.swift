import Foundation

/// An HTTP/1.1 server on a free loopback port, which sends whatever bytes its handler writes.
///
/// Each connection has a thread of its own, so a handler may block. When the handler returns, the
/// connection waits for the next request. When it throws, the connection is closed.
///
///     let server = try TestServer { request, connection in try connection.respond(body: "[1]") }
///     defer { server.stop() }
public final class TestServer: Sendable {
  /// Answers one request.
  public typealias Handler = @Sendable (ServerRequest, ServerConnection) throws -> Void

  /// The server's address, with no path.
  public let baseURL: URL
  private let log: Log = Log()
  private let listener: ListeningSocket

  /// Starts to listen. With `recordsRequests` off, `requests` stays empty, bodies are
  /// only counted, and memory stays flat. The handler runs once `bodyLimit` bytes of a body are here.
  public init(
    recordsRequests: Bool = true, answeringAfter bodyLimit: Int = .max, handler: @escaping Handler
  ) throws {
    _ = Self.proxiesAreBypassed
    let listener = try ListeningSocket()
    guard let baseURL = URL(string: "http://127.0.0.1:\(listener.port)") else {
      throw URLError(.badURL)
    }
    self.listener = listener
    self.baseURL = baseURL
    Thread.detachNewThread { [log] in
      while let connection: ServerConnection = listener.accept() {
        guard log.admit(connection) else { continue }
        Thread.detachNewThread {
          defer { log.remove(connection) }
          // A failed read or write means that the client has gone, which ends the connection.
          do {
            while let request: ServerRequest = try connection.readRequest(
              keepingBody: recordsRequests, upTo: bodyLimit)
            {
              if recordsRequests { log.record(request) }
              try handler(request, connection)
            }
          } catch {}
        }
      }
    }
  }

  /// Starts a server that gives every request the same answer.
  public convenience init(status: Int = 200, headers: [String: String] = [:], body: Data) throws {
    try self.init { _, connection in
      try connection.respond(status: status, headers: headers, body: body)
    }
  }

  deinit { stop() }

  /// The URL of a path on this server, such as `/users?page=2`.
  public func url(_ target: String = "/") -> URL {
    URL(string: baseURL.absoluteString + target) ?? baseURL.appendingPathComponent(target)
  }

  /// Every request so far, in order of arrival.
  public var requests: [ServerRequest] { log.read { $0.requests } }

  /// How many connections were accepted.
  public var connectionCount: Int { log.read { $0.accepted } }

  /// How many connections are still being served.
  public var openConnectionCount: Int { log.read { $0.open.count } }

  /// Stops listening and cuts every connection.
  public func stop() {
    listener.stop()
    log.closeAll()
  }

  /// Keeps requests for loopback away from any proxy that the environment names.
  private static let proxiesAreBypassed: Bool = {
    let names: [String] = ProcessInfo.processInfo.environment.keys.map { $0.lowercased() }
    guard names.contains(where: { $0.hasSuffix("_proxy") }) else { return true }
    return setenv("no_proxy", "*", 1) == 0
  }()
}

/// What the server's threads share. `lock` guards `state`.
private final class Log: @unchecked Sendable {
  struct State {
    var requests: [ServerRequest] = []
    var open: [ObjectIdentifier: ServerConnection] = [:]
    var accepted: Int = 0
    var isStopped: Bool = false
  }

  private let lock: NSLock = NSLock()
  private var state: State = State()

  func read<Value>(_ part: (State) -> Value) -> Value { lock.withLock { part(state) } }

  func record(_ request: ServerRequest) { lock.withLock { state.requests.append(request) } }

  func admit(_ connection: ServerConnection) -> Bool {
    lock.withLock {
      guard !state.isStopped else { return false }
      state.accepted += 1
      state.open[ObjectIdentifier(connection)] = connection
      return true
    }
  }

  func remove(_ connection: ServerConnection) {
    connection.close()
    lock.withLock { state.open[ObjectIdentifier(connection)] = nil }
  }

  func closeAll() {
    lock.withLock {
      state.isStopped = true
      for connection: ServerConnection in state.open.values { connection.close() }
    }
  }
}
