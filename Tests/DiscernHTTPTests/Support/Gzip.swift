import Foundation

/// A gzip file of `text` and then `runs` times 258 copies of its last byte, which take 13 bits each.
func gzip(_ text: String, runs: Int) -> Data {
  var output: [UInt8] = [0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 0xFF]
  var bitCount = 0
  func write(_ code: Int, bits: Int) {
    for bit: Int in (0..<bits).reversed() {
      if bitCount.isMultiple(of: 8) { output.append(0) }
      output[output.count - 1] |= UInt8(code >> bit & 1) << (bitCount % 8)
      bitCount += 1
    }
  }
  write(0b110, bits: 3)  // The last block, with the fixed codes of RFC 1951.
  for byte: UInt8 in text.utf8 { write(0x30 + Int(byte), bits: 8) }
  for _ in 0..<runs { write(0xC5 << 5, bits: 13) }  // Length 258, distance 1.
  write(0, bits: 7)

  let table: [UInt32] = (0..<256).map { (entry: UInt32) in
    (0..<8).reduce(entry) { value, _ in value & 1 == 1 ? 0xEDB8_8320 ^ (value >> 1) : value >> 1 }
  }
  let plain: [UInt8] = Array(text.utf8) + repeatElement(text.utf8.last ?? 0, count: runs * 258)
  var checksum: UInt32 = .max
  var index = 0
  while index < plain.count {
    checksum = table[Int(UInt8(truncatingIfNeeded: checksum) ^ plain[index])] ^ (checksum >> 8)
    index += 1
  }
  for word: UInt32 in [~checksum, UInt32(plain.count)] {
    withUnsafeBytes(of: word.littleEndian) { output += $0 }
  }
  return Data(output)
}
