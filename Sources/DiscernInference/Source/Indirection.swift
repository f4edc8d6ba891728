/// Where types that hold themselves need a step through the heap. Arrays and dictionaries are one.
struct Indirection {
  struct Property: Hashable {
    let record: Int
    let position: Int
  }

  /// The unions that must be `indirect`.
  private(set) var unions: Set<Int> = []
  /// The properties that must be boxed, because they close a cycle of structs alone.
  private(set) var boxes: Set<Property> = []

  private let model: Model

  init(_ outline: Outline) {
    model = outline.model
    for index in outline.reached where outline.unions[index] != nil && holdsItself(index) {
      unions.insert(index)
    }
    var finished: Set<Int> = []
    for index in outline.reached { breakCycles(from: index, finished: &finished) }
  }

  private func holdsItself(_ start: Int) -> Bool {
    var seen: Set<Int> = []
    var stack: [Int] = [start]
    while let index: Int = stack.popLast() {
      for inner in model.declarations[index].memberTypes.compactMap(\.unwrapped.declaration) {
        if inner == start { return true }
        if !unions.contains(inner), seen.insert(inner).inserted { stack.append(inner) }
      }
    }
    return false
  }

  /// Goes depth first through records, and boxes each property that leads back to an open one.
  private mutating func breakCycles(from start: Int, finished: inout Set<Int>) {
    var open: Set<Int> = [start]
    var stack: [Property] = finished.contains(start) ? [] : [Property(record: start, position: 0)]
    while let step: Property = stack.popLast() {
      guard case .record(let record) = model.declarations[step.record],
        step.position < record.properties.count
      else {
        open.remove(step.record)
        finished.insert(step.record)
        continue
      }
      stack.append(Property(record: step.record, position: step.position + 1))
      guard let inner: Int = record.properties[step.position].type.unwrapped.declaration,
        !finished.contains(inner)
      else { continue }
      if open.insert(inner).inserted {
        stack.append(Property(record: inner, position: 0))
      } else {
        boxes.insert(step)
      }
    }
  }
}

extension Indirection {
  /// The lines that declare the box. Its conformances are conditional, because requiring `Sendable`
  /// and `Codable` together would refuse the models of an app with default MainActor isolation.
  static func box(modifier: String, isDocumented: Bool) -> [String] {
    let text = """

      /// Keeps a value on the heap, so that a struct can hold its own type.
      \(modifier)indirect enum Indirect<Value> {
        case wrapping(Value)

        /// The value itself.
        \(modifier)var value: Value {
          switch self {
          case .wrapping(let value): value
          }
        }
      }

      extension Indirect: Equatable where Value: Equatable {}
      extension Indirect: Hashable where Value: Hashable {}
      extension Indirect: Sendable where Value: Sendable {}

      extension Indirect: Codable where Value: Codable {
        /// Reads the value.
        \(modifier)init(from decoder: any Decoder) throws {
          self = .wrapping(try decoder.singleValueContainer().decode(Value.self))
        }

        /// Writes the value.
        \(modifier)func encode(to encoder: any Encoder) throws {
          var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
          try container.encode(value)
        }
      }
      """
    return text.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)
      .filter { isDocumented || !$0.hasPrefix("  ///") }
  }
}
