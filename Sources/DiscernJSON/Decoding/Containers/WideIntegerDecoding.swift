// The standard library has defaults for 128-bit integers that throw, and they would be chosen over
// the containers' generic methods.

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension InputDecoder {
  func decode(_: Int128.Type) throws -> Int128 { try scalar() }

  func decode(_: UInt128.Type) throws -> UInt128 { try scalar() }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension KeyedInput {
  func decode(_: Int128.Type, forKey key: Key) throws -> Int128 { try Int128(_from: required(key)) }

  func decode(_: UInt128.Type, forKey key: Key) throws -> UInt128 {
    try UInt128(_from: required(key))
  }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UnkeyedInput {
  mutating func decode(_ type: Int128.Type) throws -> Int128 { try read(type, Int128.init(_from:)) }

  mutating func decode(_ type: UInt128.Type) throws -> UInt128 {
    try read(type, UInt128.init(_from:))
  }
}
