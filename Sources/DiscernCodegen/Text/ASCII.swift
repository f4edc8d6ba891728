extension UInt8 {
  package var isDigit: Bool { self &- UInt8(ascii: "0") < 10 }
  package var isUppercase: Bool { self &- UInt8(ascii: "A") < 26 }
  package var isLowercase: Bool { self &- UInt8(ascii: "a") < 26 }
  package var isLetter: Bool { isLowercase || isUppercase }
  package var isAlphanumeric: Bool { isLetter || isDigit }
  package var isHexDigit: Bool { isDigit || (self | 0x20) &- UInt8(ascii: "a") < 6 }

  package func isOne(of characters: StaticString) -> Bool {
    characters.withUTF8Buffer { $0.contains(self) }
  }
}
