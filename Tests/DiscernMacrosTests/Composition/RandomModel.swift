import DiscernMacros
import DiscernTestSupport

/// A model that can be a part of others, which are put together at run time.
protocol RandomModel: Codable, Equatable, Sendable {
  /// The keys of its own object, or nil if it is no object that others can share.
  static var keys: Set<String>? { get }
  /// Whether no two of its values are written alike, so that each must read back as itself.
  static var isExact: Bool { get }

  static func random(_ random: inout SeededGenerator) -> Self
}

extension RandomModel {
  static var keys: Set<String>? { nil }
  static var isExact: Bool { true }
}

/// Among `keys`, it stands for those that nothing else in the object reads.
let otherKeys = "*"

extension SeededGenerator {
  mutating func below(_ count: Int) -> Int { Int.random(in: 0..<count, using: &self) }

  mutating func value<Model: RandomModel>() -> Model { Model.random(&self) }

  mutating func optional<Model: RandomModel>() -> Model? { below(3) == 0 ? nil : value() as Model }

  /// A model of all features, nested up to `depth` levels.
  mutating func model(depth: Int) -> any RandomModel.Type {
    guard depth > 0 else { return Composed.leaves[below(Composed.leaves.count)] }
    let (first, second) = (model(depth: depth - 1), model(depth: below(depth)))
    let choices = Composed.models(around: first, second)
    return choices[below(choices.count)]
  }
}

extension Int: RandomModel {
  static func random(_ random: inout SeededGenerator) -> Int { random.below(9) - 2 }
}

extension Double: RandomModel {
  static func random(_ random: inout SeededGenerator) -> Double { Double(random.below(9)) + 0.25 }
}

extension Bool: RandomModel {
  static func random(_ random: inout SeededGenerator) -> Bool { random.below(2) == 0 }
}

extension String: RandomModel {
  static func random(_ random: inout SeededGenerator) -> String {
    ["a", "12", "é\n\"😀", "x/y"][random.below(4)]
  }
}

extension JSONValue: RandomModel {
  static func random(_ random: inout SeededGenerator) -> JSONValue {
    [1, "a", [true, .null], ["q": ["r": 2.5]], [:]][random.below(5)]
  }
}

extension Array: RandomModel where Element: RandomModel {
  static var isExact: Bool { Element.isExact }

  static func random(_ random: inout SeededGenerator) -> [Element] {
    (0..<random.below(3)).map { _ in random.value() }
  }
}

extension Dictionary: RandomModel where Key == String, Value: RandomModel {
  static var keys: Set<String>? { [otherKeys] }
  static var isExact: Bool { Value.isExact }

  static func random(_ random: inout SeededGenerator) -> [String: Value] {
    Dictionary(uniqueKeysWithValues: (0..<random.below(3)).map { ("other\($0)", random.value()) })
  }
}
