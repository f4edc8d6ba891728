import Foundation

/// Writes a `UUID` as its `uuidString`, without making that string.
final class UUIDEncoder: _ValueEncoder {
  override func encode(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    guard let writer: Writer = output.writer else {
      return try value.lend(as: UUID.self) { try output.handOver($0) }
    }
    try writer.begin(.scalar)
    try append(at: value, to: output)
  }

  override func append(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    let groups: (UInt32, UInt32, UInt32, UInt32) = value.lend(as: UUID.self) {
      unsafeBitCast($0.uuid, to: (UInt32, UInt32, UInt32, UInt32).self)
    }
    let (second, third): (UInt64, UInt64) = (hex(groups.1), hex(groups.2))
    try output.writer?.withBuffer { (buffer: inout ByteBuffer) in
      try buffer.reserve(48)
      buffer.uncheckedAppend(0x22)
      buffer.uncheckedAppend(hex(groups.0), count: 8)
      buffer.uncheckedAppend(0x2D | second &<< 8, count: 5)
      buffer.uncheckedAppend(0x2D | (second &>> 32) &<< 8, count: 5)
      buffer.uncheckedAppend(0x2D | third &<< 8, count: 5)
      buffer.uncheckedAppend(0x2D | (third &>> 32) &<< 8, count: 5)
      buffer.uncheckedAppend(hex(groups.3), count: 8)
      buffer.uncheckedAppend(0x22)
    }
  }
}

/// The capital hexadecimal digits of four bytes, each word from its lowest bits up.
@inline(__always) private func hex(_ bytes: UInt32) -> UInt64 {
  let ones: UInt64 = 0x0101_0101_0101_0101
  let halves: UInt64 = (UInt64(bytes) | UInt64(bytes) &<< 16) & 0x0000_FFFF_0000_FFFF
  let pairs: UInt64 = (halves | halves &<< 8) & 0x00FF_00FF_00FF_00FF
  let digits: UInt64 = (pairs &>> 4 | pairs &<< 8) & (ones &* 15)
  let letters: UInt64 = ((digits &+ ones &* 6) &>> 4) & ones
  return digits &+ ones &* 0x30 &+ letters &* 7
}
