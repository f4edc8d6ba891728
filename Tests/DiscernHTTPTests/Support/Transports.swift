import DiscernHTTP
import DiscernTestSupport
import Testing

/// The transports that every test of the contract runs on.
enum Transport: CaseIterable, Sendable {
  #if os(Linux)
    case curl
  #endif
  case urlSession

  /// Those that pass the tests which URLSession on Linux cannot. `URLSessionTransport` lists why.
  static var exceptLinuxURLSession: [Transport] {
    #if os(Linux)
      [.curl]
    #else
      allCases
    #endif
  }

  /// A client that makes one attempt, on a transport that shares no connection with another server.
  func client(_ server: TestServer) throws -> APIClient {
    var client = APIClient(baseURL: server.baseURL, transport: try make())
    client.retry = .never
    client.timeout = .seconds(120)  // On a slow machine, other tests hold the cores for a minute.
    return client
  }

  private static let sharedSession: URLSessionTransport = URLSessionTransport()

  func make() throws -> any HTTPTransport {
    #if os(Linux)
      if self == .curl { return try #require(CurlTransport()) }
    #endif
    return Self.sharedSession
  }
}
