/// How one property spells its dates, overriding the coder's strategy.
package enum DateFormat: UInt8 {
  case iso8601 = 1
  case unixSeconds, unixMilliseconds

  /// How many of the format's units make a second.
  var unitsPerSecond: Double { self == .unixMilliseconds ? 1000 : 1 }
}

/// What the wrappers around a value, and the decoder's `repairs`, ask for.
///
/// A mode passes through wrappers, optionals and collections, and ends at an object's members.
/// That is all there is to how wrappers stack.
@usableFromInline
package struct ValueMode {
  private var bits: UInt8 = 0

  @_transparent private static var lenient: UInt8 { 1 }
  @_transparent private static var lossyCollections: UInt8 { 2 }
  @_transparent private static var lossyElements: UInt8 { 4 }
  @_transparent private static var lossyOptional: UInt8 { 8 }
  @_transparent private static var wrappedInArray: UInt8 { 16 }

  @usableFromInline package init() {}

  init(_ repairs: DiscernDecoder.Repairs) { bits = repairs.rawValue & 3 }

  @_transparent private init(bits: UInt8) { self.bits = bits }

  @_transparent var isStrict: Bool { bits == 0 }
  @_transparent var isLenient: Bool { bits & Self.lenient != 0 }
  @_transparent var dropsElements: Bool { bits & (Self.lossyElements | Self.lossyCollections) != 0 }
  @_transparent var dropsOptional: Bool { bits & Self.lossyOptional != 0 }
  /// Whether this value already stands for an array of one, which a recursive model must not repeat.
  @_transparent var isWrappedInArray: Bool { bits & Self.wrappedInArray != 0 }
  var dateFormat: DateFormat? { DateFormat(rawValue: bits >> 5) }

  /// Tells modes apart, for a cache.
  package var identity: UInt8 { bits }

  package var lenient: ValueMode { ValueMode(bits: bits | Self.lenient) }
  package var lossy: ValueMode { ValueMode(bits: bits | Self.lossyElements | Self.lossyOptional) }

  package func with(_ format: DateFormat) -> ValueMode {
    ValueMode(bits: bits & 31 | format.rawValue << 5)
  }

  /// The mode with no tolerance left in it.
  var intolerant: ValueMode { ValueMode(bits: bits & ~31) }
  var insideOptional: ValueMode { ValueMode(bits: bits & ~Self.lossyOptional) }
  var asOnlyElement: ValueMode { ValueMode(bits: ofElements.bits | Self.wrappedInArray) }

  @_transparent var ofElements: ValueMode {
    ValueMode(bits: bits & ~(Self.lossyElements | Self.lossyOptional | Self.wrappedInArray))
  }
}
