#if os(Linux)
  import Foundation

  /// Undoes gzip or deflate with zlib, and fails if the data lacks its end, which libcurl overlooks.
  ///
  /// One call of `next` runs at a time, as for any response's body.
  final class Inflater: @unchecked Sendable {
    /// A `z_stream` on a 64-bit system. zlib refuses one of another size.
    private struct Stream {
      var input: UnsafeRawPointer?
      var inputCount: UInt32 = 0
      var inputTotal: UInt = 0
      var output: UnsafeMutableRawPointer?
      var outputCount: UInt32 = 0
      var rest: (UInt, UInt, UInt, UInt, UInt, UInt, UInt, UInt, UInt) = (0, 0, 0, 0, 0, 0, 0, 0, 0)
    }

    private struct Zlib {
      let start:
        @convention(c) (UnsafeMutableRawPointer, Int32, UnsafePointer<CChar>, Int32) -> Int32
      let inflate: @convention(c) (UnsafeMutableRawPointer, Int32) -> Int32
      let reset: @convention(c) (UnsafeMutableRawPointer) -> Int32
      let end: @convention(c) (UnsafeMutableRawPointer) -> Int32
    }

    private static let zlib: Zlib? = try? SharedLibrary("libz.so.1").map {
      Zlib(
        start: try $0.find("inflateInit2_"), inflate: try $0.find("inflate"),
        reset: try $0.find("inflateReset"), end: try $0.find("inflateEnd"))
    }
    private static let (ok, streamEnd, needsInput): (Int32, Int32, Int32) = (0, 1, -5)
    /// The largest window, plus 32 to take either header.
    private static let windowBits: Int32 = 15 + 32
    private static let chunkSize: Int = 256 << 10

    private let zlib: Zlib
    private let stream: UnsafeMutablePointer<Stream>
    private let source: TransportResponse.ChunkSource
    private let url: URL
    private var unread: Data = Data()
    /// Whether a compressed member has begun and not ended. A gzip file may have several.
    private var isInsideMember: Bool

    init(_ response: TransportResponse, to request: TransportRequest) throws {
      let url: URL = request.url
      // Even an empty file has bytes when it is compressed.
      isInsideMember = response.status == 200 && request.method != "HEAD"
      let encoding: String = response.headers["Content-Encoding"]?.lowercased() ?? ""
      guard ["gzip", "x-gzip", "deflate"].contains(encoding), let zlib: Zlib = Self.zlib else {
        let cause = "a download cannot be undone from \(encoding.quotedForMessage())"
        throw URLError(.cannotDecodeContentData, cause, at: url)
      }
      (self.zlib, self.url, source) = (zlib, url, response.nextChunk)
      stream = .allocate(capacity: 1)
      stream.initialize(to: Stream())
      guard zlib.start(stream, Self.windowBits, "1", Int32(MemoryLayout<Stream>.size)) == Self.ok
      else { throw URLError(.cannotDecodeContentData, "zlib did not start", at: url) }
    }

    deinit {
      _ = zlib.end(stream)
      stream.deallocate()
    }

    func next() async throws -> Data? {
      while true {
        if isInsideMember || !unread.isEmpty {
          let output: Data = try inflate()
          if !output.isEmpty { return output }
        }
        guard unread.isEmpty else { continue }
        guard let chunk: Data = try await source() else {
          guard isInsideMember else { return nil }
          throw URLError(.networkConnectionLost, "the compressed body lacks its end", at: url)
        }
        unread = chunk
      }
    }

    private func inflate() throws -> Data {
      var output = Data(count: Self.chunkSize)
      let offered: Int = min(unread.count, Self.chunkSize)
      // zlib uses the two pointers only during the call.
      let code: Int32 = unread.withUnsafeBytes { input in
        output.withUnsafeMutableBytes { room in
          (stream.pointee.input, stream.pointee.inputCount) = (input.baseAddress, UInt32(offered))
          (stream.pointee.output, stream.pointee.outputCount) = (
            room.baseAddress, UInt32(room.count)
          )
          return zlib.inflate(stream, 0)
        }
      }
      guard [Self.ok, Self.streamEnd, Self.needsInput].contains(code) else {
        throw URLError(.cannotDecodeContentData, "the compressed body is damaged", at: url)
      }
      unread = unread.dropFirst(offered - Int(stream.pointee.inputCount))
      output.count -= Int(stream.pointee.outputCount)
      isInsideMember = code != Self.streamEnd
      if !isInsideMember { _ = zlib.reset(stream) }
      return output
    }
  }
#endif
