/// A growing stack of values that need no destruction, without an array's checks. Its user keeps
/// indexes below `count`.
@usableFromInline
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
    if isFull { grow(toAtLeast: 0) }
    uncheckedPush(element)
  }

  @inline(__always) mutating func reserve(_ more: Int) {
    if _slowPath(count &+ more > capacity) { grow(toAtLeast: count &+ more) }
  }

  @inline(__always) var isFull: Bool { count == capacity }

  /// There must be room for the element.
  @inline(__always) mutating func uncheckedPush(_ element: Element) {
    (base + count).initialize(to: element)
    count &+= 1
  }

  /// Pushes `filler` until there are at least `newCount` elements.
  @inline(__always) mutating func extend(to newCount: Int, with filler: Element) {
    guard newCount > count else { return }
    if newCount > capacity { grow(toAtLeast: newCount) }
    (base + count).initialize(repeating: filler, count: newCount &- count)
    count = newCount
  }

  @inline(never) private mutating func grow(toAtLeast needed: Int) {
    capacity = max(capacity * 2, needed)
    let larger: UnsafeMutablePointer<Element> = .allocate(capacity: capacity)
    larger.moveInitialize(from: base, count: count)
    base.deallocate()
    base = larger
  }
}

extension TrivialStack<UInt8> {
  /// The bytes so far. They move when more are pushed.
  @inline(__always) var view: ByteView { ByteView(base: base, count: count) }
}
