extension _Input {
  @inlinable @inline(__always) func decodeArray<Element: Decodable>(
    _ read: (_Input) throws -> Element
  ) throws -> [Element] {
    guard var filler = try ArrayFiller(self, stride: MemoryLayout<Element>.stride)
    else { return try decodeUnusualArray(read) }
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
    if let foreign: ForeignValue = plainForeign { return try foreign.decode([Element].self) }
    var array: [Element] = []
    try forEachElement { array.append(try read($0)) }
    return array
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
    func visit(_ element: _Input) throws {
      if mode.dropsElements { _ = try element.droppingIfBad(body) } else { try body(element) }
    }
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
    self = try Element._decodeArray(from: input)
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
