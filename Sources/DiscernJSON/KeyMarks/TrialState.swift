/// How much of a value an attempt to decode it has taken, by which attempts are compared.
package struct ReadCounts {
  /// The keys that were asked for by name.
  package var read: Int = 0
  /// The other keys that were taken, as by a dictionary.
  package var kept: Int = 0
  /// The objects of which any key was taken.
  package var objects: Int = 0
  /// The numbers that would be written back as another number.
  package var rounded: Int = 0
  /// The strings that were read as JSON, and the keys that were taken from inside them.
  package var embeddedDocuments: Int = 0
  package var embeddedKeys: Int = 0

  package var keys: Int { read &+ kept }

  @inline(__always) mutating func add(_ other: ReadCounts, times factor: Int = 1) {
    read &+= other.read &* factor
    kept &+= other.kept &* factor
    objects &+= other.objects &* factor
    rounded &+= other.rounded &* factor
    embeddedDocuments &+= other.embeddedDocuments &* factor
    embeddedKeys &+= other.embeddedKeys &* factor
  }
}

/// What the trials in one document have worked out, until the outermost of them ends.
package final class TrialMemo {
  /// For the layer that runs the trials.
  package var outcomes: AnyObject?
  /// Those of the documents inside strings, by the position of the string. Each attempt scans such a
  /// document again, to the same tape.
  var embedded: [Int: TrialMemo] = [:]
}

extension _Input {
  /// Tells the running trial if a float, read from this value, does not hold all of the number.
  /// Every number of up to `exactDigits` digits survives in its type.
  @inline(never) func noteIfRounded(
    _ value: some BinaryFloatingPoint & LosslessStringConvertible, exactDigits: Int
  ) {
    if let text: ByteView = numberText, text.count <= exactDigits, value.isNormal { return }
    guard exclusiveKind == .number,
      let text: String = node?.numberText ?? foreign?.scalar?.numberText
    else { return }
    let written: String = value.description
    if written != text, ExactNumber(written) != ExactNumber(text) { marks?.noteRounded() }
  }

  /// Whether readers of this scalar may take more or less of it: it is a number that a float may
  /// round, or a string that may hold JSON.
  package func mayBeReadInPart(as kind: JSONKind) -> Bool {
    guard kind == .number || kind == .string else { return false }
    guard let text: ByteView = node?.text else { return true }
    if kind == .number { return text.count > Float.exactDigits }
    return "{[\\ ".utf8.contains(text[0])
  }
}

extension Float {
  static var exactDigits: Int { 6 }
}

extension Double {
  static var exactDigits: Int { 15 }
}
