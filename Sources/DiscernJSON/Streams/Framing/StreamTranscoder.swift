import Foundation

/// Turns chunks of UTF-8, UTF-16 or UTF-32 into UTF-8 without a byte order mark.
struct StreamTranscoder {
  private struct Layout {
    let unitSize: Int
    let isBigEndian: Bool
  }

  /// Why the text cannot be read past the bytes returned so far.
  private(set) var fault: String?
  private var layout: Layout?
  /// The opening bytes until they show the encoding, then the bytes of an unfinished character.
  private var held: [UInt8] = []

  mutating func utf8(from chunk: Data, isLast: Bool) -> Data {
    if layout?.unitSize == 1 { return chunk }
    guard fault == nil else { return Data() }
    held.append(contentsOf: chunk)
    if layout == nil { detectLayout(isLast: isLast) }
    guard let layout: Layout = layout else { return Data() }
    guard layout.unitSize > 1 else {
      defer { held = [] }
      return Data(held)
    }
    let text: Data = transcodeHeld(layout)
    if isLast, fault == nil, !held.isEmpty {
      fault = "the UTF-\(layout.unitSize * 8) text is cut off inside a character"
    }
    return text
  }

  /// Decides as early as it can, so that a first element of two bytes is not held back.
  private mutating func detectLayout(isLast: Bool) {
    let isPlain: Bool = held.count >= 2 && (1..<0x80).contains(held[0]) && held[1] != 0
    guard isPlain || isLast || held.count >= 4 else { return }
    let marks: [(bytes: [UInt8], unitSize: Int, isBigEndian: Bool)] = [
      ([0xEF, 0xBB, 0xBF], 1, false), ([0xFF, 0xFE, 0, 0], 4, false),
      ([0, 0, 0xFE, 0xFF], 4, true),
      ([0xFF, 0xFE], 2, false), ([0xFE, 0xFF], 2, true),
    ]
    for mark in marks where held.starts(with: mark.bytes) {
      layout = Layout(unitSize: mark.unitSize, isBigEndian: mark.isBigEndian)
      held.removeFirst(mark.bytes.count)
      return
    }
    switch held.prefix(4).map({ $0 == 0 }) {
    case [true, true, true, false]: layout = Layout(unitSize: 4, isBigEndian: true)
    case [false, true, true, true]: layout = Layout(unitSize: 4, isBigEndian: false)
    case [true, false, true, false]: layout = Layout(unitSize: 2, isBigEndian: true)
    case [false, true, false, true]: layout = Layout(unitSize: 2, isBigEndian: false)
    default: layout = Layout(unitSize: 1, isBigEndian: false)
    }
  }

  private mutating func transcodeHeld(_ layout: Layout) -> Data {
    var output: [UInt8] = []
    output.reserveCapacity(held.count / layout.unitSize)
    var offset: Int = 0
    while var value: UInt32 = unit(at: offset, layout) {
      var size: Int = layout.unitSize
      if size == 2, (0xD800..<0xDC00).contains(value) {
        guard let trail: UInt32 = unit(at: offset + 2, layout) else { break }
        if (0xDC00..<0xE000).contains(trail) {
          value = 0x10000 + ((value - 0xD800) << 10) + (trail - 0xDC00)
          size = 4
        }
      }
      guard let scalar: Unicode.Scalar = Unicode.Scalar(value) else {
        fault = "the text is not valid UTF-\(layout.unitSize * 8)"
        break
      }
      UTF8.encode(scalar) { output.append($0) }
      offset += size
    }
    held.removeFirst(offset)
    return Data(output)
  }

  private func unit(at offset: Int, _ layout: Layout) -> UInt32? {
    guard offset + layout.unitSize <= held.count else { return nil }
    var value: UInt32 = 0
    for index: Int in 0..<layout.unitSize {
      let position: Int = layout.isBigEndian ? index : layout.unitSize - 1 - index
      value = value << 8 | UInt32(held[offset + position])
    }
    return value
  }
}
