/// Numbers the values inside one value of another decoder, which has no positions, so that their
/// keys can be marked. A value gets the same number each time it is reached.
final class ForeignNumbering {
  private struct Children {
    var members: [String: Int] = [:]
    var elements: [Int] = []
  }

  let marks: KeyMarks = KeyMarks()
  /// By number. The outermost value is 0.
  private var children: [Children] = []

  init() { _ = newNumber() }

  deinit { marks.destroy() }

  func members(of object: Int) -> [Int] { children[object].members.values.sorted() }

  func elements(of array: Int) -> [Int] { children[array].elements }

  func number(ofMember name: String, in object: Int) -> Int {
    if let known: Int = children[object].members[name] { return known }
    let number: Int = newNumber()
    children[object].members[name] = number
    return number
  }

  func number(ofElement index: Int, in array: Int) -> Int {
    while children[array].elements.count <= index {
      let number: Int = newNumber()
      children[array].elements.append(number)
    }
    return children[array].elements[index]
  }

  private func newNumber() -> Int {
    children.append(Children())
    marks.cover(0..<children.count)
    return children.count - 1
  }
}

extension _Input {
  /// This value of another decoder, with numbers for the values inside it.
  func numbered() -> (_Input, KeyMarks) {
    if let numbering: ForeignNumbering = context?.numbering { return (self, numbering.marks) }
    let numbering = ForeignNumbering()
    let context = InputContext(foreign: foreign, numbering: numbering)
    return (_Input(TapeValue(nil, position: 0, mode: mode), context: context), numbering.marks)
  }

  /// Takes the next element from the container of this array in another decoder.
  func nextForeignElement(in container: inout any UnkeyedDecodingContainer) throws -> _Input {
    let numbering: ForeignNumbering? =
      mode.countsReads || mode.claimsKeys ? context?.numbering : nil
    let number: Int? = numbering?.number(ofElement: container.currentIndex, in: position)
    return _Input(
      .decoder(try container.superDecoder()), mode: mode.ofElements, number: number ?? 0,
      among: numbering)
  }
}
