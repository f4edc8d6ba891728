import DiscernJSON

/// What Discern's models keep in a coder's `userInfo`.
struct CoderSettings: Sendable {
  private static let key: CodingUserInfoKey? = CodingUserInfoKey(rawValue: "Discern.settings")
  /// Modules may register types with one decoder at the same time.
  private static let changing: NSLock = NSLock()

  var envelope: Envelope = Envelope()
  /// A `Registry` for each extractor type.
  var registries: [ObjectIdentifier: any AnyObject & Sendable] = [:]

  init<Value>(_ userInfo: [CodingUserInfoKey: Value]) {
    if let key: CodingUserInfoKey = CoderSettings.key,
      let stored = userInfo[key] as? CoderSettings
    {
      self = stored
    }
  }

  static func change(
    in coder: some ConfigurableCoder, _ change: (inout CoderSettings) -> Void
  ) {
    guard let key else { return }
    changing.withLock {
      var settings = CoderSettings(coder.userInfo)
      change(&settings)
      coder.userInfo[key] = settings
    }
  }
}

/// A top-level coder that has `userInfo`.
protocol ConfigurableCoder: AnyObject {
  var userInfo: [CodingUserInfoKey: any Sendable] { get set }
}

extension JSONDecoder: ConfigurableCoder {}

extension PropertyListDecoder: ConfigurableCoder {}

extension JSONEncoder: ConfigurableCoder {}

extension PropertyListEncoder: ConfigurableCoder {}
