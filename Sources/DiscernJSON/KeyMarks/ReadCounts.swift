/// How much of a value a model has taken. An untagged union compares its cases by these counts.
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

  package init() {}

  package mutating func add(_ other: ReadCounts, times factor: Int = 1) {
    read &+= other.read &* factor
    kept &+= other.kept &* factor
    objects &+= other.objects &* factor
    rounded &+= other.rounded &* factor
    embeddedDocuments &+= other.embeddedDocuments &* factor
    embeddedKeys &+= other.embeddedKeys &* factor
  }
}

extension _Input {
  /// Counts this number as rounded if the float that was read from it does not hold all its digits.
  /// Every number of up to `exactDigits` digits survives in its type.
  @inline(never) func noteIfRounded(
    _ value: some BinaryFloatingPoint & LosslessStringConvertible, exactDigits: Int
  ) {
    if let text: ByteView = numberText, text.count <= exactDigits, value.isNormal { return }
    guard exclusiveKind == .number, let text: String = (try? scalar())?.numberText else { return }
    let written: String = value.description
    if written != text, ExactNumber(written) != ExactNumber(text) { marks?.counts.rounded &+= 1 }
  }
}

extension Float {
  package static var exactDigits: Int { 6 }
}

extension Double {
  static var exactDigits: Int { 15 }
}
