/// A `Decodable` that hands its decoder to a closure. It reaches values that a decoder only shows
/// to `init(from:)`.
struct Visitor: Decodable {
  init(from decoder: any Decoder) throws { try ThreadState.current.visit?(decoder) }

  static var notOffered: DecodingError {
    DecodingCause(.misuse, "the decoder did not offer the value").error(at: [])
  }

  /// Runs `decode`, in which every `Visitor` calls `visit`.
  static func run(_ decode: () throws -> Void, visit: (any Decoder) throws -> Void) throws {
    try withoutActuallyEscaping(visit) { visit in
      let thread: ThreadState = .current
      let outer: ((any Decoder) throws -> Void)? = thread.visit
      thread.visit = { (decoder: any Decoder) in
        // A visit may lend its decoder to the outer `decode`, whose visitors are not this one's.
        let own: ((any Decoder) throws -> Void)? = thread.visit
        thread.visit = outer
        defer { thread.visit = own }
        try visit(decoder)
      }
      defer { thread.visit = outer }
      try decode()
    }
  }

  /// Runs `decode`, and gives the first value that `read` makes of a `Visitor`'s decoder.
  static func value<Value>(
    in decode: () throws -> Void, read: (any Decoder) throws -> Value?
  ) throws -> Value {
    var result: Value?
    try run(decode) { if result == nil { result = try read($0) } }
    guard let value: Value = result else { throw notOffered }
    return value
  }
}
