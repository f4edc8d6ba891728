import DiscernHTTP
import DiscernTestSupport

private let styles: [ParameterStyle] = [
  .repeated, .brackets, .indexed, .commas, .form, .spaceDelimited, .pipeDelimited, .tabDelimited,
  .simple, .label, .matrix, .json,
]

/// Sends the members of an object as parameters, each in a place and a style that the input chooses.
///
/// The request must throw, or a server must read back the same values. No value may escape its place.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzParameters(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let data = Data(bytes: start, count: count)
  guard let members = JSONValue(parsing: data)?.members else { return -1 }
  let done = DispatchSemaphore(value: 0)
  Task {
    var random = SeededGenerator(seed: data.reduce(0) { $0 &* 31 &+ UInt64($1) })
    for (name, value) in members.prefix(4) {
      let sample = Sample(
        name: name, value: value, style: styles.randomElement(using: &random) ?? .form,
        explode: .random(using: &random), allowReserved: .random(using: &random))
      await sample.check(place: Int.random(in: 0..<6, using: &random))
    }
    done.signal()
  }
  done.wait()
  return 0
}

/// Changes the object as a tree.
@_cdecl("LLVMFuzzerCustomMutator")
public func mutateParameters(
  _ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ capacity: Int, _ seed: UInt32
) -> Int {
  TreeMutator.mutate(start, count: count, capacity: capacity, seed: seed)
}

/// One parameter and how to send it.
private struct Sample {
  private typealias Request = APIRequest<NoContent>

  let name: String
  let value: JSONValue
  let style: ParameterStyle
  let explode: Bool
  let allowReserved: Bool

  func check(place: Int) async {
    var request: Request = .post("/a")
    let encoding = ParameterEncoding(style: style, explode: explode, allowReserved: allowReserved)
    switch place {
    case 0:
      request.path =
        "/a/\(value, named: name, style: style, explode: explode, allowReserved: allowReserved)/z"
      guard let url: URL = await send(request)?.url else { return }
      let segments: [String] = parts(of: url.path(percentEncoded: true), at: "/").map(unescaped)
      require(url.query == nil && segments[1] == "a" && segments.last == "z", url)
      require(!segments.contains(".") && !segments.contains(".."), url)
      require(allowReserved || segments.count == 4, url)
      if let text: String = value.string, style == .simple, !allowReserved {
        require(segments[2] == text, url)
      }
    case 1:
      request.addQuery(name, value, style: style, explode: explode, allowReserved: allowReserved)
      guard let url: URL = await send(request)?.url else { return }
      require(url.path == "/a", url)
      checkForm(url.query(percentEncoded: true) ?? "")
    case 2:
      request.body = .form(encoding: [name: value], fields: [name: encoding])
      guard let sent: TransportRequest = await send(request) else { return }
      checkForm(String(decoding: sent.body ?? Data(), as: UTF8.self))
    case 3:
      request.addHeader("X-A", value, style: style, explode: explode)
      _ = await send(request)
    case 4:
      request.addCookie(name, value, style: style, explode: explode)
      guard let cookie: String = await send(request)?.headers["Cookie"] else { return }
      require(parts(of: cookie, at: ";").count <= max(leaves(of: value).count, 1), cookie)
    default:
      request.body = .multipart(encoding: [name: value], fields: [name: encoding])
      _ = await send(request)
    }
  }

  /// What the transport gets, or nil if the client refuses the request.
  private func send(_ request: Request) async -> TransportRequest? {
    let stub = StubTransport(status: 204, json: "")
    do {
      try await APIClient(baseURL: URL(string: "https://a.example"), transport: stub).send(request)
    } catch {
      require((error is EncodingError || error is URLError) && stub.requests.isEmpty, error)
      return nil
    }
    let sent: TransportRequest = stub.requests[0]
    require(sent.url.host == "a.example" && sent.url.fragment == nil, sent.url)
    for (_, text) in sent.headers {
      require(!text.utf8.contains { $0 == 0 || $0 == 0x0A || $0 == 0x0D }, text)
    }
    return sent
  }

  /// Reads a query or a form as a server does, and compares it with the value.
  private func checkForm(_ text: String) {
    let pairs: [(name: String, text: String)] = (text.isEmpty ? [] : parts(of: text, at: "&")).map {
      let halves: [String] = parts(of: $0.replacingOccurrences(of: "+", with: " "), at: "=")
      return (unescaped(halves[0]), unescaped(halves.dropFirst().joined(separator: "=")))
    }
    guard !value.isNull else { return }
    let texts: [String] = pairs.map(\.text)
    let isFlat: Bool = (value.array ?? [value]).allSatisfy { $0.array == nil && $0.keys == nil }
    if isFlat, ![.brackets, .indexed].contains(style) {
      require(pairs.allSatisfy { $0.name == name }, text)
    }
    if style == .json {
      require(texts.map { JSONValue(parsing: Data($0.utf8)) } == [value], text)
    } else if [.repeated, .brackets, .indexed].contains(style) || (explode && style != .commas) {
      require(texts == leaves(of: value), text)
    } else if isFlat, value.array?.isEmpty == false {
      let delimiters: [ParameterStyle: Unicode.Scalar] = [
        .spaceDelimited: " ", .pipeDelimited: "|", .tabDelimited: "\t",
      ]
      // OpenAPI has a server split at commas before it unescapes, and at the others afterwards.
      let elements: [String] =
        delimiters[style].map { parts(of: texts[0], at: $0) }
        ?? parts(of: parts(of: text, at: "=").dropFirst().joined(separator: "="), at: ",")
        .map(unescaped)
      require(elements == leaves(of: value), text)
    }
  }

  private func leaves(of value: JSONValue) -> [String] {
    (value.array ?? value.members?.map(\.value))?.flatMap(leaves)
      ?? [value.isNull ? "" : value.string ?? value.description]
  }

  private func parts(of text: String, at separator: Unicode.Scalar) -> [String] {
    text.unicodeScalars.split(separator: separator, omittingEmptySubsequences: false).map {
      String($0)
    }
  }

  /// Foundation's own unescaping drops a leading byte order mark.
  private func unescaped(_ text: String) -> String {
    let result: String? = ("x" + text).removingPercentEncoding
    require(result != nil, text)
    return String((result ?? "").unicodeScalars.dropFirst())
  }

  private func require(_ condition: Bool, _ sent: Any) {
    guard !condition else { return }
    FileHandle.standardError.write(Data("\(self) gave \(sent)\n".utf8))
    preconditionFailure()
  }
}
