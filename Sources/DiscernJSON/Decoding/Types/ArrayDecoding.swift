extension _Input {
  /// Reads an array whose type of element is known to the compiler.
  @_transparent func decodeArray<Element: Decodable>(
    _ read: (_Input) throws -> Element
  ) throws -> [Element] {
    guard var filler = try ArrayFiller(self, stride: MemoryLayout<Element>.stride) else {
      return try decodeUnusualArray(read)
    }
    var remaining: Int = filler.elements.count
    if remaining == 0 { return [] }
    // The initializers that take a count allocate through unspecialised code, and are slower.
    var array: [Element] = []
    array.reserveCapacity(remaining)
    while remaining > 0 {
      let element: TapeValue = filler.next()
      do {
        array.append(try read(_Input(element)))
      } catch {
        try filler.drop(element, after: error)
      }
      remaining &-= 1
    }
    return array
  }

  @inline(never) fileprivate func decodeUnusualArray<Element: Decodable>(
    _ read: (_Input) throws -> Element
  ) throws -> [Element] {
    if isPlainForeign { return try handOver() }
    var array: [Element] = []
    try forEachElement { array.append(try read($0)) }
    return array
  }

  /// The number of an array's elements.
  package func elementCount() throws -> Int {
    if let node, node.token.kind == Token.array || isPlaceholder { return node.count }
    return try foreignElementCount()
  }

  /// One element of an array, or nil if the array is too short.
  package func element(at index: Int) throws -> _Input? {
    if var elements = ElementCursor(with(mode.strict)) {
      guard index < elements.count else { return nil }
      for _ in 0..<index { _ = elements.next() }
      return _Input(elements.next()).with(
        mode.ofMembers(base: value.session?.baseMode ?? ValueMode()))
    }
    return try foreignElement(at: index)
  }

  /// Visits the elements of an array, with the repairs and drops that the mode allows.
  package func forEachElement(_ body: (_Input) throws -> Void) throws {
    try checkStack()
    let failures: Int = failureCount
    try visitElements { try visit($0, with: body) }
    try throwIfFailed(since: failures)
  }

  /// Visits an element or a member of this collection, and tells whether it was not dropped.
  @discardableResult func visit(_ child: _Input, with body: (_Input) throws -> Void) throws -> Bool
  {
    guard !child.isUnfinished else { return try ifReady { try read(child, with: body) } ?? false }
    return try read(child, with: body)
  }

  @inline(__always) private func read(_ child: _Input, with body: (_Input) throws -> Void) throws
    -> Bool
  {
    if mode.dropsElements { return try child.droppingIfBad(body) != nil }
    if mode.listsFailures { try child.listingFailure(body) } else { try body(child) }
    return true
  }

  private func visitElements(_ visit: (_Input) throws -> Void) throws {
    if var elements = ElementCursor(self) {
      for _ in 0..<elements.count { try visit(_Input(elements.next())) }
      return
    }
    var container: any UnkeyedDecodingContainer
    do {
      container = try foreignArray()
    } catch {
      guard try visitRepairedElements(visit) else { throw error }
      return
    }
    while !container.isAtEnd { try visit(nextForeignElement(in: &container)) }
  }
}

extension Array where Element: Decodable {
  /// A decoder of arrays.
  public static func _makeDecoder(_ caches: _ThreadCaches) -> _ValueDecoder {
    scalarArrayDecoder(of: Element.self) ?? ArrayDecoder<Element>(in: caches)
  }
}

/// Decodes each element in its place in the array.
private final class ArrayDecoder<Element: Decodable>: _TypeDecoder<[Element]> {
  @exclusivity(unchecked) private var element: DecoderLink<Element>

  init(in caches: ThreadCaches) { element = DecoderLink(in: caches) }

  /// `read` is not inlined, so that a recursive model in another decoder does not pay for its frame.
  override func decode(_ input: __shared _Input) throws -> [Element] {
    try input.context != nil && input.isPlainForeign ? input.handOver() : read(input)
  }

  @inline(never) private func read(_ input: __shared _Input) throws -> [Element] {
    let stride: Int = MemoryLayout<Element>.stride
    guard var filler = try ArrayFiller(input, stride: stride) else {
      return try input.decodeUnusualArray { try $0.decode() }
    }
    if filler.elements.count == 0 { return Array() }
    return try element.resolve()._withUnsafeGuaranteedRef { decoder in
      try Array(unsafeUninitializedCapacity: filler.elements.count) { buffer, count in
        guard let room: UnsafeMutablePointer<Element> = buffer.baseAddress else { return }
        try filler.fill(room, count: &count, stride: stride, with: decoder)
      }
    }
  }
}

/// Has a loop of its own for each of the commonest scalars.
private func scalarArrayDecoder(of element: Any.Type) -> _ValueDecoder? {
  @_transparent func decoder<Scalar: _DirectDecodable>(_: Scalar.Type) -> _ValueDecoder? {
    guard element == Scalar.self else { return nil }
    return ScalarArrayDecoder<Scalar> { input in
      try input.decodeArray { try Scalar(_from: $0) }
    } store: { input, target in
      target.initializeMemory(
        as: [Scalar].self, to: try input.decodeArray { try Scalar(_from: $0) })
    }
  }
  let numbers: _ValueDecoder? =
    decoder(Int.self) ?? decoder(Int64.self) ?? decoder(Double.self) ?? decoder(Float.self)
  return numbers ?? decoder(String.self) ?? decoder(UInt8.self)
}

/// It has closures, since the compiler specialises those, and never a generic class's methods.
private final class ScalarArrayDecoder<Element: Decodable>: _TypeDecoder<[Element]> {
  private let read: (__shared _Input) throws -> [Element]
  private let store: (__shared _Input, UnsafeMutableRawPointer) throws -> Void

  init(
    _ read: @escaping (__shared _Input) throws -> [Element],
    store: @escaping (__shared _Input, UnsafeMutableRawPointer) throws -> Void
  ) {
    self.read = read
    self.store = store
  }

  override func decode(_ input: __shared _Input) throws -> [Element] { try read(input) }

  override func decode(_ input: __shared _Input, into target: UnsafeMutableRawPointer) throws {
    try store(input, target)
  }
}

extension Set where Element: Decodable {
  /// Reads a set from an array.
  public init(_from input: __shared _Input) throws { self.init(try input.decode() as [Element]) }
}
