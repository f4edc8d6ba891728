/// The state that all values of one decoding share.
///
/// It is a pointer, so that passing values around costs no reference counting. It is valid while
/// its `DecodingSession` is, and only the session's thread may change it.
@usableFromInline
struct SessionHandle {
  private struct Storage {
    var tape: Tape
    var frontier: Frontier
    var caches: ThreadCaches
    var stack: StackBounds
    var call: Int
    let baseMode: ValueMode
    let keyConversion: KeyConversion
    var openObjects: OpenObjects = OpenObjects()
    var marks: KeyMarks?
    var owner: Unmanaged<DecodingSession>?
    var keepAlive: Unmanaged<InputContext>?
  }

  private let storage: UnsafeMutablePointer<Storage>

  init(
    tape: Tape, frontier: Frontier, caches: ThreadCaches, baseMode: ValueMode,
    keyConversion: KeyConversion
  ) {
    storage = .allocate(capacity: 1)
    storage.initialize(
      to: Storage(
        tape: tape, frontier: frontier, caches: caches, stack: caches.stack,
        call: caches.beginCall(), baseMode: baseMode,
        keyConversion: keyConversion))
  }

  func destroy() {
    openObjects.destroy()
    marks?.destroy()
    storage.deinitialize(count: 1).deallocate()
  }

  func attach(to owner: DecodingSession, keptAliveBy context: InputContext) {
    storage.pointee.owner = .passUnretained(owner)
    storage.pointee.keepAlive = .passUnretained(context)
  }

  /// Forgets all that belongs to the last document, and to the thread that read it.
  func restart(on document: JSONDocument, caches: ThreadCaches) {
    (storage.pointee.tape, storage.pointee.frontier) = (document.tape, document.frontier)
    if !storage.pointee.caches.isCurrent { storage.pointee.call = caches.beginCall() }
    (storage.pointee.caches, storage.pointee.stack) = (caches, caches.stack)
    openObjects.removeAll()
    marks?.removeAll()
  }

  var tape: Tape {
    @_transparent get { storage.pointee.tape }
    nonmutating set { storage.pointee.tape = newValue }
  }

  var openObjects: OpenObjects {
    @_transparent get { storage.pointee.openObjects }
    @_transparent nonmutating _modify { yield &storage.pointee.openObjects }
  }

  /// Notes that a reader with keys of `keyType` is at the object at `position`.
  @_transparent func enter(_ position: Int, keyType: any CodingKey.Type) {
    openObjects.enter(position, in: tape, keyType: keyType)
  }

  /// Nil until a reader asks for keys to be marked.
  var marks: KeyMarks? {
    @_transparent get { storage.pointee.marks }
    nonmutating set { storage.pointee.marks = newValue }
  }

  @_transparent var frontier: Frontier { storage.pointee.frontier }
  @_transparent var caches: ThreadCaches { storage.pointee.caches }
  @_transparent var stack: StackBounds { storage.pointee.stack }
  /// Identifies this call or stream on its thread, so that a `RawValueMemo` forgets earlier ones.
  @_transparent var call: Int { storage.pointee.call }
  /// What the decoder's `repairs` ask of every value.
  @_transparent var baseMode: ValueMode { storage.pointee.baseMode }
  @_transparent var keyConversion: KeyConversion { storage.pointee.keyConversion }
  @_transparent var owner: DecodingSession? { storage.pointee.owner?.takeUnretainedValue() }
  /// The context that whoever stores a value of this session must hold.
  @_transparent var keepAlive: InputContext? { storage.pointee.keepAlive?.takeUnretainedValue() }
}

/// The kind of a coder's key strategy.
enum KeyConversion {
  case none, snakeCase, custom
}
