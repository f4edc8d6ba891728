import Foundation

/// What every value of one decoding needs at hand. It is reached through a pointer, so that passing
/// values around costs no reference counting.
@usableFromInline
struct SessionState {
  var tape: Tape
  var stack: StackBounds
  /// The mode that each member of an object starts in.
  let defaultMode: ValueMode
  let convertsKeys: Bool
  /// The cursors of the keyed containers used last, which are structs and cannot hold their own.
  /// A container that finds another's cursor in its slot just starts over.
  let cursors: UnsafeMutablePointer<KeyCursor>
  var session: Unmanaged<DecodingSession>?
  /// The context whose only job is to keep the session alive.
  var anchor: Unmanaged<InputContext>?
}

/// One call of `DiscernDecoder.decode`: its document and its options.
///
/// Every `Decoder` and container holds the session strongly. If one outlives the call, the session
/// copies the bytes that it had borrowed, so all its pointers stay valid for as long as it lives.
final class DecodingSession {
  private static var cursorCount: Int { 16 }
  /// The tape behind a large root array is released in steps of this many words, which are 8 MB.
  static var releaseStep: Int { 1 << 20 }

  let dateStrategy: JSONDecoder.DateDecodingStrategy
  let dataStrategy: JSONDecoder.DataDecodingStrategy
  let floatStrategy: JSONDecoder.NonConformingFloatDecodingStrategy
  let keyStrategy: JSONDecoder.KeyDecodingStrategy
  let userInfo: [CodingUserInfoKey: any Sendable]

  @exclusivity(unchecked) private var document: JSONDocument
  private let state: UnsafeMutablePointer<SessionState>
  /// Held only while a call runs, since it holds the session.
  @exclusivity(unchecked) private var anchor: InputContext?
  /// The type that the whole document is decoded as, if nothing else reads the document.
  @exclusivity(unchecked) var rootType: Any.Type?
  @exclusivity(unchecked) private var pathFinder: PathFinder = PathFinder()
  /// The first limit that was hit. The call fails with it, even if a model caught it.
  @exclusivity(unchecked) var limitError: (any Error)?
  /// Made on the first request, and kept: a cast of the whole dictionary is slow.
  private(set) lazy var erasedUserInfo: [CodingUserInfoKey: Any] = userInfo

  private init(document: JSONDocument, decoder: JSONDecoder, mode: ValueMode) {
    self.document = document
    dateStrategy = decoder.dateDecodingStrategy
    dataStrategy = decoder.dataDecodingStrategy
    floatStrategy = decoder.nonConformingFloatDecodingStrategy
    keyStrategy = decoder.keyDecodingStrategy
    userInfo = decoder.userInfo
    let cursors: UnsafeMutablePointer<KeyCursor> = .allocate(capacity: DecodingSession.cursorCount)
    cursors.initialize(repeating: KeyCursor(), count: DecodingSession.cursorCount)
    var convertsKeys = true
    if case .useDefaultKeys = keyStrategy { convertsKeys = false }
    state = .allocate(capacity: 1)
    state.initialize(
      to: SessionState(
        tape: document.tape, stack: ThreadState.current.pointee.stack, defaultMode: mode,
        convertsKeys: convertsKeys, cursors: cursors))
    state.pointee.session = .passUnretained(self)
  }

  deinit {
    state.pointee.cursors.deallocate()
    state.deallocate()
  }

  /// Reads a document. `spare` brings the anchor of an earlier session with the same options, if
  /// there is one, and takes this one's away if nothing has outlived the call.
  @inline(__always) static func run<Value>(
    on document: JSONDocument, for decoder: JSONDecoder, mode: ValueMode,
    spare: inout InputContext?, _ read: (_Input) throws -> Value
  ) throws -> Value {
    let session: DecodingSession = begin(document, for: decoder, mode: mode, reusing: spare.take())
    defer {
      if session.hasNoContainers {
        spare = session.anchor
      } else {
        document.takeOwnershipOfBytes()
        session.state.pointee.tape = document.tape
      }
      session.anchor = nil
    }
    do {
      let value: Value = try read(_Input(TapeValue(state: session.state, position: 0, mode: mode)))
      if let error: any Error = session.limitError { throw error }
      return value
    } catch {
      throw session.limitError ?? error
    }
  }

  private static func begin(
    _ document: JSONDocument, for decoder: JSONDecoder, mode: ValueMode,
    reusing spare: InputContext?
  ) -> DecodingSession {
    let anchor: InputContext = spare ?? InputContext()
    anchor.session?.restart(on: document)
    let session: DecodingSession =
      anchor.session ?? DecodingSession(document: document, decoder: decoder, mode: mode)
    anchor.session = session
    session.anchor = anchor
    session.state.pointee.anchor = .passUnretained(anchor)
    return session
  }

  /// Whether no `Decoder` or container of this call is alive.
  private var hasNoContainers: Bool { isKnownUniquelyReferenced(&anchor) }

  /// Gives the memory of the root array's finished elements back, unless they can be read again.
  func releaseTape(before position: Int) {
    guard rootType is any ReadOnlyOnce.Type, hasNoContainers else { return }
    // The paths of later elements must not need to walk over the earlier ones.
    pathFinder.indexChildren(of: 0, in: state.pointee.tape)
    document.releaseWords(before: position)
  }

  /// Forgets all that belongs to the last document, and to the thread that read it.
  private func restart(on document: JSONDocument) {
    self.document = document
    state.pointee.tape = document.tape
    state.pointee.stack = ThreadState.current.pointee.stack
    state.pointee.cursors.update(repeating: KeyCursor(), count: DecodingSession.cursorCount)
    pathFinder = PathFinder()
    limitError = nil
    rootType = nil
  }

  @inline(__always) static func cursorSlot(for position: Int) -> Int {
    Int(truncatingIfNeeded: (UInt32(truncatingIfNeeded: position) &* 0x9E37_79B1) &>> 28)
  }

  func codingPath(to position: Int) -> [any CodingKey] {
    let tape: Tape = state.pointee.tape
    var path: [any CodingKey] = []
    for step in pathFinder.steps(to: position, in: tape) {
      guard tape[step.container].kind == Token.object else {
        path.append(PathKey(index: step.ordinal))
        continue
      }
      let key: String = JSONNode(tape: tape, position: step.child).spelling
      let isConverted: Bool = tape.has(Tape.convertedKeysFlag, at: step.container)
      path.append(PathKey(key, knownAs: isConverted ? name(ofKey: key, under: path) : nil))
    }
    return path
  }

  /// What the key strategy makes of a key of the object at `path`.
  func name(ofKey key: String, under path: @autoclosure () -> [any CodingKey]) -> String {
    switch keyStrategy {
    case .useDefaultKeys: return key
    case .convertFromSnakeCase: return KeyCase.fromSnakeCase(key)
    case .custom(let convert): return convert(path() + [PathKey(key)]).stringValue
    @unknown default: return key
    }
  }
}

/// A type that never goes back to an element that it has read.
private protocol ReadOnlyOnce {}

extension Array: ReadOnlyOnce {}
