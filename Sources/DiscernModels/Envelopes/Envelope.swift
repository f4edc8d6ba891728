import DiscernJSON

/// Where an API puts the code, the message and the data that `APIResult` reads and writes.
///
/// ```swift
/// decoder.envelope = Envelope(code: "errcode", message: "errmsg", data: .root)
/// ```
public struct Envelope: Sendable, Hashable {
  /// A place in the body, in wire names: a string is one key, dots and all, and an array is a path.
  public struct Path: Sendable, Hashable, ExpressibleByStringLiteral, ExpressibleByArrayLiteral {
    /// The keys from the body inwards.
    public let keys: [String]

    /// The body itself.
    public static let root: Path = Path([])

    /// Creates a path from keys that are known only at run time.
    public init(_ keys: [String]) { self.keys = keys }

    /// Creates the path of one key.
    public init(stringLiteral key: String) { keys = [key] }

    /// Creates a path.
    public init(arrayLiteral keys: String...) { self.keys = keys }

    var steps: [_PathStep] { keys.map { .key($0) } }
  }

  /// Where the code is: an integer, or a string of one.
  public var code: Path

  /// Where the message of a failure is.
  public var message: Path

  /// Where the data of a success is.
  public var data: Path

  /// The codes that mean success.
  public var successCodes: Set<Int>

  /// Whether a body whose code is absent or null is a success, as for APIs that send a code only
  /// with errors.
  public var missingCodeIsSuccess: Bool

  /// Creates an envelope.
  public init(
    code: Path = "code", message: Path = "message", data: Path = "data",
    successCodes: Set<Int> = [0], missingCodeIsSuccess: Bool = false
  ) {
    self.code = code
    self.message = message
    self.data = data
    self.successCodes = successCodes
    self.missingCodeIsSuccess = missingCodeIsSuccess
  }
}

extension JSONDecoder {
  /// The envelope that `APIResult` reads. The default has `code`, `message` and `data`, and 0 for success.
  public var envelope: Envelope {
    get { CoderSettings(userInfo).envelope }
    set { CoderSettings.change(in: self) { $0.envelope = newValue } }
  }
}

extension PropertyListDecoder {
  /// The envelope that `APIResult` reads. The default has `code`, `message` and `data`, and 0 for success.
  public var envelope: Envelope {
    get { CoderSettings(userInfo).envelope }
    set { CoderSettings.change(in: self) { $0.envelope = newValue } }
  }
}

extension JSONEncoder {
  /// The envelope that `APIResult` writes. The default is the same as a decoder's.
  public var envelope: Envelope {
    get { CoderSettings(userInfo).envelope }
    set { CoderSettings.change(in: self) { $0.envelope = newValue } }
  }
}

extension PropertyListEncoder {
  /// The envelope that `APIResult` writes. The default is the same as a decoder's.
  public var envelope: Envelope {
    get { CoderSettings(userInfo).envelope }
    set { CoderSettings.change(in: self) { $0.envelope = newValue } }
  }
}
