import Foundation

/// Decodes many small UTF-8 documents in one session, since making one costs as much as they do.
/// The decoder's options are read at the start.
struct DocumentSeries {
  private let decoder: DiscernDecoder
  private let limits: JSONLimits
  private let mode: ValueMode
  private var spare: InputContext?

  /// Fails if the decoder's options hand its work to Foundation.
  init?(_ decoder: DiscernDecoder) {
    guard !decoder.needsFoundation else { return nil }
    self.decoder = decoder
    limits = decoder.limits
    mode = ValueMode(decoder.repairs)
  }

  mutating func decode<Value: Decodable>(_ type: Value.Type, from data: Data) throws -> Value {
    try data.withUnsafeBytes { (bytes: UnsafeRawBufferPointer) in
      // Where files were joined, a line may start with a byte order mark.
      let hasMark: Bool = bytes.first == 0xEF && bytes.starts(with: [0xEF, 0xBB, 0xBF])
      let text: ByteView = ByteView(UnsafeRawBufferPointer(rebasing: bytes[(hasMark ? 3 : 0)...]))
      return try DecodingSession.run(
        on: JSONDocument(text, limits: limits), for: decoder, mode: mode, spare: &spare
      ) { try $0.decode(type) }
    }
  }
}
