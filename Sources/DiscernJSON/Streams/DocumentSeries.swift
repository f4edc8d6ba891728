/// Decodes many small UTF-8 documents in one session, since making one costs as much as they do.
/// The decoder's options are read at the start.
final class DocumentSeries {
  private let decoder: DiscernDecoder
  private let settings: DiscernDecoder.Settings
  @exclusivity(unchecked) private var session: InputContext?
  /// A copy of the current document. It stays in place until the next one, and a session that
  /// outlives its call makes a copy of its own.
  @exclusivity(unchecked) private var buffer: UnsafeMutableRawBufferPointer

  /// Fails if the decoder hands its work to Foundation, or is a subclass that may override `decode`.
  init?(_ decoder: DiscernDecoder) {
    guard !decoder.needsFoundation, type(of: decoder) == DiscernDecoder.self else { return nil }
    self.decoder = decoder
    settings = decoder.currentSettings
    buffer = .allocate(byteCount: 4096, alignment: 1)
  }

  deinit { buffer.deallocate() }

  var limits: JSONLimits { settings.limits }

  @inline(__always)
  func decode<Value: Decodable>(_ type: Value.Type, from document: JSONDocument) throws -> Value {
    try DecodingSession.run(on: document, for: decoder, settings: settings, reusable: &session) {
      try $0.decode(type)
    }
  }

  /// Copying is cheaper than decoding inside `withUnsafeBytes`, whose closure would be generic.
  func scan(_ bytes: ArraySlice<UInt8>) throws -> JSONDocument {
    let count: Int = bytes.count
    if count > buffer.count {
      buffer.deallocate()
      buffer = .allocate(byteCount: count + count / 4, alignment: 1)
    }
    bytes.withUnsafeBytes { buffer.copyMemory(from: $0) }
    // Where files were joined, a line may start with a byte order mark.
    let hasMark: Bool = count >= 3 && (buffer[0], buffer[1], buffer[2]) == (0xEF, 0xBB, 0xBF)
    let text: UnsafeRawBufferPointer = .init(rebasing: buffer[(hasMark ? 3 : 0)..<count])
    return try JSONDocument(ByteView(text), limits: settings.limits)
  }
}
