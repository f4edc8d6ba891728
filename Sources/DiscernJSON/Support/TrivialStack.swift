/// A growing stack of values that need no destruction, without an array's checks. Its user keeps
/// indexes below `count`.
struct TrivialStack<Element: BitwiseCopyable> {
  private var base: UnsafeMutablePointer<Element>
  private var capacity: Int
  var count: Int = 0

  init(capacity: Int) {
    base = .allocate(capacity: capacity)
    self.capacity = capacity
  }

  func destroy() { base.deallocate() }

  @inline(__always) subscript(index: Int) -> Element {
    unsafeAddress { UnsafePointer(base + index) }
    nonmutating unsafeMutableAddress { base + index }
  }

  @inline(__always) var top: Element {
    unsafeAddress { UnsafePointer(base + (count &- 1)) }
    nonmutating unsafeMutableAddress { base + (count &- 1) }
  }

  @inline(__always) mutating func push(_ element: Element) {
    if count == capacity { grow() }
    (base + count).initialize(to: element)
    count &+= 1
  }

  @inline(never) private mutating func grow() {
    let larger: UnsafeMutablePointer<Element> = .allocate(capacity: capacity * 2)
    larger.moveInitialize(from: base, count: count)
    base.deallocate()
    base = larger
    capacity *= 2
  }
}

extension TrivialStack<UInt8> {
  /// The bytes so far. They move when more are pushed.
  @inline(__always) var view: ByteView { ByteView(base: base, count: count) }
}
