import Foundation

/// A faster and stricter `JSONDecoder`, whose errors always say where.
///
/// ```swift
/// let decoder = DiscernDecoder()
/// decoder.keyDecodingStrategy = .convertFromSnakeCase
/// let order = try decoder.decode(Order.self, from: data)
/// ```
///
/// It is a subclass, so it fits wherever a `JSONDecoder` does, and has all of its strategies. One
/// instance may be used from many threads. With `allowsJSON5` or `assumesTopLevelDictionary`,
/// Foundation does the decoding. It cannot apply `repairs`, `unknownKeys` or `limits.maxDepth`, so a
/// call throws if one of those is set too.
open class DiscernDecoder: JSONDecoder, @unchecked Sendable {
  /// Tolerance for every value of a document, for models that cannot be edited.
  ///
  /// ```swift
  /// decoder.repairs = [.lenient, .lossy]
  /// try decoder.decode([Int].self, from: Data(#"[1, "2", "x"]"#.utf8))  // [1, 2]
  /// ```
  ///
  /// Repairs never change a document that decodes without them.
  public struct Repairs: OptionSet, Sendable, Hashable {
    /// The options as bits.
    public let rawValue: UInt8

    /// Creates options from their bits.
    public init(rawValue: UInt8) { self.rawValue = rawValue }

    /// `@Lenient` on every value.
    public static let lenient: Repairs = Repairs(rawValue: 1)

    /// `@Lossy` on every array, set and dictionary.
    public static let lossy: Repairs = Repairs(rawValue: 2)
  }

  /// What a decoder does with a key that no model reads, such as a misspelled one.
  ///
  /// ```swift
  /// decoder.unknownKeys = .reject  // $.colour: the key is unknown
  /// ```
  public enum UnknownKeys: Sendable, Hashable {
    /// The key is skipped, as `JSONDecoder` does.
    case ignore
    /// `decodeWithReport` lists it as `.dropped`.
    case report
    /// The key is an error.
    case reject
  }

  /// What this class adds to the options of a `JSONDecoder`.
  struct Settings {
    var limits: JSONLimits = JSONLimits()
    var repairs: Repairs = []
    var unknownKeys: UnknownKeys = .ignore
    /// Whether another attempt may follow, which needs all of the tape.
    private(set) var mayReadAgain: Bool = false

    /// The settings of the attempt that shows whether a document needs repairs.
    var beforeRepairs: Settings {
      Settings(limits: limits, unknownKeys: unknownKeys, mayReadAgain: true)
    }

    /// A setting that Foundation's decoder has no way to apply.
    var beyondFoundation: String? {
      if !repairs.isEmpty { return "repairs" }
      if unknownKeys != .ignore { return "unknownKeys" }
      return limits.maxDepth == JSONLimits().maxDepth ? nil : "limits.maxDepth"
    }
  }

  private let settings: Locked<Settings> = Locked(Settings())

  var currentSettings: Settings { settings.withValue { $0 } }

  /// The greatest depth and size of a document.
  public var limits: JSONLimits {
    get { settings.withValue { $0.limits } }
    set { settings.withValue { $0.limits = newValue } }
  }

  /// What to tolerate everywhere. The default is nothing. `decodeWithReport` lists each repair.
  public var repairs: Repairs {
    get { settings.withValue { $0.repairs } }
    set { settings.withValue { $0.repairs = newValue } }
  }

  /// What becomes of the keys that no model reads, at any depth. The default is `.ignore`.
  public var unknownKeys: UnknownKeys {
    get { settings.withValue { $0.unknownKeys } }
    set { settings.withValue { $0.unknownKeys = newValue } }
  }

  /// Creates a decoder with the same defaults as `JSONDecoder`.
  public override init() { super.init() }

  var needsFoundation: Bool { allowsJSON5 || assumesTopLevelDictionary }

  /// Whether a `JSONDecoder` with the same settings would do just the same.
  var isOnlyFoundation: Bool {
    needsFoundation && type(of: self) == DiscernDecoder.self
      && settings.withValue { $0.beyondFoundation == nil && $0.limits == JSONLimits() }
  }

  /// Whether Foundation has to decode `data`. It throws if Foundation would ignore one of the settings.
  private func handsOver(_ data: Data) throws -> Bool {
    guard needsFoundation else { return false }
    let settings: Settings = currentSettings
    if let setting: String = settings.beyondFoundation {
      let option: String = allowsJSON5 ? "allowsJSON5" : "assumesTopLevelDictionary"
      let message: String =
        "\(option) hands the decoding to Foundation, which cannot apply \(setting); unset one of them"
      throw DecodingCause(.misuse, message).error(at: [])
    }
    try JSONDocument.checkSize(data.count, limits: settings.limits)
    return true
  }

  /// Decodes a value from JSON.
  open override func decode<Value: Decodable>(_ type: Value.Type, from data: Data) throws -> Value {
    if try handsOver(data) { return try super.decode(type, from: data) }
    return try DecodingSession.run(on: data, for: self, settings: currentSettings) {
      (root: _Input) in
      if !root.mode.tracksKeys { root.session?.rootType = type }
      return try root.decode(type)
    }
  }

  /// Decodes a value that needs a configuration.
  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  open override func decode<Value: DecodableWithConfiguration>(
    _ type: Value.Type, from data: Data, configuration: Value.DecodingConfiguration
  ) throws -> Value {
    if try handsOver(data) {
      return try super.decode(type, from: data, configuration: configuration)
    }
    return try DecodingSession.run(on: data, for: self, settings: currentSettings) {
      try type.init(from: InputDecoder($0), configuration: configuration)
    }
  }

  /// Decodes a value with the configuration that a type provides.
  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  open override func decode<
    Value: DecodableWithConfiguration, Provider: DecodingConfigurationProviding
  >(
    _ type: Value.Type, from data: Data, configuration: Provider.Type
  ) throws -> Value where Value.DecodingConfiguration == Provider.DecodingConfiguration {
    try decode(type, from: data, configuration: configuration.decodingConfiguration)
  }

  /// Every reason why `data` does not decode as `type`, in document order. It is empty if it does.
  ///
  /// It goes on after a failure in a record, a union's payload or a collection. A plain `Codable`
  /// value gives its first. The list ends after 100.
  public func failures<Value: Decodable>(_ type: Value.Type, in data: Data) -> [DecodingFailure] {
    do {
      _ = try decode(type, from: data)
      return []
    } catch {
      let all: [DecodingFailure] =
        needsFoundation || error.endsDecoding ? [] : listFailures(of: type, in: data)
      return all.isEmpty ? [DecodingFailure(error, in: data)] : all
    }
  }

  private func listFailures<Value: Decodable>(of type: Value.Type, in data: Data)
    -> [DecodingFailure]
  {
    let list = FailureList()
    var last: [DecodingFailure] = []
    do {
      try DecodingSession.run(on: data, for: self, settings: currentSettings, listingIn: list) {
        root in
        try root.listingFailure { _ = try $0.decode(type) }
      }
    } catch {
      last = [DecodingFailure(error, in: data)]
    }
    return Array((list.failures(in: data) + last).prefix(FailureList.capacity))
  }
}

extension JSONDecoder {
  /// The settings of a `DiscernDecoder`, or for any other decoder, their defaults.
  var discernSettings: DiscernDecoder.Settings {
    (self as? DiscernDecoder)?.currentSettings ?? DiscernDecoder.Settings()
  }

  /// This decoder if it reads with Discern's own code, or else one that does and has its strategies.
  package var asDiscernDecoder: DiscernDecoder {
    if let own = self as? DiscernDecoder, !own.needsFoundation { return own }
    let own = DiscernDecoder()
    own.takeStrategies(of: self)
    return own
  }

  func takeStrategies(of other: JSONDecoder) {
    dateDecodingStrategy = other.dateDecodingStrategy
    dataDecodingStrategy = other.dataDecodingStrategy
    nonConformingFloatDecodingStrategy = other.nonConformingFloatDecodingStrategy
    keyDecodingStrategy = other.keyDecodingStrategy
    userInfo = other.userInfo
  }
}
