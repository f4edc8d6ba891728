import Foundation

/// Holds an encoder that is not Discern's, so that an `_Output` stays small.
@usableFromInline
final class ForeignEncoder {
  let encoder: any Encoder
  lazy var object: KeyedEncodingContainer<PathKey> = encoder.container(keyedBy: PathKey.self)
  lazy var array: any UnkeyedEncodingContainer = encoder.unkeyedContainer()

  init(_ encoder: any Encoder) { self.encoder = encoder }
}

/// An encoder for queries and forms, which applies the strategies of a `DiscernEncoder`.
package protocol StrategyFollowing {
  var options: EncodingOptions? { get }
}

extension _Output {
  /// Lets another encoder write the value, with its own strategies.
  func handOver<Value: Encodable>(_ value: Value) throws {
    var container: (any SingleValueEncodingContainer)? = foreign?.encoder.singleValueContainer()
    try container?.encode(value)
  }

  /// Gives another encoder a number in the type that keeps all of its digits.
  func handOver(numberText text: String) throws {
    let exact: ExactNumber? = ExactNumber(text)
    if let integer: Int64 = exact?.integer() {
      return try integer == 0 && text.hasPrefix("-") ? handOver(-0.0) : handOver(integer)
    }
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
