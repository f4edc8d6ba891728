/// The structure of a valid document, as a flat run of 64-bit words beside its bytes.
///
/// `{"a":[1,true]}` becomes seven words:
///
///     0 object, 1 member     1 ends before 7
///     2 string "a"
///     3 array, 2 elements    4 ends before 7
///     5 integer 1
///     6 true
///
/// A scalar is one `Token`, which points into the bytes: nothing is converted until a model asks.
/// A container has a second word that says where it ends, so any value is skipped in one step.
/// That is why a model can look ahead at any key without decoding anything twice.
///
/// Every index that these methods take must be the position of a token. Only the scanner and the
/// methods here produce such positions.
@usableFromInline
struct Tape {
  var bytes: ByteView
  var words: UnsafeMutablePointer<UInt64>

  /// Set in an object's second word when one of its keys has an escape or is not ASCII.
  @_transparent static var unusualKeysFlag: UInt64 { 0x1_0000_0000 }
  /// From this bit up, a container's second word counts the keys inside it, at every depth.
  @_transparent static var keyCountShift: UInt64 { 33 }

  subscript(position: Int) -> Token {
    @_transparent get { Token(bits: words[position]) }
  }

  /// The position behind the container at `position`.
  @_transparent func end(ofContainer position: Int) -> Int {
    Int(truncatingIfNeeded: words[position &+ 1] & 0xFFFF_FFFF)
  }

  /// The position behind the value at `position`.
  @_transparent func next(after position: Int) -> Int {
    self[position].isContainer ? end(ofContainer: position) : position &+ 1
  }

  @_transparent func has(_ flag: UInt64, at position: Int) -> Bool {
    words[position &+ 1] & flag != 0
  }

  @_transparent func keyCount(inside position: Int) -> Int {
    self[position].isContainer ? Int(words[position &+ 1] &>> Tape.keyCountShift) : 0
  }

  /// The bytes of a scalar, or the number of elements or members of a container.
  @_transparent func length(at position: Int) -> Int {
    let length: Int = self[position].length
    return length < Token.longest ? length : measure(at: position)
  }

  /// The text of a number or literal, or what stands between a string's quotes.
  @_transparent func text(at position: Int) -> ByteView {
    bytes.uncheckedSlice(at: self[position].offset, count: length(at: position))
  }

  /// Counts again what was too long for a token.
  @inline(never) private func measure(at position: Int) -> Int {
    let token: Token = self[position]
    if token.isContainer {
      var count = 0
      var child: Int = position + 2
      while child < end(ofContainer: position) {
        child = next(after: child)
        count += 1
      }
      return token.kind == Token.object ? count / 2 : count
    }
    if token.isString { return bytes.scanString(from: token.offset).end - token.offset }
    return bytes.scanNumber(from: token.offset).end - token.offset
  }
}

/// One word of a tape: a kind in 4 bits, a length in 28 and a byte offset in 32.
struct Token {
  let bits: UInt64

  @_transparent static var null: UInt64 { 0 }
  @_transparent static var `false`: UInt64 { 1 }
  @_transparent static var `true`: UInt64 { 2 }
  /// A number with neither fraction nor exponent.
  @_transparent static var integer: UInt64 { 3 }
  @_transparent static var real: UInt64 { 4 }
  @_transparent static var asciiString: UInt64 { 5 }
  @_transparent static var unicodeString: UInt64 { 6 }
  @_transparent static var escapedString: UInt64 { 7 }
  @_transparent static var array: UInt64 { 8 }
  @_transparent static var object: UInt64 { 9 }
  /// No kind: what a scan gives for text that is not valid.
  @_transparent static var invalid: UInt64 { 15 }

  /// The length that stands for itself and all greater ones.
  @_transparent static var longest: Int { 0xFFF_FFFF }

  @_transparent init(bits: UInt64) { self.bits = bits }

  @_transparent init(kind: UInt64, offset: Int, length: Int) {
    let stored: Int = length < Token.longest ? length : Token.longest
    bits =
      kind | UInt64(truncatingIfNeeded: stored) &<< 4 | UInt64(truncatingIfNeeded: offset) &<< 32
  }

  @_transparent var kind: UInt64 { bits & 15 }
  @_transparent var length: Int { Int(truncatingIfNeeded: (bits & 0xFFFF_FFFF) &>> 4) }
  @_transparent var offset: Int { Int(truncatingIfNeeded: bits &>> 32) }

  @_transparent var isContainer: Bool { bits & 8 != 0 }
  @_transparent var isString: Bool { kind &- Token.asciiString < 3 }
  @_transparent var isNumber: Bool { kind &- Token.integer < 2 }
}
