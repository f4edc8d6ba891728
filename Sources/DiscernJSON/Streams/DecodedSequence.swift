import Foundation

/// The decoded elements of a file or a response, each delivered as soon as it has arrived.
///
/// ```swift
/// for try await order in DiscernDecoder().stream(Order.self, contentsOf: file) {
///   print(order.id)
/// }
/// ```
///
/// Memory stays constant, since bytes are read only as fast as the loop runs. Each loop reads from
/// the start, and leaving it closes the file or the connection. Elements are decoded on the loop's
/// actor.
///
/// A bad element throws a `DecodingFailure` whose path starts with its index, as in `$[41].price`,
/// and whose line counts from the start of the stream.
public struct DecodedSequence<Element>: AsyncSequence {
  private let decoder: JSONDecoder
  private let makeDecoder: () -> any ElementDecoder<Element>
  private let makeReader: @Sendable () -> any FrameReader
  private var reportSkipped: (@Sendable (DecodingFailure) -> Void)?

  package init(
    of type: Element.Type, decoder: JSONDecoder,
    makeReader: @escaping @Sendable () -> any FrameReader
  )
  where Element: Decodable {
    self.decoder = decoder
    self.makeReader = makeReader
    makeDecoder = { ValueDecoder(of: type, decoder) }
  }

  package init(makeReader: @escaping @Sendable () -> any FrameReader)
  where Element == ServerSentEvent {
    decoder = DiscernDecoder()
    self.makeReader = makeReader
    makeDecoder = { EventDecoder() }
  }

  private init<Value>(detailing base: DecodedSequence<Value>)
  where Element == StreamElement<Value> {
    decoder = base.decoder
    makeDecoder = { DetailDecoder(base.makeDecoder(), of: base.decoder) }
    makeReader = base.makeReader
    reportSkipped = base.reportSkipped
  }

  /// The same stream without the elements that do not decode, each of which is reported.
  ///
  /// A limit that is passed, a broken array and a failed connection still end the stream.
  public func skippingBadElements(
    report: @escaping @Sendable (DecodingFailure) -> Void
  ) -> DecodedSequence {
    var copy: DecodedSequence = self
    copy.reportSkipped = report
    return copy
  }

  /// The same stream with each element's place, its issues, and its event's name and id.
  public func withDetails() -> DecodedSequence<StreamElement<Element>> {
    DecodedSequence<StreamElement<Element>>(detailing: self)
  }

  /// Starts to read.
  public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(self) }

  /// Reads one element after another.
  public struct AsyncIterator: AsyncIteratorProtocol {
    @usableFromInline let cursor: FrameCursor
    @usableFromInline let decoder: any ElementDecoder<Element>

    fileprivate init(_ sequence: DecodedSequence) {
      decoder = sequence.makeDecoder()
      cursor = FrameCursor(
        sequence.makeReader(), events: decoder.events, scanLimits: decoder.scanLimits,
        reportSkipped: sequence.reportSkipped)
    }

    /// The next element, or nil after the last one or an error.
    @inlinable
    public nonisolated(nonsending) mutating func next() async throws -> Element? {
      try await next(isolation: #isolation)
    }

    /// The next element, for `for await` loops.
    @inlinable
    public mutating func next(isolation actor: isolated (any Actor)?) async throws -> Element? {
      repeat {
        while try cursor.advance() {
          do {
            return try decoder.decode(at: cursor, with: nil)
          } catch {
            try cursor.skip(because: error)
          }
        }
      } while try await cursor.readMore()
      return nil
    }
  }
}

// The closures hold only a decoder, which is `Sendable`, and the conformance of `Element`.
extension DecodedSequence: @unchecked Sendable where Element: Sendable {}

extension JSONDecoder {
  /// The elements of a file, in constant memory: JSON Lines, one top-level array, or saved events.
  ///
  /// - Parameters:
  ///   - type: The type of one element.
  ///   - fileURL: The file. It is opened when the loop starts.
  ///   - format: The format, or nil to tell it by the content. Lines that are themselves arrays need
  ///     `.jsonLines`, unless the file's extension is `jsonl` or `ndjson`.
  /// - Returns: A sequence that reads the file each time it is iterated.
  public func stream<Element: Decodable>(
    _ type: Element.Type, contentsOf fileURL: URL, format: StreamFormat? = nil
  ) -> DecodedSequence<Element> {
    let limit: Int = discernSettings.limits.maxBytes
    return DecodedSequence(of: type, decoder: self) {
      FileFrameReader(url: fileURL, format: format, maxElementBytes: limit)
    }
  }
}
