/// Finds keys in one object of a tape, comparing bytes and making no strings.
///
/// Models mostly ask for keys in the order of the document, so the search starts behind the last
/// hit. The first of two equal keys must win, so a filter remembers the keys that the cursor has
/// passed, and a key that may be among them is searched from the start.
@usableFromInline
struct KeyCursor {
  /// Above this many members, searching could take quadratic time, and a dictionary is used.
  private static var mostMembers: Int { 128 }

  private(set) var first: Int = 0
  private var next: Int = 0
  private var end: Int = 0
  private var passed: KeyFilter = KeyFilter()
  /// A bit for the length of each key that a search has passed: a quicker test than the filter.
  private var passedLengths: UInt64 = 0

  init() {}

  @_transparent init(object position: Int, in tape: Tape) {
    first = position &+ 2
    next = first
    end = tape.end(ofContainer: position)
  }

  /// Whether the object is small, and its keys are equal exactly when their bytes are.
  @_transparent static func suits(object position: Int, in tape: Tape) -> Bool {
    tape[position].length <= mostMembers && !tape.has(Tape.unusualKeysFlag, at: position)
  }

  @_transparent private func matches(_ key: ByteView, at position: Int, in tape: Tape) -> Bool {
    let token: Token = tape[position]
    return token.length == key.count
      && tape.bytes.uncheckedSlice(at: token.offset, count: key.count) == key
  }

  /// The position of the value of a key that this cursor is asked for only once, or 0.
  @_transparent mutating func findOnce(_ key: ByteView, in tape: Tape) -> Int {
    guard next < end, matches(key, at: next, in: tape),
      passedLengths &>> UInt64(truncatingIfNeeded: key.count) & 1 == 0
        || !passed.mayContain(KeyFilter.Mark(key))
    else { return search(key, in: tape) }
    return advance(in: tape)
  }

  /// The position of the value of any key, or 0.
  @_transparent mutating func find(_ key: ByteView, in tape: Tape) -> Int {
    let mark = KeyFilter.Mark(key)
    guard next < end, matches(key, at: next, in: tape), !passed.mayContain(mark) else {
      return search(key, in: tape)
    }
    passed.insert(mark)
    return advance(in: tape)
  }

  /// The position of the first value with `key`, or 0, without moving.
  @_transparent func peek(_ key: ByteView, in tape: Tape) -> Int {
    var position: Int = next == first ? first : start(for: key)
    while position < end {
      if matches(key, at: position, in: tape) { return position &+ 1 }
      position = tape.next(after: position &+ 1)
    }
    return 0
  }

  @_transparent private func start(for key: ByteView) -> Int {
    passed.mayContain(KeyFilter.Mark(key)) ? first : next
  }

  @_transparent private mutating func advance(in tape: Tape) -> Int {
    let value: Int = next &+ 1
    next = tape.next(after: value)
    return value
  }

  @inline(never) private mutating func search(_ key: ByteView, in tape: Tape) -> Int {
    let value: Int = peek(key, in: tape)
    guard value != 0 else { return 0 }
    if value < next {
      next = first
      passed = KeyFilter()
    }
    while next < value {
      let text: ByteView = tape.text(at: next)
      passed.insert(KeyFilter.Mark(text))
      passedLengths |= 1 &<< UInt64(truncatingIfNeeded: text.count)
      next = tape.next(after: next &+ 1)
    }
    return value
  }
}
