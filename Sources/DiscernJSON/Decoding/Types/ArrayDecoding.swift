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
      container = try InputDecoder(self).unkeyedContainer()
    } catch {
      guard try visitRepairedElements(visit) else { throw error }
      return
    }
    while !container.isAtEnd {
      try visit(_Input(.decoder(container.superDecoder()), mode: mode.ofElements))
    }
  }
}

extension Array: _DirectDecodable where Element: _DirectDecodable {
  /// Reads an array.
  @inlinable public init(_from input: __shared _Input) throws {
    self = try Element._decodeArray(from: input)
  }
}

extension Array: DecodableContainer where Element: Decodable {
  init(reading input: _Input) throws {
    self = try withReading(of: Element.self) { try $0.readArray(input) }
  }

  static var absent: [Element]? { nil }
  static var traits: _DecodingTraits { [] }
}

extension Set: _DirectDecodable where Element: Decodable {
  /// Reads a set from an array.
  public init(_from input: __shared _Input) throws { self.init(try [Element](reading: input)) }
}
