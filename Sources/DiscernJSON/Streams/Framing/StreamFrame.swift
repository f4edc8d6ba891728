import Foundation

/// The bytes of one element of a stream, and where they stood.
package struct StreamFrame: Sendable, Equatable {
  /// The name of a server-sent event that gives none.
  package static let defaultEventName: String = "message"

  /// The element in UTF-8, not yet checked to be JSON. It shares the storage of its chunk.
  package var bytes: ArraySlice<UInt8>
  /// The scanned element, if the framer found its end by scanning it. It is then not scanned again.
  package var document: JSONDocument?
  /// Its position among the elements, from 1.
  package var number: Int = 0
  /// The line on which `bytes` start, from 1.
  package var line: Int
  /// The column at which `bytes` start, from 1, in Unicode scalars.
  package var column: Int = 1
  /// The name of a server-sent event. Nil in other formats.
  package var event: String?
  /// The last event id that the server has sent, up to and including this event.
  package var id: String?

  /// The names of the unknown fields of an event stream since the last frame, at most ten.
  package var ignoredFields: [String] = []

  /// Whether it is an event whose data is only white space.
  package var isBlankEvent: Bool { event != nil && bytes.isBlank }
  /// Whether it is an event whose data is `[DONE]`.
  package var isEndMarker: Bool { event != nil && EventAssembler.isEndMarker(bytes) }

  /// A copy of `bytes`.
  package var data: Data { bytes.withUnsafeBufferPointer { Data(buffer: $0) } }

  /// Whether there is a `document` depends on how the stream arrived, and makes no difference.
  package static func == (left: StreamFrame, right: StreamFrame) -> Bool {
    (left.bytes, left.number, left.line, left.column) == (
      right.bytes, right.number, right.line, right.column
    )
      && left.event == right.event && left.id == right.id
      && left.ignoredFields == right.ignoredFields
  }
}

/// Why a stream cannot be divided any further.
package struct FramingError: Error, Equatable, CustomStringConvertible {
  /// The kinds of fault.
  package enum Kind: Sendable {
    case malformed
    /// The bytes end inside an array or an event.
    case truncated
    /// One element is larger than the limit.
    case tooLarge
  }

  package let kind: Kind
  /// The cause, without the place.
  package let message: String
  package let line: Int
  package let column: Int
  /// The position of the element that was being read, from 1.
  package var number: Int = 0

  /// What a server sent in place of an event.
  package var body: Data?

  package var description: String { "\(message) (line \(line), column \(column))" }

  static func tooLarge(limit: Int, line: Int, column: Int = 1) -> FramingError {
    FramingError(
      kind: .tooLarge, message: "the element is larger than the limit of \(limit) bytes",
      line: line, column: column)
  }
}
