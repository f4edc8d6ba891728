/// How one property spells its dates, overriding the coder's strategy.
package enum DateFormat: UInt32 {
  case iso8601 = 1
  case unixSeconds, unixMilliseconds, iso8601Day

  /// How many of the format's units make a second.
  var unitsPerSecond: Double { self == .unixMilliseconds ? 1000 : 1 }
}

/// The options that travel with one value while it is coded.
///
/// A wrapper sets an option and decodes its value, which is how wrappers stack. Tolerance and date formats
/// pass through optionals and collections, but not into an object's members: `@Lenient var a: [Int?]`
/// repairs each number, and `@Lenient var user: User` none of the user's properties.
@frozen @usableFromInline
package struct ValueMode: Hashable {
  @usableFromInline var bits: UInt32 = 0

  @usableFromInline @_transparent static var lenient: UInt32 { 0x1 }
  @_transparent private static var lossyCollections: UInt32 { 0x2 }
  @_transparent private static var lossyElements: UInt32 { 0x4 }
  @_transparent private static var lossyOptional: UInt32 { 0x8 }
  @_transparent private static var wrappedInArray: UInt32 { 0x10 }
  @_transparent private static var lenientByWrapper: UInt32 { 0x8000 }
  @_transparent private static var tolerance: UInt32 { 0x801F }
  @_transparent private static var dateFormat: UInt32 { 0xE0 }
  @_transparent private static var claimsKeys: UInt32 { 0x100 }
  @usableFromInline @_transparent static var notesKnownKeys: UInt32 { 0x200 }
  @_transparent private static var countsReads: UInt32 { 0x400 }
  @_transparent private static var quiet: UInt32 { 0x800 }
  @_transparent private static var tracksKeys: UInt32 { 0x1000 }
  @usableFromInline @_transparent static var listsFailures: UInt32 { 0x2000 }
  @_transparent private static var defersChecks: UInt32 { 0x4000 }
  @_transparent private static var dividesKeys: UInt32 { 0x10000 }
  @_transparent private static var reservesLeftovers: UInt32 { 0x20000 }
  @_transparent private static var hidesLeftovers: UInt32 { 0x40000 }
  /// The options that reach every value inside this one.
  @_transparent private static var inherited: UInt32 { 0x7C00 }

  @usableFromInline @_transparent package init() {}

  init(_ repairs: DiscernDecoder.Repairs) { bits = UInt32(repairs.rawValue & 3) }

  @_transparent private init(bits: UInt32) { self.bits = bits }

  @usableFromInline @_transparent func has(_ options: UInt32) -> Bool { bits & options != 0 }
  @_transparent private func adding(_ options: UInt32) -> ValueMode { .init(bits: bits | options) }
  @_transparent private func without(_ options: UInt32) -> ValueMode {
    .init(bits: bits & ~options)
  }

  /// The mode of an object's members, in a decoder whose own mode is `base`.
  @_transparent func ofMembers(base: ValueMode) -> ValueMode { base.adding(bits & Self.inherited) }

  @_transparent package var ofElements: ValueMode {
    without(Self.lossyElements | Self.lossyOptional | Self.wrappedInArray).unshared
  }

  // MARK: - Tolerance and formats

  /// Whether nothing is tolerated, and dates are left to the coder.
  @_transparent var isStrict: Bool { !has(Self.tolerance | Self.dateFormat) }
  @usableFromInline @_transparent package var isLenient: Bool { has(Self.lenient) }
  /// Whether `@Lenient` asks for that, and not only the decoder. A wrapper may give a value another
  /// meaning, whereas the decoder's repairs only apply to what would be an error.
  package var isLenientByWrapper: Bool { has(Self.lenientByWrapper) }
  @_transparent var dropsElements: Bool { has(Self.lossyElements | Self.lossyCollections) }
  var dropsElementsByWrapper: Bool { has(Self.lossyElements) }
  @_transparent package var dropsOptional: Bool { has(Self.lossyOptional) }
  /// Whether this value already stands for an array of one, which a recursive model must not repeat.
  @_transparent var isWrappedInArray: Bool { has(Self.wrappedInArray) }
  var dateFormat: DateFormat? { DateFormat(rawValue: (bits & Self.dateFormat) >> 5) }

  package var lenient: ValueMode { adding(Self.lenient | Self.lenientByWrapper) }
  package var lossy: ValueMode { adding(Self.lossyElements | Self.lossyOptional) }

  package func with(_ format: DateFormat) -> ValueMode {
    without(Self.dateFormat).adding(format.rawValue << 5)
  }

  var intolerant: ValueMode { without(Self.tolerance) }
  package var strict: ValueMode { without(Self.tolerance | Self.dateFormat) }
  var insideOptional: ValueMode { without(Self.lossyOptional) }
  var asOnlyElement: ValueMode { ofElements.adding(Self.wrappedInArray) }

  // MARK: - Key marks

  /// Whether several readers share this object, so that each key that is read gets claimed.
  @_transparent package var claimsKeys: Bool { has(Self.claimsKeys) }
  /// Whether each reader of this object tells which keys it knows, before it can fail.
  @usableFromInline @_transparent package var notesKnownKeys: Bool { has(Self.notesKnownKeys) }
  /// Whether the keys that are read are counted, at every depth.
  @_transparent package var countsReads: Bool { has(Self.countsReads) }
  /// Whether the keys that no model reads are looked for, at every depth, when decoding ends.
  @_transparent package var tracksKeys: Bool { has(Self.tracksKeys) }
  @_transparent package var marksKeys: Bool {
    has(Self.claimsKeys | Self.countsReads | Self.tracksKeys)
  }

  /// Whether several parts of this object could take the keys that are left over, so that the one
  /// that does claims them.
  @_transparent package var dividesKeys: Bool { has(Self.dividesKeys) }
  /// Whether a part that is read later takes those keys.
  package var reservesLeftovers: Bool { has(Self.reservesLeftovers) }
  /// Whether readers get only the keys that they ask for by name.
  package var hidesLeftovers: Bool { has(Self.hidesLeftovers) }

  package var dividingKeys: ValueMode { adding(Self.dividesKeys) }
  package var reservingLeftovers: ValueMode { adding(Self.reservesLeftovers) }
  package var hidingLeftovers: ValueMode { adding(Self.hidesLeftovers) }
  package var unreserved: ValueMode { without(Self.reservesLeftovers) }
  /// For a model's own code. It may read its object twice, and must see the same leftovers each time.
  @_transparent var undivided: ValueMode {
    without(Self.dividesKeys | Self.reservesLeftovers | Self.hidesLeftovers)
  }
  package var claimingKeys: ValueMode { adding(Self.claimsKeys) }
  var countingReads: ValueMode { runningChecks.adding(Self.countsReads) }
  var trackingKeys: ValueMode { adding(Self.tracksKeys) }
  package var notingKnownKeys: ValueMode { adding(Self.notesKnownKeys) }
  /// For a reader that takes the whole object, whatever others have claimed.
  @_transparent package var unshared: ValueMode {
    undivided.without(Self.claimsKeys | Self.notesKnownKeys)
  }
  /// For inspecting the object without marking its keys as read.
  package var unmarked: ValueMode { unshared.without(Self.countsReads | Self.tracksKeys) }

  // MARK: - Errors

  /// Whether a mismatch at any depth throws a bare `QuietFailure`, because nobody will read why. It ends
  /// where a model's own code, which might, is called.
  @_transparent package var isQuiet: Bool { has(Self.quiet) }
  /// Whether a record or a collection lists a failure and goes on. It ends wherever an error may be
  /// caught.
  @usableFromInline @_transparent package var listsFailures: Bool { has(Self.listsFailures) }
  /// Whether checks and `validate()` are left for later. It ends wherever their failure would lead
  /// to another value, and not to an error.
  @_transparent package var defersChecks: Bool { has(Self.defersChecks) }

  /// Whether a record has nothing to do but decode its properties.
  @_transparent package var readsPlainly: Bool { !marksKeys && !notesKnownKeys && !listsFailures }

  package var deferringChecks: ValueMode { adding(Self.defersChecks) }
  @_transparent var runningChecks: ValueMode { without(Self.defersChecks) }
  package var quiet: ValueMode { explaining.runningChecks.adding(Self.quiet) }
  var listingFailures: ValueMode { adding(Self.listsFailures) }
  /// For a value whose first error is thrown, with its reason.
  @_transparent package var explaining: ValueMode { without(Self.quiet | Self.listsFailures) }
}
