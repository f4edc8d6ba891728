/// A Bloom filter over the keys of one object: it can tell for sure that a key was not inserted.
struct KeyFilter: BitwiseCopyable {
  /// The two bits that stand for one key.
  struct Mark {
    let first: UInt64
    let second: UInt64

    @_transparent init(_ key: ByteView) {
      var sample = UInt64(truncatingIfNeeded: key.count)
      if key.count > 0 {
        sample |=
          UInt64(key.base[0]) &<< 8 | UInt64(key.base[key.count &>> 1]) &<< 16
          | UInt64(key.base[key.count &- 1]) &<< 24
      }
      let hash: UInt64 = sample &* 0x9E37_79B9_7F4A_7C15
      first = 1 &<< (hash &>> 58)
      second = 1 &<< (hash &>> 52)
    }
  }

  private var first: UInt64 = 0
  private var second: UInt64 = 0

  @_transparent func mayContain(_ mark: Mark) -> Bool {
    first & mark.first != 0 && second & mark.second != 0
  }

  @_transparent mutating func insert(_ mark: Mark) {
    first |= mark.first
    second |= mark.second
  }
}
