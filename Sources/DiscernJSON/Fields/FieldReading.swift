/// Reads an object in two steps. One walk over its members gives each to the property that has its
/// key. The properties are then decoded in their own order, so that the first error does not depend
/// on the order of the document.
extension FieldTable {
  /// What a walk over an object has found.
  package enum Walk {
    /// There was none: the value is no finished object on a tape, or a custom strategy names its keys.
    case impossible
    /// Each member belongs to a property.
    case allOwned
    case someLeft
  }

  /// Notes in `fields` which member each property is read from. The first of two equal keys wins.
  package func walk(_ object: __shared _Input, into fields: _Fields) throws -> Walk {
    try inlinedWalk(object, into: fields)
  }

  /// `walk` and `read` in one call. It gives nil if no walk is possible.
  package func walkAndRead(_ object: __shared _Input, into fields: _Fields) throws -> Int? {
    guard try inlinedWalk(object, into: fields) != .impossible else { return nil }
    return try inlinedRead(from: 0, of: object, into: fields)
  }

  @_transparent private func inlinedWalk(_ object: __shared _Input, into fields: _Fields) throws
    -> Walk
  {
    guard let session = object.value.session, session.tape[object.position].kind == Token.object,
      !object.isUnfinished
    else { return .impossible }
    try object.checkStack()
    let tape: Tape = session.tape
    guard !tape.has(Tape.unusualKeysFlag, at: object.position),
      session.keyConversion == .none || !keys.view.hasNames
    else { return try walkByNames(object, in: session, into: fields) }
    var (position, end): (Int, Int) = (object.position &+ 2, tape.end(ofContainer: object.position))
    var result: Walk = .allOwned
    let lookup: KeyLookup = lookup
    var previous: Int = -1
    while position < end {
      let token: Token = tape[position]
      let key: ByteView = tape.bytes.uncheckedSlice(at: token.offset, count: token.length)
      let number: Int? = lookup.number(of: key, after: previous)
      if !fields.give(position &+ 1, to: number) { result = .someLeft }
      previous = number ?? previous
      position = tape.next(after: position &+ 1)
    }
    return result
  }

  /// The walk for keys that are not their bytes: they have escapes, are not ASCII, or are converted.
  @inline(never) private func walkByNames(
    _ object: __shared _Input, in session: SessionHandle, into fields: _Fields
  ) throws -> Walk {
    let converts: Bool = session.keyConversion != .none && keys.view.hasNames
    if converts {
      guard session.keyConversion == .snakeCase else { return .impossible }
      session.enter(object.position, keyType: PathKey.self)
    }
    let tape: Tape = session.tape
    var (position, end): (Int, Int) = (object.position &+ 2, tape.end(ofContainer: object.position))
    var result: Walk = .allOwned
    while position < end {
      var (exact, converted): (Int?, Int?)
      if tape[position].kind == Token.asciiString {
        let key: ByteView = tape.text(at: position)
        if !converts || lookup.hasWireNames { exact = lookup.number(of: key) }
        if converts { converted = lookup.number(of: session.caches.fromSnakeCase.converted(key)) }
      } else {
        let key: String = try object.string(ofKey: JSONNode(tape: tape, position: position))
        exact = numbersByName[key]
        if converts { converted = numbersByName[KeyCase.fromSnakeCase(key)] }
      }
      if converts, let number: Int = exact, !keys.view[number].isWireName { exact = nil }
      if let number: Int = converted, keys.view[number].isWireName { converted = nil }
      let isOwned: Bool = fields.give(position &+ 1, to: exact)
      if !fields.give(position &+ 1, to: converted) && !isOwned { result = .someLeft }
      position = tape.next(after: position &+ 1)
    }
    return result
  }

  /// The same for an array, whose elements from `start` on are the properties in order.
  package func walk(row: __shared _Input, from start: Int, into fields: _Fields) throws -> Walk {
    try row.checkStack()
    guard let tape: Tape = row.node?.tape, tape[row.position].kind == Token.array, !row.isUnfinished
    else { return .impossible }
    var (position, end): (Int, Int) = (row.position &+ 2, tape.end(ofContainer: row.position))
    var index: Int = -start
    while position < end && index < memberNumbers.count {
      if index >= 0 { _ = fields.give(position, to: memberNumbers[index]) }
      (position, index) = (tape.next(after: position), index &+ 1)
    }
    return .allOwned
  }

  /// Marks the members that a walk has given to properties as read.
  package func markMembers(of object: __shared _Input, in fields: _Fields) {
    guard let marks: KeyMarks = object.marks else { return }
    for number in 0..<count where fields.states[number].member != 0 {
      marks.noteRead(Int(fields.states[number].member), of: object.position, mode: object.mode)
    }
  }

  /// The member that a walk has given to a property.
  package func member(_ number: Int, of object: __shared _Input, in fields: _Fields) -> _Input? {
    let position = Int(fields.states[number].member)
    guard position != 0, let session = object.value.session else { return nil }
    let mode: ValueMode = object.mode.ofMembers(base: session.baseMode)
    return _Input(TapeValue(session, position: position, mode: mode))
  }

  /// Decodes properties from `first` on, after a walk. It gives the number of the first that it
  /// leaves to the caller, or `count`.
  package func read(from first: Int, of object: __shared _Input, into fields: _Fields) throws -> Int
  {
    try inlinedRead(from: first, of: object, into: fields)
  }

  @_transparent private func inlinedRead(
    from first: Int, of object: __shared _Input, into fields: _Fields
  ) throws -> Int {
    guard let session = object.value.session else { return first }
    let tape: Tape = session.tape
    let mode: ValueMode = object.mode.ofMembers(base: session.baseMode)
    let (entries, count): (UnsafeMutablePointer<Entry>, Int) = (entries, count)
    var number: Int = first
    while number < count {
      defer { number &+= 1 }
      let entry: UnsafeMutablePointer<Entry> = entries + number
      let node = JSONNode(tape: tape, position: Int(fields.states[number].member))
      let slot: UnsafeMutableRawPointer = fields.base + entry.pointee.slot
      let (route, isAbsent): (Route, Bool) = (entry.pointee.reading, node.position == 0)
      if route == .skip { continue }
      if route == .stop { return number }
      if entry.pointee.hasDefault {
        if isAbsent { continue }
        if route != .remembered, entry.pointee.nullKeepsDefault, node.token.kind == Token.null {
          continue
        }
        // An empty string may stand for the default.
        if mode.isLenient { return number }
      }
      let isFilled: Bool
      if route == .primitive {
        let primitive: Primitive = entry.pointee.primitive
        isFilled =
          isAbsent ? primitive.storeNil(in: slot) : primitive.read(node, in: mode, into: slot)
      } else if route == .linked {
        isFilled = try entry.pointee.reader.lend(as: _ValueDecoder.self) { decoder in
          guard !isAbsent else { return decoder.storeAbsent(in: slot) }
          try decoder.decode(
            _Input(TapeValue(session, position: node.position, mode: mode)), into: slot)
          return true
        }
      } else {
        isFilled = entry.pointee.reader.lend(as: RawValueMemo.self) {
          $0.read(isAbsent ? nil : node, inCall: session.call, into: slot)
        }
      }
      guard isFilled else { return number }
      fields.states[number].isFilled = true
    }
    return count
  }

  /// From now on, `read` decodes a property with a decoder of its type.
  package func link(_ number: Int, to decoder: _ValueDecoder, takesNull: Bool) {
    guard entries[number].reading == .stop else { return }
    (entries[number].reading, entries[number].reader) = (.linked, .passUnretained(decoder))
    entries[number].nullKeepsDefault = entries[number].hasDefault && !takesNull
  }

  /// From now on, `read` takes the values of a property that a memo for its type knows.
  package func link(reading number: Int, to memo: RawValueMemo) {
    (entries[number].reading, entries[number].reader) = (.remembered, .passUnretained(memo))
  }
}

extension _Fields {
  /// Gives a member to a property, unless it has one.
  @inline(__always) fileprivate func give(_ member: Int, to number: Int?) -> Bool {
    guard let number, states[number].member == 0 else { return false }
    states[number].member = UInt32(truncatingIfNeeded: member)
    return true
  }
}

extension Unmanaged<AnyObject>? {
  /// Lends the object, which must be of this class, without retaining it. With none, it gives false.
  @inline(__always) func lend<Object: AnyObject>(
    as _: Object.Type, _ body: (Object) throws -> Bool
  ) rethrows -> Bool {
    guard let self else { return false }
    return try Unmanaged<Object>.fromOpaque(self.toOpaque())._withUnsafeGuaranteedRef(body)
  }
}
