import DiscernJSON

/// A property that holds protocol values, whose types are registered with the decoder at run time.
///
/// `Value` is the extractor's `ObjectType`, an array or a string-keyed dictionary of it, or the
/// optional of one of these.
///
/// ```swift
/// struct Screen: Codable { @Polymorph<CardKind, [any Card]> var cards }
/// decoder.set(types: [Banner.self, Chart.self], for: CardKind.self)
/// ```
@propertyWrapper
public struct Polymorph<Extractor: TypeExtractor, Value: Sendable>: Sendable {
  typealias Object = Extractor.ObjectType

  /// What was decoded or set.
  private(set) var stored: Value?

  /// Creates a property that was never set. It reads as empty or nil.
  public init() {}

  /// Creates a property with a value.
  public init(_ value: Value) { stored = .some(value) }

  /// The value. Reading a single value that was never set is a programmer's error.
  public var wrappedValue: Value {
    get {
      guard let value: Value = stored ?? Polymorph.emptyValue else {
        preconditionFailure("This @Polymorph<\(Extractor.self), \(Value.self)> was never set")
      }
      return value
    }
    set { stored = .some(newValue) }
  }

  static var emptyValue: Value? {
    nilValue ?? asValue([Object]()) ?? asValue([String: Object]())
  }

  static var nilValue: Value? {
    asValue(Object?.none) ?? asValue([Object]?.none) ?? asValue([String: Object]?.none)
  }

  /// `shape` as a `Value`, if that is its exact type. A cast would also convert between optionals.
  static func asValue<Shape>(_ shape: @autoclosure () throws -> Shape) rethrows -> Value? {
    Shape.self == Value.self ? .some(unsafeBitCast(try shape(), to: Value.self)) : .none
  }

  static var unsupportedShape: String {
    "@Polymorph cannot hold \(Value.self); use \(Object.self), an array or a [String: …] dictionary of it, "
      + "or the optional of one of these"
  }
}

// In the type itself, this would change the memberwise initializers of the structs that use it.
extension Polymorph {
  /// Creates a property that has a default.
  public init(wrappedValue: Value) { self.init(wrappedValue) }
}

extension Polymorph: ExpressibleByArrayLiteral where Value == [Extractor.ObjectType] {
  /// Creates a property that holds an array.
  public init(arrayLiteral elements: Extractor.ObjectType...) { self.init(elements) }
}

extension Polymorph: _DirectDecodable, _PropertyWrapper, _Described {
  /// Decodes each value as the type that is registered for its tag.
  public init(from decoder: any Decoder) throws { try self.init(_from: _Input(decoder)) }

  /// Decodes each value as the type that is registered for its tag.
  public init(_from input: _Input) throws {
    func required() throws -> Object {
      guard let object: Object = try Registry<Extractor>.of(input).decode(input, maySkip: false)
      else {
        throw input.mismatch(Object.self)
      }
      return object
    }
    func skippable(_ input: _Input) throws -> Object? {
      try Registry<Extractor>.of(input).decode(input, maySkip: true)
    }
    func array(_ input: _Input) throws -> [Object] {
      try Registry<Extractor>.of(input).decodeArray(input)
    }
    func dictionary(_ input: _Input) throws -> [String: Object] {
      let registry: Registry<Extractor> = try .of(input)
      return try input.decodeDictionary { try registry.decode($0, maySkip: true) }
    }
    stored = try Polymorph.asValue(array(input))
    if stored == nil { stored = try Polymorph.asValue(required()) }
    if stored == nil { stored = try Polymorph.asValue(dictionary(input)) }
    if stored == nil {
      stored = try Polymorph.asValue(input.decodeTolerantOptional(skippable).flatMap { $0 })
    }
    if stored == nil { stored = try Polymorph.asValue(input.decodeTolerantOptional(array)) }
    if stored == nil { stored = try Polymorph.asValue(input.decodeTolerantOptional(dictionary)) }
    if stored == nil {
      throw PolymorphError.misconfiguredMapping.error(Polymorph.unsupportedShape, at: input)
    }
  }

  /// Protocol values.
  public static var _modelDescription: _Description { .protocolValues }

  /// Nil, for the optional shapes.
  public static var _absent: Polymorph? { nilValue.map { Polymorph($0) } }
}
