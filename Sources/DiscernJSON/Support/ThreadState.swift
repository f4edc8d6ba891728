import Foundation

/// What coding keeps for each thread.
///
/// Decoding is synchronous, so state that belongs to one call can live here. That is how a report
/// works on a shared Foundation decoder, whose `userInfo` must not be touched.
package struct ThreadState {
  let stack: StackBounds = .ofCurrentThread()
  var readings: TypeCache = TypeCache()
  var writings: TypeCache = TypeCache()
  private var descriptions: TypeCache = TypeCache()
  var issues: IssueLog = IssueLog()

  /// What a `Visitor` calls with its decoder.
  var visit: ((any Decoder) throws -> Void)?

  /// What the untagged unions that are being decoded share.
  package var untaggedAttempts: AnyObject?

  private static let key: pthread_key_t = {
    var key = pthread_key_t()
    pthread_key_create(&key) { ThreadState.destroy($0) }
    return key
  }()

  /// The state of the calling thread. The pointer is valid until that thread ends.
  @inline(__always) package static var current: UnsafeMutablePointer<ThreadState> {
    pthread_getspecific(key)?.assumingMemoryBound(to: ThreadState.self) ?? create()
  }

  /// The object that describes `type`, such as a union's layout. It is made once for each thread.
  package static func knownDescription(of type: Any.Type) -> Unmanaged<AnyObject>? {
    current.pointee.descriptions.object(for: type)
  }

  package static func keep(_ description: AnyObject, for type: Any.Type) -> Unmanaged<AnyObject> {
    current.pointee.descriptions.insert(description, for: type)
  }

  @inline(never) private static func create() -> UnsafeMutablePointer<ThreadState> {
    let state: UnsafeMutablePointer<ThreadState> = .allocate(capacity: 1)
    state.initialize(to: ThreadState())
    pthread_setspecific(key, state)
    return state
  }

  private static func destroy(_ raw: UnsafeMutableRawPointer?) {
    guard let state = raw?.assumingMemoryBound(to: ThreadState.self) else { return }
    state.pointee.readings.destroy()
    state.pointee.writings.destroy()
    state.pointee.descriptions.destroy()
    state.deinitialize(count: 1).deallocate()
  }
}
