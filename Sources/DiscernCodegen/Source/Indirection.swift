import DiscernJSON

/// Decides where recursive types need `indirect` or `@Boxed`. Arrays and dictionaries need neither.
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

  /// The estimated sizes of declarations, in words.
  private var sizes: [Int: Int] = [:]

  /// A value of more than `largest` words is boxed too. Otherwise deeply nested structs could grow
  /// too large for the stack and the compiler.
  init(_ model: Model, reached: [Int], largest: Int? = nil) {
    self.model = model
    let held: [[Int]] = model.declarations.map {
      $0.memberTypes.compactMap(\.unwrapped.declaration)
    }
    let candidates: Set<Int> = Self.betweenCycles(in: held)
    for index in reached where candidates.contains(index) {
      if case .union = model.declarations[index], holdsItself(index, held: held, among: candidates)
      {
        unions.insert(index)
      }
    }
    var finished: Set<Int> = []
    for index in reached { breakCycles(from: index, finished: &finished) }
    guard let largest else { return }
    for index in reached { _ = size(of: index, largest: largest) }
  }

  private mutating func size(of index: Int, largest: Int) -> Int {
    if let known: Int = sizes[index] { return known }
    guard !unions.contains(index) else { return 1 }
    guard !isStackLow else { return .max }
    var total = 0
    for (position, type) in model.declarations[index].memberTypes.enumerated() {
      let property = Property(record: index, position: position)
      let size: Int =
        boxes.contains(property)
        ? 1 : type.unwrapped.declaration.map { self.size(of: $0, largest: largest) } ?? 2
      if case .record = model.declarations[index] {
        if size > largest { boxes.insert(property) }
        total += size > largest ? 1 : size
      } else {
        total = max(total, size)
      }
    }
    if case .union = model.declarations[index], total > largest {
      unions.insert(index)
      total = 1
    }
    sizes[index] = total
    return total
  }

  /// The declarations that a cycle leads to and that lead to one. Searching only these keeps a long
  /// chain of unions from taking quadratic time.
  private static func betweenCycles(in held: [[Int]]) -> Set<Int> {
    var holders: [[Int]] = held.map { _ in [] }
    for (index, inner) in held.enumerated() {
      for other in inner { holders[other].append(index) }
    }
    var rest = Set(held.indices)
    for (forward, backward) in [(held, holders), (holders, held)] {
      var counts: [Int] = forward.map(\.count)
      var ends: [Int] = counts.indices.filter { counts[$0] == 0 }
      while let end: Int = ends.popLast() {
        rest.remove(end)
        for index in backward[end] {
          counts[index] -= 1
          if counts[index] == 0 { ends.append(index) }
        }
      }
    }
    return rest
  }

  private func holdsItself(_ start: Int, held: [[Int]], among candidates: Set<Int>) -> Bool {
    var seen: Set<Int> = []
    var stack: [Int] = [start]
    while let index: Int = stack.popLast() {
      for inner in held[index] where candidates.contains(inner) {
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
