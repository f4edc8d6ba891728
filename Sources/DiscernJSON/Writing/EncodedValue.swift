import Foundation

/// The compact text of a value that Discern's writer has finished, to be looked into or moved.
package struct EncodedValue {
  let bytes: ArraySlice<UInt8>

  init(_ text: ByteView) { bytes = ArraySlice(text.buffer) }

  private init(bytes: ArraySlice<UInt8>) { self.bytes = bytes }

  package var shape: ValueShape {
    bytes.first == 0x7B ? .object : bytes.first == 0x5B ? .array : .scalar
  }

  /// The members of an object, or the elements of an array with empty keys.
  package func children() throws -> [(key: String, value: EncodedValue)] {
    try bytes.withUnsafeBufferPointer { (text: UnsafeBufferPointer<UInt8>) in
      let document = try JSONDocument(
        ByteView(text), limits: JSONLimits(maxDepth: .max, maxBytes: .max))
      defer { withExtendedLifetime(document) {} }
      let root: JSONNode = document.root
      let all: [(key: JSONNode?, value: JSONNode)] =
        root.members.map { ($0, $1) } + root.elements.map { (nil, $0) }
      // With no white space, each child ends one byte before the next starts, or the text does.
      let ends: [Int] = all.dropFirst().map { ($0.key ?? $0.value).offset } + [text.count]
      return zip(all, ends).map { child, end in
        let range: Range<Int> = bytes.startIndex + child.value.offset..<bytes.startIndex + end - 1
        return (child.key?.spelling ?? "", EncodedValue(bytes: bytes[range]))
      }
    }
  }
}

extension EncodedValue: _DirectEncodable {
  package func encode(to encoder: any Encoder) throws { try _Output.encode(self, to: encoder) }

  package func _encode(to output: _Output) throws {
    guard let writer: Writer = output.writer else {
      return try DiscernDecoder().decode(JSONValue.self, from: Data(bytes))._encode(to: output)
    }
    try writer.begin(.scalar)
    try bytes.withUnsafeBufferPointer { try writer.buffer.append(ByteView($0)) }
  }
}
