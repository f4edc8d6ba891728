import Foundation

/// The settings of a decoder, as they were when a call began.
struct DecodingOptions {
  let dateStrategy: JSONDecoder.DateDecodingStrategy
  let dataStrategy: JSONDecoder.DataDecodingStrategy
  let floatStrategy: JSONDecoder.NonConformingFloatDecodingStrategy
  let keyStrategy: JSONDecoder.KeyDecodingStrategy
  let userInfo: [CodingUserInfoKey: any Sendable]
  let settings: DiscernDecoder.Settings

  init(_ decoder: JSONDecoder, settings: DiscernDecoder.Settings) {
    dateStrategy = decoder.dateDecodingStrategy
    dataStrategy = decoder.dataDecodingStrategy
    floatStrategy = decoder.nonConformingFloatDecodingStrategy
    keyStrategy = decoder.keyDecodingStrategy
    userInfo = decoder.userInfo
    self.settings = settings
  }

  var keyConversion: KeyConversion {
    switch keyStrategy {
    case .convertFromSnakeCase: .snakeCase
    case .custom: .custom
    default: .none
    }
  }

  var readsFloatsFromStrings: Bool {
    if case .convertFromString = floatStrategy { true } else { false }
  }

  /// What the key strategy makes of a key of the object at `path`.
  func name(ofKey key: String, under path: @autoclosure () -> [any CodingKey]) -> String {
    switch keyStrategy {
    case .convertFromSnakeCase: KeyCase.fromSnakeCase(key)
    case .custom(let convert): convert(path() + [PathKey(key)]).stringValue
    default: key
    }
  }
}

/// One call of `DiscernDecoder.decode`, on one thread: its document, its options and its issues.
///
/// Every `Decoder` and container keeps the session alive. If one outlives the call, the document
/// copies the bytes that it had borrowed. If one is used on another thread, it works on a session
/// of its own over the same document.
final class DecodingSession {
  /// The tape behind a large root array is released in steps of this many words, which are 8 MB.
  static var releaseStep: Int { 1 << 20 }

  let options: DecodingOptions
  private let handle: SessionHandle
  private var document: JSONDocument
  private var thread: ThreadState
  /// Held only while a call runs, since it holds the session.
  private var keepAlive: InputContext?
  private var pathFinder: PathFinder = PathFinder()
  /// The positions of the root array's elements, once the tape can no longer be walked from its start.
  /// It changes only while no container is alive, so other threads may read it.
  private var rootElements: [UInt32]?
  /// In a session for another thread, the context of the call itself. Holding it tells that call that
  /// a container is alive, so that it does not free the tape.
  private var origin: InputContext?
  /// The type that the whole document is decoded as, if nothing else reads the document.
  var rootType: Any.Type?
  /// The first limit that was hit. The call fails with it, even if a model caught it.
  var limitError: (any Error)?
  /// Nil until there is an issue, unless the caller asked for a report.
  var issues: IssueLog?
  /// In a snapshot, how often a reader has relied on something that more text could change.
  var unfinishedReads: Int = 0
  /// Set while `failures` runs.
  private(set) var failures: FailureList?
  /// The string that this document is embedded in, while it is read.
  private(set) var host: _Input?
  /// Made on the first request, and kept: a cast of the whole dictionary is slow.
  private(set) lazy var userInfo: [CodingUserInfoKey: Any] = options.userInfo

  private init(document: JSONDocument, tape: Tape, options: DecodingOptions) {
    let thread: ThreadState = .current
    self.document = document
    self.options = options
    self.thread = thread
    handle = SessionHandle(
      tape: tape, frontier: document.frontier, caches: thread.caches,
      baseMode: ValueMode(options.settings.repairs),
      keyConversion: options.keyConversion)
  }

  deinit { handle.destroy() }

  /// Scans a document in any of JSON's encodings, and lends its root to `read`.
  static func run<Value>(
    on data: Data, for decoder: JSONDecoder, settings: DiscernDecoder.Settings,
    listingIn failures: FailureList? = nil, _ read: (_Input) throws -> Value
  ) throws -> Value {
    try JSONDocument.checkSize(data.count, limits: settings.limits)
    var reusable: InputContext?
    return try TextEncoding.withUTF8(of: data) { (bytes: ByteView) in
      try run(
        on: JSONDocument(bytes, limits: settings.limits), for: decoder, settings: settings,
        listingIn: failures, reusable: &reusable, read)
    }
  }

  /// Reads a document, with the decoder's repairs only if it does not decode without them.
  ///
  /// A stream keeps one session in `reusable` for all its elements. That is nil afterwards if a
  /// container has outlived the call, and so still needs the session.
  @inline(__always) static func run<Value>(
    on document: JSONDocument, for decoder: JSONDecoder, settings: DiscernDecoder.Settings,
    listingIn failures: FailureList? = nil, reusable: inout InputContext?,
    _ read: (_Input) throws -> Value
  ) throws -> Value {
    guard settings.repairs.isEmpty || failures != nil else {
      return try runRepairingIfNeeded(
        on: document, for: decoder, settings: settings, reusable: &reusable, read)
    }
    return try runOnce(
      on: document, for: decoder, settings: settings, listingIn: failures, reusable: &reusable, read
    )
  }

  /// Decodes without repairs first. A model may catch errors, so one bad value does not show that the
  /// document needs them.
  @inline(never) private static func runRepairingIfNeeded<Value>(
    on document: JSONDocument, for decoder: JSONDecoder, settings: DiscernDecoder.Settings,
    reusable: inout InputContext?, _ read: (_Input) throws -> Value
  ) throws -> Value {
    do {
      return try runOnce(
        on: document, for: decoder, settings: settings.beforeRepairs, reusable: &reusable, read)
    } catch  where !error.endsDecoding {
      var other: InputContext?
      return try runOnce(on: document, for: decoder, settings: settings, reusable: &other, read)
    }
  }

  /// Reads a document with just these settings.
  @inline(__always) static func runOnce<Value>(
    on document: JSONDocument, for decoder: JSONDecoder, settings: DiscernDecoder.Settings,
    listingIn failures: FailureList? = nil, reusable: inout InputContext?,
    _ read: (_Input) throws -> Value
  ) throws -> Value {
    let session: DecodingSession = begin(
      document, for: decoder, settings: settings, reusing: reusable.take())
    let report: IssueLog.Loan? = session.thread.lendReport(askedOf: decoder)
    (session.issues, session.failures) = (report?.log, failures)
    defer { reusable = session.end() }
    do {
      let mode = ValueMode(settings.repairs)
      let value: Value = try session.readRoot(
        in: failures == nil ? mode : mode.listingFailures, read)
      report?.giveBack(keepingIssues: true)
      return value
    } catch {
      report?.giveBack(keepingIssues: false)
      let isRetried: Bool = settings.mayReadAgain && !error.endsDecoding
      throw session.limitError ?? (isRetried ? error : masking(error, of: document))
    }
  }

  /// A model's own type of error stays as it is, so that the program can catch it.
  @inline(never) private static func masking(_ error: any Error, of document: JSONDocument)
    -> any Error
  {
    guard error is DecodingError else { return error }
    return ErrorDetails(error).masked { KnownCredentials(in: document.tape.bytes) } ?? error
  }

  /// Reads a document that stands in the string `host`, as a part of the document around it.
  static func run<Value>(
    on document: JSONDocument, embeddedIn host: _Input, _ read: (_Input) throws -> Value
  ) throws -> Value {
    let outer: DecodingSession? = host.session
    let session = DecodingSession(
      document: document, tape: document.tape,
      options: outer?.options ?? DecodingOptions(JSONDecoder(), settings: .init()))
    session.keepAlive = session.makeContext()
    (session.host, session.issues, session.failures) = (host, host.madeIssues, outer?.failures)
    if outer == nil { session.userInfo = host.userInfo }
    defer {
      if let outer, outer.limitError == nil { outer.limitError = session.limitError }
      _ = session.end()
    }
    return try session.readRoot(in: host.mode.unmarked, read)
  }

  @inline(__always) private func readRoot<Value>(
    in mode: ValueMode, _ read: (_Input) throws -> Value
  ) throws -> Value {
    var root = _Input(TapeValue(handle, position: 0, mode: mode))
    let judgesKeys: Bool = options.settings.unknownKeys != .ignore
    if judgesKeys || issues?.focus != nil { root = root.trackingKeys() }
    if let issues, let focus: [any CodingKey] = issues.focus {
      root.beginTrace(in: issues, below: focus)
    }
    let value: Value = try read(root)
    if let limitError { throw limitError }
    if looksForRepeatedKeys { try root.settleRepeatedKeysAtEveryDepth() }
    if judgesKeys { try root.settleUnreadKeysAtEveryDepth(options.settings.unknownKeys) }
    return value
  }

  /// Whether repeated keys are looked for. In an embedded document that a union tries, they always are,
  /// so that asking for a report cannot change which case wins.
  private var looksForRepeatedKeys: Bool {
    issues?.isReport == true || options.settings.unknownKeys == .reject
      || host.map { $0.mode.isQuiet || $0.mode.countsReads } == true
  }

  private static func begin(
    _ document: JSONDocument, for decoder: JSONDecoder, settings: DiscernDecoder.Settings,
    reusing context: InputContext?
  ) -> DecodingSession {
    if let session: DecodingSession = context?.session {
      session.restart(on: document)
      session.keepAlive = context
      return session
    }
    let session = DecodingSession(
      document: document, tape: document.tape, options: DecodingOptions(decoder, settings: settings)
    )
    session.keepAlive = session.makeContext()
    return session
  }

  private func makeContext() -> InputContext {
    let context = InputContext(session: self)
    handle.attach(to: self, keptAliveBy: context)
    return context
  }

  private func restart(on document: JSONDocument) {
    self.document = document
    if !thread.caches.isCurrent { thread = .current }
    handle.restart(on: document, caches: thread.caches)
    if pathFinder.hasMemory { pathFinder = PathFinder() }
    (limitError, rootType, rootElements) = (nil, nil, nil)
  }

  /// Ends the call, and gives the session's context if it can serve another.
  private func end() -> InputContext? {
    (issues, failures, host) = (nil, nil, nil)
    // It may hold decoded values, and through them this session.
    handle.marks?.attachment = nil
    if hasNoContainers { return keepAlive.take() }
    handle.tape = document.tapeWithOwnBytes()
    keepAlive = nil
    return nil
  }

  /// Whether no `Decoder` or container of this call is alive.
  private var hasNoContainers: Bool { isKnownUniquelyReferenced(&keepAlive) }

  /// The same value in a new session for the calling thread. It shares only what never changes.
  func fork(_ input: _Input) -> _Input {
    let session = DecodingSession(
      document: document, tape: document.tapeWithOwnBytes(), options: options)
    (session.origin, session.rootElements) = (origin ?? handle.keepAlive, rootElements)
    session.pathFinder = PathFinder(rootElements: rootElements)
    let value = TapeValue(session.handle, position: input.position, mode: input.mode.unmarked)
    return _Input(value, context: session.makeContext())
  }

  /// Gives the memory of the root array's finished elements back, unless they can be read again.
  func releaseTape(before position: Int) {
    guard let rootType, isArray(rootType), hasNoContainers, !options.settings.mayReadAgain,
      !looksForRepeatedKeys
    else {
      return
    }
    // The paths of later elements must not need to walk over the earlier ones.
    rootElements = pathFinder.indexChildren(of: 0, in: handle.tape)
    document.releaseWords(before: position)
  }

  /// The path of a value in the keys of the models that are reading it, where they are known.
  func codingPath(to position: Int) -> [any CodingKey] {
    let position: Int = placed(position)
    // An embedded document is gone when its error is located, so its path uses the wire's keys now.
    if let host { return host.codingPath + pathFinder.wirePath(to: position, in: handle.tape) }
    // A custom key strategy is the program's code, and may ask for another path meanwhile.
    var finder = PathFinder()
    swap(&finder, &pathFinder)
    defer { pathFinder = finder }
    return finder.codingPath(
      to: position, in: handle.tape, openObjects: handle.openObjects, options: options)
  }

  /// The path of a value as the document spells it.
  func wirePath(to position: Int) -> [any CodingKey] {
    (host?.wirePath ?? []) + pathFinder.wirePath(to: placed(position), in: handle.tape)
  }

  /// A snapshot's placeholder stands nowhere in the document, and has the path of its root.
  private func placed(_ position: Int) -> Int {
    position == handle.frontier.placeholder ? 0 : position
  }

  /// What is left of the limits for a document that is embedded at `position`.
  func remainingLimits(at position: Int) -> JSONLimits {
    let limits: JSONLimits = host?.remainingLimits ?? options.settings.limits
    return JSONLimits(
      maxDepth: limits.maxDepth - pathFinder.depth(of: position, in: handle.tape),
      maxBytes: limits.addressableBytes - handle.tape.bytes.count)
  }
}
