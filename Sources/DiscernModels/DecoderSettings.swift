import DiscernJSON

/// What Discern's models keep in a decoder's `userInfo`.
struct DecoderSettings: Sendable {
  private static let key: CodingUserInfoKey? = CodingUserInfoKey(rawValue: "Discern.settings")
  /// Modules may register types with one decoder at the same time.
  private static let changing: NSLock = NSLock()

  var envelope: Envelope = Envelope()
  /// A `Registry` for each extractor type.
  var registries: [ObjectIdentifier: any AnyObject & Sendable] = [:]

  init<Value>(_ userInfo: [CodingUserInfoKey: Value]) {
    if let key: CodingUserInfoKey = DecoderSettings.key,
      let stored = userInfo[key] as? DecoderSettings
    {
      self = stored
    }
  }

  static func change(
    in decoder: some ConfigurableDecoder, _ change: (inout DecoderSettings) -> Void
  ) {
    guard let key else { return }
    changing.withLock {
      var settings = DecoderSettings(decoder.userInfo)
      change(&settings)
      decoder.userInfo[key] = settings
    }
  }
}

/// A top-level decoder that has `userInfo`.
protocol ConfigurableDecoder: AnyObject {
  var userInfo: [CodingUserInfoKey: any Sendable] { get set }
}

extension JSONDecoder: ConfigurableDecoder {}

extension PropertyListDecoder: ConfigurableDecoder {}
