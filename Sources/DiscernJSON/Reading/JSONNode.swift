/// The kinds of JSON values.
package enum JSONKind: Int, CaseIterable, Sendable {
  case null, bool, number, string, array, object

  /// The kind as a message names it.
  package var phrase: String {
    switch self {
    case .null: "null"
    case .bool: "a boolean"
    case .number: "a number"
    case .string: "a string"
    case .array: "an array"
    case .object: "an object"
    }
  }
}

/// One value of a scanned document. It is valid while its `JSONDocument` is.
package struct JSONNode {
  let tape: Tape
  let position: Int

  @_transparent var token: Token { tape[position] }

  @inline(__always) package var kind: JSONKind {
    switch token.kind {
    case Token.null: .null
    case Token.false, Token.true: .bool
    case Token.integer, Token.real: .number
    case Token.array: .array
    case Token.object: .object
    default: .string
    }
  }

  package var isTrue: Bool { token.kind == Token.true }

  /// Whether this is a number with neither fraction nor exponent.
  package var isInteger: Bool { token.kind == Token.integer }

  package var hasEscapes: Bool { token.kind == Token.escapedString }

  /// The text of a number or literal, or what stands between a string's quotes. A container has none.
  package var text: ByteView { token.isContainer ? ByteView("") : tape.text(at: position) }

  package var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(text.buffer) }

  package var numberText: String { text.string }

  /// The offset of the value's first byte.
  var offset: Int { token.isString ? token.offset - 1 : token.offset }

  /// The number of elements or members.
  package var count: Int { token.isContainer ? tape.length(at: position) : 0 }

  /// The number of keys in the value, at every depth.
  package var keyCount: Int { tape.keyCount(inside: position) }

  /// A string's value, or nil when it has an escape for half of a surrogate pair.
  @_transparent var stringValue: String? {
    let text: ByteView = tape.text(at: position)
    if token.kind == Token.escapedString { return text.unescaped() }
    return text.uncheckedString(isASCII: token.kind != Token.unicodeString)
  }

  /// A string's value, or its text as written when it has none. For paths and messages.
  var spelling: String { stringValue ?? text.string }

  /// A string's value.
  package func string() throws -> String {
    guard token.isString else {
      throw DecodingCause(expected: "a string", found: kind).error(at: [])
    }
    guard let string: String = stringValue else {
      throw DecodingCause(DecodingCause.loneSurrogate, offset: offset).error(at: [])
    }
    return string
  }

  /// The value as a message shows it.
  var phrase: String {
    if token.isContainer { return kind.phrase }
    let start: String = text.uncheckedSlice(at: 0, count: min(text.count, 200)).string
    guard token.isString else { return start.shortenedForMessage() }
    return "\"\(start.maskingCredentials.shortenedForMessage())\""
  }

  package var elements: Elements {
    let end: Int = token.kind == Token.array ? tape.end(ofContainer: position) : 0
    return Elements(tape: tape, position: position + 2, end: end)
  }

  /// The members in document order, with any repeated keys.
  package var members: Members {
    let end: Int = token.kind == Token.object ? tape.end(ofContainer: position) : 0
    return Members(tape: tape, position: position + 2, end: end)
  }

  /// The first member with this key, if the value is an object that has one.
  package func member(_ name: StaticString) -> JSONNode? {
    members.first { key, _ in
      key.hasEscapes ? key.spelling == name.description : key.text == ByteView(name)
    }?.value
  }

  package struct Elements: Sequence, IteratorProtocol {
    let tape: Tape
    var position: Int
    let end: Int

    package mutating func next() -> JSONNode? {
      guard position < end else { return nil }
      defer { position = tape.next(after: position) }
      return JSONNode(tape: tape, position: position)
    }
  }

  package struct Members: Sequence, IteratorProtocol {
    let tape: Tape
    var position: Int
    let end: Int

    package mutating func next() -> (key: JSONNode, value: JSONNode)? {
      guard position < end else { return nil }
      defer { position = tape.next(after: position + 1) }
      return (
        JSONNode(tape: tape, position: position), JSONNode(tape: tape, position: position + 1)
      )
    }
  }
}
