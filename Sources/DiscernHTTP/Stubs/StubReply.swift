import Foundation

/// A response of a stub, before it is known how the client wants a stream.
package struct StubReply {
  /// One element of a stream. Where elements have no names, the name is a key around the JSON.
  package typealias Event = (name: String?, json: JSONValue)

  private let status: Int
  private var headers: HTTPHeaders
  private var bytes: Data = Data()
  private var events: [Event]?

  package init(status: Int, headers: HTTPHeaders, bytes: Data) {
    (self.status, self.headers, self.bytes) = (status, headers, bytes)
  }

  package init(status: Int = 200, headers: HTTPHeaders, json: JSONValue) {
    self.init(status: status, headers: headers, bytes: Data(json.description.utf8))
    self.headers["Content-Type"] = headers["Content-Type"] ?? APIClient.json
  }

  package init(status: Int = 200, headers: HTTPHeaders, events: [Event]) {
    (self.status, self.headers, self.events) = (status, headers, events)
  }

  package func response(to request: TransportRequest) -> TransportResponse {
    guard let events else {
      let hasBody: Bool = request.method != "HEAD"
      return TransportResponse(status: status, headers: headers, body: hasBody ? bytes : Data())
    }
    let takesEvents: Bool = request.headers["Accept"]?.contains("text/event-stream") != false
    let documents: [String] = events.map { name, json in
      (name.map { JSONValue([$0: json]) } ?? json).description
    }
    let (mediaType, text): (String, String)
    switch request.streamFormat ?? StreamFormat(claimedBy: headers.mediaType)
      ?? (takesEvents ? .serverSentEvents : .jsonLines)
    {
    case .serverSentEvents:
      let all: [String] = events.map { name, json in
        (name.map { "event: \($0.escapingControlCharacters())\n" } ?? "") + "data: \(json)\n\n"
      }
      (mediaType, text) = ("text/event-stream", all.joined())
    case .jsonLines:
      (mediaType, text) = ("application/x-ndjson", documents.map { $0 + "\n" }.joined())
    case .array: (mediaType, text) = (APIClient.json, "[\(documents.joined(separator: ","))]")
    }
    var headers: HTTPHeaders = headers
    headers["Content-Type"] = headers["Content-Type"] ?? mediaType
    return TransportResponse(status: status, headers: headers, body: Data(text.utf8))
  }
}
