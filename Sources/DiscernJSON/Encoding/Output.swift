import Foundation

/// Holds an encoder that is not Discern's, so that an `_Output` stays small.
@usableFromInline
final class ForeignEncoder {
  let encoder: any Encoder

  init(_ encoder: any Encoder) { self.encoder = encoder }
}

/// The place for one value, in Discern's writer or in any other encoder. For generated code.
public struct _Output {
  @usableFromInline let writer: Writer?
  @usableFromInline package private(set) var mode: ValueMode
  @usableFromInline let foreign: ForeignEncoder?

  @inlinable @inline(__always) init(_ writer: Writer, mode: ValueMode = ValueMode()) {
    self.writer = writer
    self.mode = mode
    foreign = nil
  }

  private init(foreign encoder: any Encoder) {
    writer = nil
    mode = ValueMode()
    foreign = ForeignEncoder(encoder)
  }

  /// Writes `value` to any encoder.
  public static func encode(_ value: some _DirectEncodable, to encoder: any Encoder) throws {
    try withOutput(of: encoder) { try value._encode(to: $0) }
  }

  static func withOutput(of encoder: any Encoder, _ body: (_Output) throws -> Void) throws {
    if type(of: encoder) == OutputEncoder.self, let own = encoder as? OutputEncoder {
      return try own.attempt { try body(_Output($0, mode: own.mode)) }
    }
    let output = _Output(foreign: encoder)
    if ThreadState.current.pointee.stack.forForeignCoder.isLow {
      throw output.failure(StackBounds.exhaustedMessage)
    }
    try body(output)
  }

  /// Lends an `Encoder` for this place.
  @inline(__always) func withEncoder(_ body: (any Encoder) throws -> Void) throws {
    if let writer, let owner: JSONWriter = writer.owner {
      if writer.state.pointee.stack.isLow { throw writer.tooDeep() }
      try body(OutputEncoder(owner, mode: mode))
    } else if let encoder: any Encoder = foreign?.encoder {
      try body(encoder)
    }
  }

  package func with(_ mode: ValueMode) -> _Output {
    var copy: _Output = self
    copy.mode = mode
    return copy
  }

  package var codingPath: [any CodingKey] {
    writer?.owner?.codingPath ?? foreign?.encoder.codingPath ?? []
  }

  var userInfo: [CodingUserInfoKey: Any] {
    writer?.owner?.options.userInfo ?? foreign?.encoder.userInfo ?? [:]
  }

  /// Whether this is a place in Discern's own writer.
  @inlinable package var isNative: Bool { writer != nil }

  /// The shared object that this place belongs to, if it does.
  package var draft: Draft? { foreign?.encoder as? Draft }

  package func failure(_ message: String, value: Any = ()) -> EncodingError {
    .invalidValue(value, .init(codingPath: codingPath, debugDescription: message))
  }

  /// Writes any value, on the fastest path that it has.
  @usableFromInline package func encode<Value: Encodable>(_ value: Value) throws {
    try withWriting(of: Value.self) { try $0.encode(value, to: self) }
  }

  /// Writes any value behind the key or comma that was just written.
  @usableFromInline package func append<Value: Encodable>(_ value: Value) throws {
    try withWriting(of: Value.self) { try $0.append(value, to: self) }
  }

  /// Lets another encoder write the value, with its own strategies.
  @usableFromInline func handOver<Value: Encodable>(_ value: Value) throws {
    var container: (any SingleValueEncodingContainer)? = foreign?.encoder.singleValueContainer()
    try container?.encode(value)
  }

  @usableFromInline package func encodeNull() throws {
    guard let writer else {
      var container: (any SingleValueEncodingContainer)? = foreign?.encoder.singleValueContainer()
      try container?.encodeNil()
      return
    }
    try writer.begin(.scalar)
    try appendNull()
  }

  @usableFromInline func appendNull() throws {
    try writer?.state.pointee.buffer.append(ByteView("null"))
  }

  /// Writes a valid JSON number. Another encoder gets it in the type that keeps all of its digits.
  func encode(numberText text: String) throws {
    if let writer {
      try writer.begin(.scalar)
      return try text.withByteView { try writer.state.pointee.buffer.append($0) }
    }
    let exact: ExactNumber? = ExactNumber(text)
    if let integer: Int64 = exact?.integer() { return try handOver(integer) }
    if let integer: UInt64 = exact?.integer() { return try handOver(integer) }
    if let double: Double = text.withByteView(\.double), ExactNumber(double.description) == exact {
      return try handOver(double)
    }
    guard let decimal: Decimal = exact?.decimal else {
      throw failure(
        "this encoder cannot keep every digit of the number; DiscernEncoder can", value: text)
    }
    try handOver(decimal)
  }
}

/// A value with its mode, for another encoder's containers.
struct ModedValue<Value: Encodable>: Encodable {
  let value: Value
  let mode: ValueMode

  func encode(to encoder: any Encoder) throws {
    try _Output.withOutput(of: encoder) { try $0.with(mode).encode(value) }
  }
}
