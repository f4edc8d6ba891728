import DiscernMacros
import DiscernTestSupport

extension SeededGenerator {
  /// The document with one value replaced, or one key added or removed.
  mutating func damaging(_ document: JSONValue) -> JSONValue {
    if var elements = document.array, !elements.isEmpty, below(5) != 0 {
      let index = below(elements.count)
      elements[index] = damaging(elements[index])
      return JSONValue(elements)
    }
    guard let keys = document.keys, below(10) != 0 else {
      return [.null, 2.5, 7, "x", "1", true, [], [:], [document]][below(9)]
    }
    var changed = document
    if keys.isEmpty || below(5) == 0 {
      changed["added"] = value() as JSONValue
    } else {
      let key = keys[below(keys.count)]
      changed[key] = below(4) == 0 ? nil : document[key].map { damaging($0) }
    }
    return changed
  }

  /// The document with the keys of each object in another order.
  mutating func shuffling(_ document: JSONValue) -> JSONValue {
    if let elements = document.array { return JSONValue(elements.map { shuffling($0) }) }
    guard let keys = document.keys else { return document }
    var shuffled: JSONValue = [:]
    for key in keys.sorted().shuffled(using: &self) {
      shuffled[key] = document[key].map { shuffling($0) }
    }
    return shuffled
  }
}
