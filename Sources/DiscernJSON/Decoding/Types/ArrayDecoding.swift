extension _Input {
  @inlinable @inline(__always) func decodeArray<Element: Decodable>(
    _ read: (_Input) throws -> Element
  ) throws -> [Element] {
    let stride: Int = MemoryLayout<Element>.stride
    var filler: ArrayFiller
    if let elements: ElementCursor = ArrayFiller.plainElements(of: self, stride: stride) {
      filler = ArrayFiller(plain: elements)
    } else if let careful = try ArrayFiller(self, stride: stride) {
      filler = careful
    } else {
      return try decodeUnusualArray(read)
    }
    var remaining: Int = filler.elements.count
    if remaining == 0 { return [] }
    // `init(unsafeUninitializedCapacity:)` allocates through unspecialised code, and is slower.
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

  @usableFromInline func decodeUnusualArray<Element: Decodable>(
    _ read: (_Input) throws -> Element
  ) throws -> [Element] {
    if isPlainForeign { return try handOver() }
    var array: [Element] = []
    try forEachElement { array.append(try read($0)) }
    return array
  }

  @usableFromInline var isPlainForeign: Bool { plainForeign != nil }

  /// Lets another decoder read the value, with its own strategies.
  @usableFromInline func handOver<Value: Decodable>() throws -> Value {
    guard let foreign else { return try decode() }
    return try foreign.decode(Value.self)
  }

  /// The number of an array's elements.
  package func elementCount() throws -> Int {
    if let node, node.token.kind == Token.array || isPlaceholder { return node.count }
    guard let foreign else { throw mismatch([Any].self) }
    var container: any UnkeyedDecodingContainer = try foreign.withDecoder {
      try $0.unkeyedContainer()
    }
    if let count: Int = container.count { return count }
    while !container.isAtEnd { _ = try container.superDecoder() }
    return container.currentIndex
  }

  /// One element of an array, or nil if the array is too short.
  package func element(at index: Int) throws -> _Input? {
    if var elements = ElementCursor(with(mode.strict)) {
      guard index < elements.count else { return nil }
      for _ in 0..<index { _ = elements.next() }
      return _Input(elements.next()).with(
        mode.ofMembers(base: value.session?.baseMode ?? ValueMode()))
    }
    guard let foreign else { throw mismatch([Any].self) }
    var container: any UnkeyedDecodingContainer = try foreign.withDecoder {
      try $0.unkeyedContainer()
    }
    while container.currentIndex < index && !container.isAtEnd { _ = try container.superDecoder() }
    return container.isAtEnd ? nil : try with(mode.strict).nextForeignElement(in: &container)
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
      guard let foreign else { throw mismatch([Any].self) }
      container = try foreign.withDecoder { try $0.unkeyedContainer() }
    } catch {
      guard try visitRepairedElements(visit) else { throw error }
      return
    }
    while !container.isAtEnd { try visit(nextForeignElement(in: &container)) }
  }
}

extension Array where Element: _DirectDecodable {
  /// Reads an array.
  @inlinable public init(_from input: __shared _Input) throws {
    // The loop for the tape has a large frame, which a recursive model in another decoder is spared.
    self =
      try input.context != nil && input.isPlainForeign
      ? input.handOver() : Element._decodeArray(from: input)
  }
}

extension Array where Element: Decodable {
  init(reading input: _Input) throws {
    self = try input.caches.withDecoder(of: Element.self) { try $0.decodeArray(input) }
  }
}

extension Set where Element: Decodable {
  /// Reads a set from an array.
  public init(_from input: __shared _Input) throws { self.init(try [Element](reading: input)) }
}
