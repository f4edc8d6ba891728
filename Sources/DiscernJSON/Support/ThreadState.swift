import Foundation

/// What coding keeps for each thread, so that none of it needs a lock.
final class ThreadState {
  let caches: ThreadCaches = ThreadCaches()

  /// Where issues go that are met in a decoder that is not Discern's, which has no place for them.
  var issues: IssueLog = IssueLog()

  /// What a `Visitor` calls with its decoder.
  var visit: ((any Decoder) throws -> Void)?

  var kindPredictor: KindPredictor = KindPredictor()

  deinit { caches.destroy() }

  private static let key: pthread_key_t = {
    var key = pthread_key_t()
    pthread_key_create(&key) { ThreadState.threadDidEnd($0) }
    return key
  }()

  /// The state of the calling thread, which that thread keeps alive until it ends.
  @inline(__always) fileprivate static var unretained: Unmanaged<ThreadState> {
    pthread_getspecific(key).map { .fromOpaque($0) } ?? create()
  }

  static var current: ThreadState { unretained.takeUnretainedValue() }

  @inline(never) private static func create() -> Unmanaged<ThreadState> {
    let state = Unmanaged.passRetained(ThreadState())
    pthread_setspecific(key, state.toOpaque())
    return state
  }

  private static func threadDidEnd(_ stored: UnsafeMutableRawPointer?) {
    if let stored { Unmanaged<ThreadState>.fromOpaque(stored).release() }
  }
}

package typealias ThreadCaches = _ThreadCaches

/// The part of a thread's state that is used for nearly every value. For generated code.
///
/// It is a pointer, so that using it costs no reference counting. It is valid while its
/// `ThreadState` is.
public struct _ThreadCaches {
  private struct Storage {
    let stack: StackBounds = .ofCurrentThread()
    var decoders: TypeCache = TypeCache()
    var encoders: TypeCache = TypeCache()
    var plans: TypeCache = TypeCache()
    var fromSnakeCase: KeyCache = KeyCache(KeyCase.fromSnakeCase)
    var toSnakeCase: KeyCache = KeyCache(KeyCase.toSnakeCase)
    var calls: Int = 0
    var contextReads: Int = 0
  }

  private let storage: UnsafeMutablePointer<Storage>

  fileprivate init() {
    storage = .allocate(capacity: 1)
    storage.initialize(to: Storage())
  }

  fileprivate func destroy() {
    for table in [Table.decoders, .encoders, .plans] { self[table].destroy() }
    storage.pointee.fromSnakeCase.destroy()
    storage.pointee.toSnakeCase.destroy()
    storage.deinitialize(count: 1).deallocate()
  }

  @inline(__always) package static var current: ThreadCaches {
    ThreadState.unretained._withUnsafeGuaranteedRef(\.caches)
  }

  /// Whether these are the calling thread's. While they are alive, no later thread has their address.
  @inline(__always) var isCurrent: Bool { storage == Self.current.storage }

  @_transparent var stack: StackBounds { storage.pointee.stack }

  /// A number above 0 for a call of a coder, which no other on this thread has.
  func beginCall() -> Int {
    storage.pointee.calls &+= 1
    return storage.pointee.calls
  }

  /// How often a model's own code has looked at its coding path or at another key. A `RawValueMemo`
  /// remembers no result that may depend on those.
  var contextReads: Int { storage.pointee.contextReads }

  static func noteContextRead() { current.storage.pointee.contextReads &+= 1 }

  enum Table { case decoders, encoders, plans }

  subscript(table: Table) -> TypeCache {
    @_transparent get {
      switch table {
      case .decoders: storage.pointee.decoders
      case .encoders: storage.pointee.encoders
      case .plans: storage.pointee.plans
      }
    }
    nonmutating set {
      switch table {
      case .decoders: storage.pointee.decoders = newValue
      case .encoders: storage.pointee.encoders = newValue
      case .plans: storage.pointee.plans = newValue
      }
    }
  }

  var fromSnakeCase: KeyCache {
    @_transparent _read { yield storage.pointee.fromSnakeCase }
    @_transparent nonmutating _modify { yield &storage.pointee.fromSnakeCase }
  }

  var toSnakeCase: KeyCache {
    @_transparent _read { yield storage.pointee.toSnakeCase }
    @_transparent nonmutating _modify { yield &storage.pointee.toSnakeCase }
  }
}
