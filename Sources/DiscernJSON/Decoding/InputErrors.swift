/// What a value throws in place of a `DecodingError` while its mode is quiet.
package struct QuietFailure: Error {
  package init() {}
}

/// The errors of one value.
extension _Input {
  /// The error that `make` builds, unless nobody will read it, or the value is unfinished.
  @inline(__always) package func unlessQuiet(_ make: () throws -> any Error) rethrows -> any Error {
    isUnfinished ? NotReady() : mode.isQuiet ? QuietFailure() : try make()
  }

  /// The error for a bad value. `message` must quote no value of the document, other than a tag.
  package func failure(_ message: @autoclosure () throws -> String, offset: Int? = nil) rethrows
    -> any Error
  {
    try unlessQuiet { DecodingCause(try message(), offset: offset).error(at: codingPath) }
  }

  /// The error for a value that is null, or of another kind than `type` needs.
  @inline(never)
  package func mismatch(_ type: Any.Type, expected: @autoclosure () -> String? = nil) -> any Error {
    unlessQuiet {
      let kind: JSONKind? = kind
      let cause = DecodingCause(
        expected: expected() ?? DecodingCause.name(of: type), found: kind, shownAs: node?.phrase)
      let context: DecodingError.Context = cause.context(at: codingPath)
      // Foundation calls a null in place of a boolean a mismatch.
      return kind == .null && type != Bool.self
        ? DecodingError.valueNotFound(type, context) : DecodingError.typeMismatch(type, context)
    }
  }

  /// The error for a value of the right kind that is not what was expected.
  @inline(never)
  func invalid(expected: @autoclosure () -> String, note: @autoclosure () -> String = "")
    -> any Error
  {
    unlessQuiet {
      DecodingCause(expected: expected(), found: kind, shownAs: phrase, note: note())
        .error(at: codingPath)
    }
  }

  /// The error for a value that breaks a rule. `found` may quote the value.
  @inline(never)
  package func violation(of rule: @autoclosure () -> String, found: @autoclosure () -> String)
    -> any Error
  {
    unlessQuiet {
      let expectation = "expected \(rule())"
      return DecodingCause("\(expectation), found \(found())", safeMessage: expectation)
        .error(at: codingPath)
    }
  }

  /// An error that nothing may swallow.
  @inline(never) package func fatal(_ kind: DecodingCause.Kind, _ message: String) -> any Error {
    let error: DecodingError = DecodingCause(kind, message).error(at: codingPath)
    if let session, session.limitError == nil { session.limitError = error }
    return error
  }

  /// The error for a key that this object lacks.
  @inline(never)
  package func missing(_ key: any CodingKey, _ note: @autoclosure () -> String = "") -> any Error {
    unlessQuiet {
      var cause = DecodingCause(DecodingCause.missingKey + note())
      if value.session?.keyConversion == .snakeCase, (key as? PathKey)?.wireName == nil {
        let wireName: String = KeyCase.toSnakeCase(key.stringValue)
        let name: String = KeyCase.fromSnakeCase(wireName)
        if name != key.stringValue,
          node?.members.contains(where: { $0.key.spelling == wireName }) == true
        {
          cause = DecodingCause(
            ".convertFromSnakeCase turns this key into \(name.quotedForMessage()), "
              + "but the model asks for \(key.stringValue.quotedForMessage())")
        }
        cause.missingWireName = wireName
      }
      return DecodingError.keyNotFound(key, cause.context(at: codingPath))
    }
  }

  /// The rest of an error's path below this value, such as `.price`, or nil if it ends here.
  package func place(of error: ErrorDetails) -> Substring? {
    var inner = Array(error.path.dropFirst(codingPath.count))
    if let node, value.session?.keyConversion == .snakeCase {
      inner = PathLocator(inner, from: node).path
    }
    return inner.isEmpty ? nil : JSONPath.spelling(of: inner).dropFirst()
  }
}

extension Error {
  /// Whether this error must end the decoding, so that no tolerance may swallow it.
  package var endsDecoding: Bool { !(self is QuietFailure) && ErrorDetails(self).kind != .value }
}
