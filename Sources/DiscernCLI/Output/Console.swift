import DiscernJSON

/// Standard output or standard error.
struct Console {
  enum Style: String {
    case bold = "1"
    case red = "1;31"
    case yellow = "1;33"
  }

  static let output: Console = Console(descriptor: STDOUT_FILENO)
  static let messages: Console = Console(descriptor: STDERR_FILENO)

  /// Whether only errors are reported.
  @MainActor static var isQuiet: Bool = false
  @MainActor private static var statusWidth: Int = 0

  let isTerminal: Bool
  private let descriptor: Int32
  private let usesColor: Bool

  private init(descriptor: Int32) {
    let environment: [String: String] = ProcessInfo.processInfo.environment
    self.descriptor = descriptor
    isTerminal = isatty(descriptor) == 1 && environment["TERM"] != "dumb"
    usesColor = isTerminal && environment["NO_COLOR", default: ""].isEmpty
  }

  func paint(_ text: String, _ style: Style) -> String {
    usesColor ? "\u{1B}[\(style.rawValue)m\(text)\u{1B}[0m" : text
  }

  /// Writes all of `text`. A reader that has gone away, as `head` does, is no error.
  func write(_ text: String) throws(SystemError) {
    if let error: SystemError = send(text) { throw error }
  }

  /// Writes a message. If that fails, there is nowhere left to say so.
  @MainActor
  static func report(_ diagnostic: Diagnostic) {
    guard !isQuiet || diagnostic.severity == .error else { return }
    showStatus(nil)
    _ = messages.send(diagnostic.text(for: messages))
  }

  /// Shows a line that the next one overwrites, or removes it.
  @MainActor
  static func showStatus(_ status: String?) {
    guard status != nil || statusWidth > 0 else { return }
    _ = messages.send("\r\(String(repeating: " ", count: statusWidth))\r\(status ?? "")")
    statusWidth = status?.count ?? 0
  }

  private func send(_ text: String) -> SystemError? {
    var rest: ArraySlice<UInt8> = Array(text.utf8)[...]
    while !rest.isEmpty {
      // `write` reads at most the buffer's own length.
      let count: Int = rest.withUnsafeBytes {
        Foundation.write(descriptor, $0.baseAddress, $0.count)
      }
      if count < 0, errno == EPIPE { return nil }
      if count < 0, errno != EINTR { return SystemError(doing: "cannot write") }
      rest = rest.dropFirst(max(count, 0))
    }
    return nil
  }
}
