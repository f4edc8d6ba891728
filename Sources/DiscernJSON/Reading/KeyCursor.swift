/// Finds keys in one object of a tape, comparing bytes and making no strings.
///
/// Models mostly ask for keys in the order of the document, so the search starts behind the last
/// hit. The first of two equal keys must win, so a filter remembers the keys that the cursor has
/// passed, and a key that may be among them is searched from the start.
@usableFromInline
struct KeyCursor: BitwiseCopyable {
  /// Above this many members, searching could take quadratic time, and a dictionary is used.
  private static var mostMembers: Int { 128 }

  @usableFromInline var first: Int
  @usableFromInline var next: Int
  @usableFromInline var end: Int
  @usableFromInline var passed: KeyFilter
  /// A bit for the length of each key that a search has passed: a quicker test than the filter.
  @usableFromInline var passedLengths: UInt64

  @_transparent init() { self.init(first: 0, end: 0) }

  @_transparent init(object position: Int, in tape: Tape) {
    self.init(first: position &+ 2, end: tape.end(ofContainer: position))
  }

  @inlinable @inline(__always) init(first: Int, end: Int) {
    (self.first, next, self.end) = (first, first, end)
    (passed, passedLengths) = (KeyFilter(), 0)
  }

  /// Whether the object is small, and its keys are equal exactly when their bytes are.
  @_transparent static func canSearch(_ position: Int, in tape: Tape) -> Bool {
    tape[position].length <= mostMembers && !tape.has(Tape.unusualKeysFlag, at: position)
  }

  @_transparent private func matches(_ key: ByteView, at position: Int, in tape: Tape) -> Bool {
    let token: Token = tape[position]
    return token.length == key.count
      && tape.bytes.uncheckedSlice(at: token.offset, count: key.count) == key
  }

  /// The position of the next member's value if it has the key, which this cursor is asked for only
  /// once. It is 0 if it has another, and also where more than a glance would be needed.
  @_transparent mutating func takeNext(ifKeyIs key: KeyPattern, in tape: Tape) -> Int {
    guard next < end else { return 0 }
    let token: Token = tape[next]
    guard token.length == key.length, key.matches(tape.bytes, at: token.offset),
      passedLengths &>> UInt64(truncatingIfNeeded: key.length) & 1 == 0
    else { return 0 }
    return advance(in: tape)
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

  /// For a cursor over an array, the position of the next element, or 0.
  @_transparent mutating func takeElement(in tape: Tape) -> Int {
    guard next < end else { return 0 }
    defer { next = tape.next(after: next) }
    return next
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

  /// The position of the value whose key `.convertFromSnakeCase` turns into `name`, or 0.
  @inline(never) mutating func find(
    camelCased name: ByteView, in tape: Tape, caches: ThreadCaches, advancing: Bool = true
  ) -> Int {
    let mark = KeyFilter.Mark(name)
    let start: Int = passed.mayContain(mark) ? first : next
    var position: Int = start
    while position < end {
      // Conversion makes no key longer, and changes its first letter only in case.
      let key: ByteView = tape.text(at: position)
      if key.count >= name.count && key[0] | 0x20 == name[0] | 0x20
        && caches.fromSnakeCase.converted(key) == name
      {
        break
      }
      position = tape.next(after: position &+ 1)
    }
    guard position < end else { return 0 }
    guard advancing, position >= next else { return position &+ 1 }
    while next < position {
      passed.insert(KeyFilter.Mark(caches.fromSnakeCase.converted(tape.text(at: next))))
      next = tape.next(after: next &+ 1)
    }
    passed.insert(mark)
    return advance(in: tape)
  }
}

/// A key of up to 32 bytes as words, which overlap as much as they must.
struct KeyPattern: BitwiseCopyable {
  /// Negative for a pattern that matches nothing.
  private(set) var length: Int = -1
  private var first: UInt64 = 0
  private var last: UInt64 = 0
  private var lastOffset: Int = 0
  /// The bytes of each word that count.
  private var mask: UInt64 = 0
  /// In a key of more than 16 bytes, the words behind the first and before the last.
  private var inner: (UInt64, UInt64) = (0, 0)

  init() {}

  /// Eight bytes from the start of `key` must be readable.
  init(padded key: ByteView) {
    guard (1...32).contains(key.count) else { return }
    (length, lastOffset) = (key.count, max(key.count - 8, 0))
    mask = .max >> UInt64(8 * max(8 - key.count, 0))
    first = key.uncheckedWord(at: 0)
    last = key.uncheckedWord(at: lastOffset)
    if length > 16 { inner = (key.uncheckedWord(at: 8), key.uncheckedWord(at: lastOffset - 8)) }
  }

  /// Whether the `length` bytes at `start` are the key. Near the end of `bytes` it may say no.
  @_transparent func matches(_ bytes: ByteView, at start: Int) -> Bool {
    start &+ lastOffset &+ 8 <= bytes.count
      && ((bytes.uncheckedWord(at: start) ^ first)
        | (bytes.uncheckedWord(at: start &+ lastOffset) ^ last)) & mask == 0
      && (length <= 16
        || bytes.uncheckedWord(at: start &+ 8) == inner.0
          && bytes.uncheckedWord(at: start &+ lastOffset &- 8) == inner.1)
  }
}
