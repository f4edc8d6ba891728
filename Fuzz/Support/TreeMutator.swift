import DiscernJSON
import DiscernTestSupport

@_extern(c, "LLVMFuzzerMutate")
private func mutateBytes(_ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ capacity: Int) -> Int

/// Changes a JSON document as a tree, since nearly every change of its bytes is a syntax error.
struct TreeMutator {
  private var random: SeededGenerator
  /// The members and scalars that can be put somewhere else.
  private var members: [(key: String, value: JSONValue)] = []
  private var values: [JSONValue] = [.null, true, 0, -1, 2.5, "", [], [:]]

  /// Does the work of `LLVMFuzzerCustomMutator`. A quarter of the changes are libFuzzer's own.
  ///
  /// `stock` is a document whose parts may be put in, besides the input's own.
  static func mutate(
    _ start: UnsafeMutablePointer<UInt8>, count: Int, capacity: Int, seed: UInt32,
    stock: JSONValue = .null
  ) -> Int {
    guard !seed.isMultiple(of: 4),
      let document = try? DiscernDecoder().decode(
        JSONValue.self, from: Data(bytes: start, count: count))
    else { return mutateBytes(start, count, capacity) }
    var mutator = TreeMutator(random: SeededGenerator(seed: UInt64(seed)))
    mutator.collect(from: seed % 4 == 1 && !stock.isNull ? stock : document)
    return store(mutator.changing(document), at: start, capacity: capacity) ?? count
  }

  /// Writes a document as the next input, and gives its length, unless it is too long.
  static func store(_ document: JSONValue, at start: UnsafeMutablePointer<UInt8>, capacity: Int)
    -> Int?
  {
    let text = Array(document.description.utf8)
    guard text.count <= capacity else { return nil }
    start.update(from: text, count: text.count)
    return text.count
  }

  private mutating func collect(from value: JSONValue) {
    values.append(value)
    members += value.members ?? []
    for child in value.array ?? value.members?.map(\.value) ?? [] { collect(from: child) }
  }

  private mutating func below(_ count: Int) -> Int { Int.random(in: 0..<count, using: &random) }

  private mutating func changing(_ value: JSONValue) -> JSONValue {
    if var elements: [JSONValue] = value.array, !elements.isEmpty, below(12) != 0 {
      let index: Int = below(elements.count)
      switch below(8) {
      case 0: elements.remove(at: index)
      case 1: elements.insert(changing(elements[index]), at: below(elements.count + 1))
      default: elements[index] = changing(elements[index])
      }
      return JSONValue(elements)
    }
    if let keys: [String] = value.keys, below(20) != 0 {
      var object: JSONValue = value
      guard let key: String = keys.randomElement(using: &random), below(6) != 0 else {
        if let member = members.randomElement(using: &random) { object[member.key] = member.value }
        return object
      }
      switch below(16) {
      case 0: object[key] = nil
      case 1: (object[key], object[changing(key)]) = (nil, value[key])
      default: object[key] = value[key].map { changing($0) }
      }
      return object
    }
    if let text: String = value.string, below(2) == 0 { return JSONValue(changing(text)) }
    return values[below(values.count)]
  }

  private func changing(_ text: String) -> String {
    var bytes: [UInt8] = text.utf8 + [UInt8](repeating: 0, count: 16)
    let count: Int = mutateBytes(&bytes, text.utf8.count, bytes.count)
    return String(decoding: bytes.prefix(count), as: UTF8.self)
  }
}
