import Foundation

/// Decodes a value while its JSON is still arriving, as a language model's answer does.
///
/// ```swift
/// var recipe = PartialDecoder<Recipe>()
/// for try await delta in deltas {
///   try recipe.append(delta)
///   if let soFar = try recipe.current() { show(soFar) }
/// }
/// let whole = try recipe.finish()
/// ```
///
/// The text is JSON in UTF-8, and may be cut anywhere.
public struct PartialDecoder<Value: Decodable> {
  private let decoder: JSONDecoder
  private let settings: DiscernDecoder.Settings
  private let tag: String?
  private var document: GrowingDocument

  /// Starts with no text. The strategies, limits and registered types of `decoder` apply.
  ///
  /// A `tag`, such as the name of a tool, selects the case of a `.keyed` union, and the text is that
  /// case's payload. An empty text then finishes as `{}`.
  public init(using decoder: JSONDecoder = DiscernDecoder(), tag: String? = nil) {
    self.decoder = decoder
    self.tag = tag
    settings = decoder.discernSettings
    document = GrowingDocument(limits: settings.limits)
  }

  /// The text so far, for `DecodingFailure(_:in:)` and for logs.
  public var data: Data { Data(document.bytes) }

  /// Adds the next piece of text.
  ///
  /// - Throws: `DecodingError` if no text that follows could make this JSON, or it passes a limit.
  ///   Each later `append` and `finish()` throws the same.
  public mutating func append(_ text: String) throws {
    try text.withByteView { try document.append($0) }
  }

  /// Adds the next bytes, which may end inside a character.
  public mutating func append(_ data: Data) throws {
    try data.withUnsafeBytes { try document.append(ByteView($0)) }
  }

  /// The value as far as it is known, or nil if too little is.
  ///
  /// A `String` grows, and other scalars appear when they are complete. In an object that is still
  /// open, a missing `String`, collection or model is empty. What cannot decode yet is left out.
  /// Each call decodes all of the text so far.
  ///
  /// - Throws: `DecodingError` for a finished value that is wrong. Checks wait for ``finish()``.
  public func current() throws -> Value? {
    var settings: DiscernDecoder.Settings = settings
    settings.unknownKeys = .ignore
    return try document.withSnapshot { (snapshot: JSONDocument?) in
      guard let snapshot else { return nil }
      return try settings.repairs.isEmpty
        ? read(snapshot, with: settings) : readRepairingIfNeeded(snapshot, with: settings)
    }
  }

  private func read(_ snapshot: JSONDocument, with settings: DiscernDecoder.Settings) throws
    -> Value?
  {
    var reusable: InputContext?
    return try DecodingSession.runOnce(
      on: snapshot, for: decoder, settings: settings, reusable: &reusable
    ) { root in
      let input: _Input = root.with(root.mode.deferringChecks)
      return try ifReady {
        try tag.map { try _NamedDecoding<Value>.required().decode(input, $0) } ?? input.decode()
      }
    }
  }

  /// Repairs apply only if the whole document needs them. Until that is known, a value that they
  /// would change has to wait.
  private func readRepairingIfNeeded(
    _ snapshot: JSONDocument, with settings: DiscernDecoder.Settings
  ) throws -> Value? {
    let (with, without): (IssueLog, IssueLog) = (.init(reportOf: decoder), .init(reportOf: decoder))
    let repaired = Result { try with.collect { try read(snapshot, with: settings) } }
    if case .success(let value) = repaired, with.count == 0 { return value }
    let value: Value?
    do {
      value = try without.collect { try read(snapshot, with: settings.beforeRepairs) }
    } catch  where !error.endsDecoding {
      return try repaired.get()
    }
    if snapshot.frontier.innermost < 0 { return value }
    let areAlike: Bool = with.entries.elementsEqual(without.entries) {
      $0.kind == $1.kind && $0.path.map(\.stringValue) == $1.path.map(\.stringValue)
    }
    // The reading with repairs leaves out the unfinished elements that they may yet drop.
    guard areAlike, case .success(let certain) = repaired else { return nil }
    return certain
  }

  /// The whole value: what the decoder's `decode` gives for all of the text, or its error.
  public func finish() throws -> Value {
    if let failure: any Error = document.failure { throw failure }
    guard let tag else { return try decoder.decode(Value.self, from: data) }
    return try decoder.decode(Value.self, from: data, tag: tag)
  }
}

extension PartialDecoder: Sendable where Value: Sendable {}
