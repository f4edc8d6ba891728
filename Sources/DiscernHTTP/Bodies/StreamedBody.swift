import Foundation

/// A request body that holds files, as a transport or an interceptor sees it. It can be read any
/// number of times.
///
///     let reader = streamedBody.makeReader()
///     while let chunk = try reader.next(upTo: 65_536) { hasher.update(data: chunk) }
///
/// An interceptor that builds a new request must pass `streamedBody` on.
public struct StreamedBody: Sendable {
  /// A file as it was when the request was made.
  struct File: Equatable {
    let url: URL
    let size: Int64
    private let modified: Date?

    init(at url: URL) throws {
      self.url = url
      size = try url.regularFileSize()
      modified =
        try FileManager.default.attributesOfItem(atPath: url.resolvingSymlinksInPath().path)[
          .modificationDate] as? Date
    }

    fileprivate var changed: URLError {
      URLError(.requestBodyStreamExhausted, "the file changed while it was sent", at: url)
    }

    fileprivate func checkIsUnchanged() throws { if try File(at: url) != self { throw changed } }
  }

  enum Segment {
    case bytes(Data)
    case file(File)

    static func file(at url: URL) throws -> Segment {
      .file(try File(at: url))
    }
  }

  /// The size of the whole body.
  public let length: Int64
  private let segments: [Segment]

  init(_ data: Data) { self.init([.bytes(data)]) }

  init(_ segments: [Segment]) {
    var joined: [Segment] = []
    var pending: Data?
    for segment in segments {
      if case .bytes(let data) = segment {
        if pending?.append(data) == nil { pending = data }
      } else {
        joined += (pending.take().map { [.bytes($0)] } ?? []) + [segment]
      }
    }
    self.segments = joined + (pending.map { [.bytes($0)] } ?? [])
    length = segments.reduce(0) { sum, segment in
      switch segment {
      case .bytes(let data): sum + Int64(data.count)
      case .file(let file): sum + file.size
      }
    }
  }

  /// Starts to read the body.
  public func makeReader() -> Reader { Reader(segments[...]) }

  /// The bytes, if the body has no file.
  var bytes: Data? {
    guard segments.count == 1, case .bytes(let data) = segments[0] else { return nil }
    return data
  }

  private var files: [File] {
    segments.compactMap { if case .file(let file) = $0 { file } else { nil } }
  }

  /// The file, if the body is nothing else.
  var onlyFile: URL? { segments.count == 1 ? files.first?.url : nil }

  /// Whether there are few enough files to check them for changes at each progress callback.
  var hasFewFiles: Bool { segments.count <= 16 }

  func checkIsUnchanged() throws { for file in files { try file.checkIsUnchanged() } }

  /// Gives the body to `take` piece by piece, off the cooperative pool.
  func read(_ take: @escaping @Sendable (Data) throws -> Void) async throws {
    let reader: Locked<Reader> = Locked(makeReader())
    while try await onDisk({ try reader.withValue { try $0.next(upTo: 1 << 20) }.map(take) }) != nil
    {}
  }

  func loaded() async throws -> Data {
    let whole: Locked<Data> = Locked(Data())
    try await read { piece in whole.withValue { $0.append(piece) } }
    return whole.withValue { $0 }
  }

  /// Reads a body in chunks from its start.
  ///
  ///     let start: Data? = try streamedBody.makeReader().next(upTo: 512)
  public final class Reader {
    private var segments: ArraySlice<Segment>
    private var offset: Int64 = 0
    private var handle: FileHandle?

    fileprivate init(_ segments: ArraySlice<Segment>) { self.segments = segments }

    /// The next bytes, or nil at the end. It blocks while it reads from disk.
    ///
    /// - Throws: `URLError` if a file cannot be read or has changed. Its last bytes are then
    ///   held back, so that no server takes the body for whole.
    public func next(upTo count: Int) throws -> Data? {
      while let segment: Segment = segments.first {
        let piece: Data =
          switch segment {
          case .bytes(let data): data.dropFirst(Int(offset)).prefix(max(count, 1))
          case .file(let file): try read(file, upTo: max(count, 1))
          }
        offset += Int64(piece.count)
        guard piece.isEmpty else { return piece }
        (segments, offset, handle) = (segments.dropFirst(), 0, nil)
      }
      return nil
    }

    private func read(_ file: File, upTo count: Int) throws -> Data {
      let rest: Int64 = file.size - offset
      guard rest > 0 || handle == nil else { return Data() }
      let piece: Data
      do {
        let open: FileHandle = try handle ?? FileHandle(forReadingFrom: file.url)
        handle = open
        piece = try open.read(upToCount: Int(min(Int64(count), rest))) ?? Data()
      } catch {
        throw URLError(.cannotOpenFile, error.localizedDescription, at: file.url)
      }
      guard piece.count == min(Int64(count), rest) else { throw file.changed }
      if rest <= count { try file.checkIsUnchanged() }
      return piece
    }
  }
}
