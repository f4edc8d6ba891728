import DiscernJSON

/// A record or a union with rules of its own, such as one property that must come before another.
///
/// The code that `@Record` and `@Union` generate calls it. Synthesized `Codable` does not.
public protocol Validating {
  /// Called after the value is decoded. What it throws becomes a `DecodingError` at the value's
  /// path, and is that error's `underlyingError`.
  func validate() throws
}

extension _Input {
  /// False. Generated code asks first, since it would copy a record to pass it on, even to nothing.
  @inlinable @inline(__always) public static func _validates<Model>(_: Model.Type) -> Bool { false }

  /// True. For generated code.
  @inlinable @inline(__always) public static func _validates(_: (some Validating).Type) -> Bool {
    true
  }

  /// Does nothing. For generated code.
  @inlinable @inline(__always) public func _validate<Model>(_: Model) throws {}

  /// Validates a generic model, which may conform for only some of its arguments. For generated code.
  public func _validate<Model>(generic model: Model) throws {
    if Model.self is any Validating.Type, let model = model as? any Validating {
      try _validate(model)
    }
  }

  /// Validates a model that was read from this value. For generated code.
  public func _validate(_ model: some Validating) throws {
    guard !mode.defersChecks else { return }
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
