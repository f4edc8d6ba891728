import Foundation

/// Which top-level keys of a document a type reads. The HTTP client uses it to notice an `error` that a
/// model would ignore.
package struct KeysRead<Value: Decodable> {
  /// Nil if the document does not decode.
  package private(set) var value: Value?
  /// The keys that the type asked for by name, or kept as a dictionary does. Those that hold null are
  /// left out, since they gave it nothing.
  package private(set) var keys: Set<String> = []
  /// Whether the type passed over the object as a whole, as an `@Otherwise` case does.
  package private(set) var isPassedOver: Bool = false

  /// Decodes `data` with the settings of `decoder`, and with a `tag` if one came with it.
  package init(in data: Data, tag: String?, using decoder: JSONDecoder) {
    var settings: DiscernDecoder.Settings = decoder.discernSettings
    settings.unknownKeys = .ignore
    // The call that wants the value gets the error, so it is not needed here.
    let decoded: Value? = try? DecodingSession.run(on: data, for: decoder, settings: settings) {
      root in
      let (input, marks): (_Input, KeyMarks) = root.trackingKeys().countingReads()
      defer {
        isPassedOver = marks.has(KeyFlag.exempt, at: input.position)
        let flag: UInt8 = isPassedOver ? KeyFlag.read : KeyFlag.seen
        if let node: JSONNode = input.node {
          for (key, member) in node.members
          where member.kind != .null && marks.has(flag, at: member.position) {
            keys.insert(key.spelling)
          }
        }
      }
      guard let tag, let named = namedDecoding(of: Value.self) else {
        return try input.decode(Value.self)
      }
      return try named.decode(input, tag)
    }
    value = decoded
  }
}
