import DiscernMacros
import DiscernTestSupport

/// Reads an input as `[number, document]`, where the number picks one of the tests' random models.
struct ModelInput {
  /// Each model leaves metadata behind, so their number is bounded.
  private static let modelCount: UInt32 = 3000

  let number: Int
  let model: any RandomModel.Type
  let document: Data

  init?(_ start: UnsafePointer<UInt8>, _ count: Int) {
    let text = Data(bytes: start, count: count)
    guard let pair: [JSONValue] = try? DiscernDecoder().decode([JSONValue].self, from: text),
      pair.count == 2, let number: Int = pair[0].int, (0..<Int(Self.modelCount)).contains(number)
    else { return nil }
    (self.number, model) = (number, Self.model(number: number))
    document = Data(pair[1].description.utf8)
  }

  fileprivate static func fresh(seed: UInt32) -> JSONValue? {
    let number = Int(seed / 16 % modelCount)
    var random = SeededGenerator(seed: UInt64(seed))
    let value: any RandomModel = model(number: number).random(&random)
    let written = try? JSONValue(encoding: value)
    return written.map { [JSONValue(number), random.shuffling($0)] }
  }

  private static func model(number: Int) -> any RandomModel.Type {
    var random = SeededGenerator(seed: UInt64(number))
    return random.model(depth: 1 + random.below(3))
  }
}

/// Changes the document, or now and then starts from one that a model has written.
@_cdecl("LLVMFuzzerCustomMutator")
public func mutateModelInput(
  _ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ capacity: Int, _ seed: UInt32
) -> Int {
  guard seed.isMultiple(of: 16), let fresh: JSONValue = ModelInput.fresh(seed: seed) else {
    return TreeMutator.mutate(start, count: count, capacity: capacity, seed: seed)
  }
  return TreeMutator.store(fresh, at: start, capacity: capacity) ?? count
}
