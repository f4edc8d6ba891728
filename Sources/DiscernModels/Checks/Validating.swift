import DiscernJSON

/// A record or a union with rules of its own, such as one property that must come before another.
public protocol Validating {
  /// Called after the value is decoded. What it throws becomes a `DecodingError` at the value's
  /// path, and is that error's `underlyingError`.
  func validate() throws
}

extension _Input {
  /// Does nothing. For generated code.
  @inlinable @inline(__always) public func _validate<Model>(_: Model) throws {}

  /// Validates a model that was read from this value. For generated code.
  public func _validate(_ model: some Validating) throws {
    do {
      try model.validate()
    } catch  where !error.endsDecoding {
      throw unlessQuiet {
        DecodingError.dataCorrupted(
          .init(
            codingPath: codingPath, debugDescription: ErrorDetails(error).message(),
            underlyingError: error))
      }
    }
  }
}
