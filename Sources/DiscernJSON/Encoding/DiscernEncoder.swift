import Foundation

/// A faster `JSONEncoder` that writes keys in the order given, never writes a key twice, and throws
/// where Foundation's traps.
///
/// ```swift
/// let encoder = DiscernEncoder()
/// encoder.outputFormatting = .prettyPrinted
/// let data = try encoder.encode(order)
/// ```
///
/// It is a subclass, so it fits wherever a `JSONEncoder` does, and has all of its strategies. One
/// instance may be used from many threads.
open class DiscernEncoder: JSONEncoder, @unchecked Sendable {
  private let storedLimits: Locked<JSONLimits> = Locked(JSONLimits())

  /// The greatest depth and size of a document.
  public var limits: JSONLimits {
    get { storedLimits.withValue { $0 } }
    set { storedLimits.withValue { $0 = newValue } }
  }

  /// Creates an encoder with the same defaults as `JSONEncoder`.
  public override init() { super.init() }

  /// Encodes a value as JSON.
  open override func encode<Value: Encodable>(_ value: Value) throws -> Data {
    try EncodingOptions(self).document(of: value) { try $0.encode(value) }
  }

  /// Encodes a value that needs a configuration.
  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  open override func encode<Value: EncodableWithConfiguration>(
    _ value: Value, configuration: Value.EncodingConfiguration
  ) throws -> Data {
    try EncodingOptions(self).document(of: value) { (output: _Output) in
      try output.withEncoder { try value.encode(to: $0, configuration: configuration) }
    }
  }

  /// Encodes a value with the configuration that a type provides.
  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  open override func encode<
    Value: EncodableWithConfiguration, Provider: EncodingConfigurationProviding
  >(
    _ value: Value, configuration: Provider.Type
  ) throws -> Data where Value.EncodingConfiguration == Provider.EncodingConfiguration {
    try encode(value, configuration: configuration.encodingConfiguration)
  }
}

/// The settings of one call of `DiscernEncoder.encode`, which all of its writers share.
package final class EncodingOptions {
  let formatting: JSONEncoder.OutputFormatting
  let dateStrategy: JSONEncoder.DateEncodingStrategy
  let dataStrategy: JSONEncoder.DataEncodingStrategy
  let floatStrategy: JSONEncoder.NonConformingFloatEncodingStrategy
  let keyStrategy: JSONEncoder.KeyEncodingStrategy
  package let userInfo: [CodingUserInfoKey: Any]
  let limits: JSONLimits
  /// How many containers stand around the string that the document is embedded in.
  private var outerDepth: Int = 0
  let thread: ThreadState = .current
  /// Tells this call from the others on its thread.
  let call: Int = ThreadCaches.current.beginCall()
  /// The error that the call ends with, whatever the value does about it.
  var failure: (any Error)?

  package init(_ encoder: DiscernEncoder) {
    formatting = encoder.outputFormatting
    dateStrategy = encoder.dateEncodingStrategy
    dataStrategy = encoder.dataEncodingStrategy
    floatStrategy = encoder.nonConformingFloatEncodingStrategy
    keyStrategy = encoder.keyEncodingStrategy
    let given: [CodingUserInfoKey: any Sendable] = encoder.userInfo
    // Even an empty dictionary is slow to cast.
    if given.isEmpty { userInfo = [:] } else { userInfo = given }
    limits = encoder.limits
  }

  /// The options for a document inside a string. Another encoder does not show its strategies.
  init(embeddedIn host: _Output) {
    let outer: EncodingOptions = host.options ?? EncodingOptions(DiscernEncoder())
    formatting = outer.formatting.subtracting(.prettyPrinted).union(.withoutEscapingSlashes)
    (dateStrategy, dataStrategy) = (outer.dateStrategy, outer.dataStrategy)
    (floatStrategy, keyStrategy) = (outer.floatStrategy, outer.keyStrategy)
    (userInfo, limits) = (host.userInfo, outer.limits)
    outerDepth = host.writer.map { limits.maxDepth - $0.maxDepth + $0.openValues.count - 1 } ?? 0
  }

  var keyConversion: KeyConversion {
    switch keyStrategy {
    case .convertToSnakeCase: .snakeCase
    case .custom: .custom
    default: .none
    }
  }

  /// What the key strategy makes of a key of the object at `path`.
  package func wireName(
    for key: any CodingKey, under path: @autoclosure () -> [any CodingKey]
  ) -> String {
    if case .useDefaultKeys = keyStrategy { return key.stringValue }
    if let name: String = (key as? PathKey)?.wireName { return name }
    if case .custom(let convert) = keyStrategy { return convert(path() + [key]).stringValue }
    return KeyCase.toSnakeCase(key.stringValue)
  }
}

extension EncodingOptions {
  /// Writes a whole document.
  func document<Value>(of value: Value, _ write: (_Output) throws -> Void) throws -> Data {
    do {
      let root = try JSONWriter(
        options: self, maxDepth: limits.maxDepth - outerDepth, capacity: 1024)
      let writer: Writer = root.writer
      defer {
        root.discardDeferred(from: 0)
        writer.openValues.count = 0
      }
      try write(_Output(writer))
      if let failure { throw failure }
      guard writer.top.shape != .empty else {
        throw writer.failure(
          "Top-level \(Value.self) did not encode any values.", value: value)
      }
      try writer.closeValue()
      guard formatting.contains(.prettyPrinted) else {
        return try writer.buffer.takeData()
      }
      var pretty = try ByteBuffer(
        capacity: 1024, limit: limits.addressableBytes)
      defer { pretty.destroy() }
      try pretty.appendPrettyPrinted(writer.buffer.view)
      return try pretty.takeData()
    } catch is ByteBuffer.Full {
      let message: String =
        "the document is larger than the limit of \(limits.addressableBytes) bytes, or than memory allows"
      throw EncodingError.invalidValue(Value.self, .init(codingPath: [], debugDescription: message))
    }
  }
}
