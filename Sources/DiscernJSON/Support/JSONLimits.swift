/// How much JSON a coder accepts. Past a limit it throws, and nothing can swallow that error.
///
/// ```swift
/// decoder.limits = JSONLimits(maxDepth: 32, maxBytes: 1 << 20)
/// ```
public struct JSONLimits: Sendable, Hashable {
  /// The deepest nesting of arrays and objects. The default is 512.
  ///
  /// A coder stops sooner when the stack of its thread runs low.
  public var maxDepth: Int

  /// The size of the largest document. The default is 1 GiB, and the most that counts is 4 GiB.
  public var maxBytes: Int

  /// Creates limits.
  public init(maxDepth: Int = 512, maxBytes: Int = 1 << 30) {
    self.maxDepth = maxDepth
    self.maxBytes = maxBytes
  }

  /// `maxBytes`, cut to what the 32-bit offsets of a tape can address.
  var addressableBytes: Int { min(maxBytes, Int(clamping: UInt32.max - 8)) }
}
