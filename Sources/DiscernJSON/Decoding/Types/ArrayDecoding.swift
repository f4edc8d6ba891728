/// Walks the elements of an array on the tape.
@usableFromInline
struct ElementCursor {
  private let state: UnsafeMutablePointer<SessionState>
  private var position: Int
  private let mode: ValueMode
  @usableFromInline let count: Int

  @inline(__always) init?(_ input: _Input) {
    guard let state = input.value.state,
      state.pointee.tape[input.value.position].kind == Token.array
    else { return nil }
    self.state = state
    position = input.value.position &+ 2
    mode = input.mode.ofElements
    count = state.pointee.tape.length(at: input.value.position)
  }

  /// The next element. It must be called at most `count` times.
  @usableFromInline mutating func next() -> TapeValue {
    defer { position = state.pointee.tape.next(after: position) }
    return TapeValue(state: state, position: position, mode: mode)
  }
}

extension _Input {
  /// The elements, if all of them must decode and room for all of them may be taken at once.
  ///
  /// Many tiny elements in the document must not reserve much memory for a large type that they
  /// turn out not to be, so the room is held in proportion to the array's size on the tape.
  @usableFromInline func elementsToFill(stride: Int) throws -> ElementCursor? {
    guard let elements: ElementCursor = ElementCursor(self), let node: JSONNode = node else {
      return nil
    }
    if elements.count == 0 { return elements }
    let words: Int = node.tape.end(ofContainer: node.position) &- node.position
    guard !mode.dropsElements,
      Int64(elements.count) &* Int64(stride) <= Int64(words) &* 64 &+ 65_536
    else { return nil }
    try checkStack()
    return elements
  }

  @inlinable @inline(__always) func decodeArray<Element: Decodable>(
    _ read: (_Input) throws -> Element
  ) throws -> [Element] {
    guard var elements: ElementCursor = try elementsToFill(stride: MemoryLayout<Element>.stride)
    else {
      return try decodeUnusualArray(read)
    }
    let count: Int = elements.count
    if count == 0 { return [] }
    // `init(unsafeUninitializedCapacity:)` allocates through unspecialised code, and is slower.
    var array: [Element] = []
    array.reserveCapacity(count)
    var index: Int = 0
    while index < count {
      array.append(try read(_Input(elements.next())))
      index &+= 1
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
    if var elements: ElementCursor = ElementCursor(self) {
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
  @inlinable public init(_from input: _Input) throws {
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
  public init(_from input: _Input) throws { self.init(try [Element](reading: input)) }
}
