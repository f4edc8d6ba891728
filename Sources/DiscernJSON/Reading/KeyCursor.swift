/// Finds keys in one object of a tape, comparing bytes and making no strings.
///
/// Models mostly ask for keys in the order of the document, so the search starts behind the last
/// hit. The first of two equal keys must win, so a filter remembers the keys that the cursor has
/// passed, and a key that may be among them is searched from the start.
struct KeyCursor: BitwiseCopyable {
  /// Above this many members, searching could take quadratic time, and a dictionary is used.
  private static var mostMembers: Int { 128 }

  private let first: Int
  private var next: Int
  let end: Int
  private var passed: KeyFilter = KeyFilter()

  @_transparent init(object position: Int, in tape: Tape) {
    (first, next, end) = (position &+ 2, position &+ 2, tape.end(ofContainer: position))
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
      passed.insert(KeyFilter.Mark(tape.text(at: next)))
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
