import DiscernHTTP
import DiscernJSON

/// One source of bytes.
enum Input {
  case standardInput
  case file(path: String)
  case url(URL, headers: HTTPHeaders)

  /// The inputs that arguments stand for, with the files of each folder.
  @MainActor
  static func all(named arguments: [String], in invocation: Invocation) throws -> [Input] {
    let headers: HTTPHeaders = try headers(from: invocation[.header])
    return try arguments.flatMap { argument -> [Input] in
      let input = try Input(argument, headers: headers)
      guard case .file(let path) = input else { return [input] }
      return try Folder(path: path)?.samples() ?? [input]
    }
  }

  /// What one argument stands for.
  init(_ argument: String, headers: HTTPHeaders) throws(UsageError) {
    if argument == "-" {
      self = .standardInput
    } else if ["http://", "https://"].contains(where: argument.lowercased().hasPrefix) {
      guard let url = URL(string: argument), url.host?.isEmpty == false else {
        throw UsageError("an input starts like a URL, but is not a valid one")
      }
      self = .url(url, headers: headers)
    } else {
      self = .file(
        path: (argument.hasPrefix("file://") ? URL(string: argument)?.path : nil) ?? argument)
    }
  }

  /// What messages call it. A URL is shown without the parts that may hold a credential.
  var name: String {
    switch self {
    case .standardInput: "<stdin>"
    case .file(let path): path.escapingControlCharacters()
    case .url(let url, _): url.redacted
    }
  }

  /// Feeds all bytes to `reader`. Whatever goes wrong is thrown as a `Diagnostic`.
  @MainActor
  func read(with reader: SampleReader) async throws {
    do {
      let (size, next): (Int?, () async throws -> Data?) = try await open()
      if case .url = self { reader.stopsAtEndMarker = true }
      var progress = ProgressLine(name: name, total: size)
      defer { Console.showStatus(nil) }
      while !reader.isDone, let chunk: Data = try await next() {
        try reader.push(chunk)
        progress.advance(by: chunk.count)
      }
      try reader.finish()
    } catch {
      throw Diagnostic(error, source: name)
    }
  }

  /// All bytes, or the first that go past `limit`. Whatever goes wrong is thrown as a `Diagnostic`.
  @MainActor
  func data(upTo limit: Int) async throws -> Data {
    do {
      var data = Data()
      let next: () async throws -> Data? = try await open().next
      while data.count <= limit, let chunk: Data = try await next() { data += chunk }
      return data
    } catch {
      throw Diagnostic(error, source: name)
    }
  }

  @MainActor
  private func open() async throws -> (size: Int?, next: () async throws -> Data?) {
    switch self {
    case .standardInput, .file:
      let file: OpenFile =
        if case .file(let path) = self { try OpenFile(path: path) } else { .standardInput }
      return (file.size, file.nextChunk)
    case .url(let url, let headers):
      var client = APIClient()
      for header in headers { client.headers.add(header.name, header.value) }
      let body: ResponseBody = try await client.open(APIRequest<RawBody>.get(url)).body
      return (body.expectedLength.map(Int.init(clamping:)), { try await body.next() })
    }
  }

  /// No message repeats a header, which is likely to hold a credential.
  static func headers(from arguments: [String]) throws(UsageError) -> HTTPHeaders {
    var headers = HTTPHeaders()
    for argument in arguments {
      let name: Substring = argument.prefix { $0 != ":" }
      guard name.count < argument.count, !name.isEmpty, !name.contains(where: \.isWhitespace),
        !argument.contains(where: \.isNewline)
      else { throw UsageError("write a header on one line, as --header 'Name: value'") }
      let value: Substring = argument.dropFirst(name.count + 1)
      headers.add(String(name), value.trimmingCharacters(in: .whitespaces))
    }
    return headers
  }
}
