import DiscernJSON

extension Polymorph: _DirectEncodable {
  /// Writes each value with its tag. The extractor and the values must be `Encodable`.
  public func encode(to encoder: any Encoder) throws { try _Output.encode(self, to: encoder) }

  /// Writes each value with its tag.
  public func _encode(to output: _Output) throws {
    guard let value: Value = stored ?? Polymorph.emptyValue else {
      throw output.failure(
        "this @Polymorph<\(Extractor.self), \(Value.self)> was never set", value: self)
    }
    if let object: Object? = Polymorph.shape(of: value) {
      try output.encode(object.map(Tagged.init))
    } else if let array: [Object]? = Polymorph.shape(of: value) {
      try output.encode(array?.map(Tagged.init))
    } else if let dictionary: [String: Object]? = Polymorph.shape(of: value) {
      try output.encode(dictionary?.mapValues(Tagged.init))
    } else {
      throw output.failure(Polymorph.unsupportedShape, value: self)
    }
  }

  /// Whether an optional shape holds nothing.
  public var _isNil: Bool {
    guard let value: Value = stored else { return Polymorph.nilValue != nil }
    return Polymorph.isNil(value, as: Object.self) || Polymorph.isNil(value, as: [Object].self)
      || Polymorph.isNil(value, as: [String: Object].self)
  }

  private static func isNil<Shape>(_ value: Value, as _: Shape.Type) -> Bool {
    if case .some(.none) = shape(of: value) as Shape?? { true } else { false }
  }

  /// `value` as an optional `Shape`, if it is a `Shape` or an optional one.
  private static func shape<Shape>(of value: Value) -> Shape?? {
    if Value.self == Shape.self { return .some(.some(unsafeBitCast(value, to: Shape.self))) }
    return Value.self == Shape?.self ? .some(unsafeBitCast(value, to: Shape?.self)) : .none
  }

  /// One value with its tag. A value that writes the tag's key itself keeps what it writes, so that
  /// a placeholder can write back the tag that it read.
  private struct Tagged: _DirectEncodable {
    let object: Object

    func encode(to encoder: any Encoder) throws { try _Output.encode(self, to: encoder) }

    func _encode(to output: _Output) throws {
      guard let value = object as? any Encodable else {
        throw output.failure(
          "\(type(of: object as Any)) must be Encodable for @Polymorph to write it", value: object)
      }
      guard let member = object as? any Polymorphic else {
        return try output.encode(value)
      }
      guard let tag = type(of: member).typeExtractor as? any Encodable else {
        throw output.failure(
          "\(Extractor.self) must be Encodable for @Polymorph to write the tag", value: object)
      }
      var output: _Output = output
      let shared = try SharedObjectWriter(&output)
      try output.encode(tag)
      let start: Int = output.memberCount
      try output.encode(value)
      try shared.merge(from: start, in: output, winner: .later, mergesAllObjects: true)
      try shared.finish(output)
    }
  }
}
