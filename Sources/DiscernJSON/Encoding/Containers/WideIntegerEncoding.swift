// The standard library has defaults for 128-bit integers that throw, and they would be chosen over
// the containers' generic methods.

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension OutputEncoder {
  func encode(_ value: Int128) throws { try attempt { try value._encode(to: _Output($0)) } }

  func encode(_ value: UInt128) throws { try attempt { try value._encode(to: _Output($0)) } }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension KeyedOutput {
  func encode(_ value: Int128, forKey key: Key) throws {
    try member(key) { try value._append(to: $0) }
  }

  func encode(_ value: UInt128, forKey key: Key) throws {
    try member(key) { try value._append(to: $0) }
  }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UnkeyedOutput {
  func encode(_ value: Int128) throws { try element { try value._append(to: $0) } }

  func encode(_ value: UInt128) throws { try element { try value._append(to: $0) } }
}
