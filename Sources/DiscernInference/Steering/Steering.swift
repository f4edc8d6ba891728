import DiscernJSON

/// The user's corrections, such as `--tag` and `--map`, which overrule the evidence.
package struct Steering {
  /// Keys to take for tags.
  package var tags: [Locator] = []
  /// Keys that are no tags, and objects that are no union.
  package var nonTags: [Locator] = []
  /// Objects that are dictionaries.
  package var maps: [Locator] = []
  package var optionals: [Locator] = []
  /// Whether to rely on nothing but tags and the kinds of values.
  package var isCautious: Bool = false
  /// Whether strings that are few words become enums, which puts those words into the source.
  package var makesEnums: Bool = false

  package init() {}

  /// Leaves a mark on each shape that a locator names.
  ///
  /// `roots` are the ways to read whole samples. A path may start from any of them.
  func mark(from roots: [ValueSet], tagFinder: TagFinder) throws(InferenceError) {
    let finders: [ShapeFinder] = roots.map { ShapeFinder(root: $0, tagFinder: tagFinder) }
    func shapes(at locator: Locator) -> [Shape] { finders.flatMap { $0.shapes(at: locator) } }

    // All are found before any is marked, since a mark changes the types that a path goes through.
    let tagged: [Shape] = tags.contains(where: \.isPath) ? tags.flatMap(shapes(at:)) : []
    if let stray: Locator = tags.first(where: { $0.isPath && shapes(at: $0).isEmpty }) {
      throw .unmatched(flag: "--tag", stray.text)
    }
    let all: [(flag: String, mark: Marks, locators: [Locator])] = [
      ("--no-tag", .noTag, nonTags), ("--map", .map, maps), ("--optional", .optional, optionals),
    ]
    var found: [(mark: Marks, shapes: [Shape])] = []
    for (flag, mark, locators) in all {
      for locator in locators {
        var place = ValueSet(shapes(at: locator))
        guard !place.shapes.isEmpty else { throw .unmatched(flag: flag, locator.text) }
        if mark == .optional, !locator.endsWithKey { throw .noProperty(locator.text) }
        while mark == .map, !place.traits.contains(.object) {
          place = place.elements
          guard !place.shapes.isEmpty else { throw .noObjects(locator.text) }
        }
        found.append((mark, place.shapes))
      }
    }
    for (mark, shapes) in found {
      for shape in shapes { shape.marks.insert(mark) }
    }

    // While the samples were read, the last key of a path was a tag everywhere.
    guard tags.contains(where: \.isPath) else { return }
    let meant = Set(tagged.map(ObjectIdentifier.init))
    for field in finders.last?.fields ?? []
    where field.role == .forced && !meant.contains(ObjectIdentifier(field.shape)) {
      field.role = KeyRole(name: field.key)
    }
  }
}

/// A key wherever it stands, or a path as `diff` prints it.
package struct Locator: Hashable {
  let text: String
  let isPath: Bool

  /// Takes an argument for a path if it starts like one. `$ref` is a key.
  package init(_ argument: String) {
    text = argument
    isPath = argument == "$" || ["$.", "$[", "$("].contains(where: argument.hasPrefix)
  }

  init(key: String) { (text, isPath) = (key, false) }

  /// The key that it ends with.
  var lastKey: String {
    guard isPath else { return text }
    let opening: String = text.hasSuffix("\"]") ? "[\"" : "."
    let last: String = text.components(separatedBy: opening).last ?? ""
    return opening == "." ? last : Self.unescaped(last.dropLast(2))
  }

  var endsWithKey: Bool {
    !isPath || text.hasSuffix("\"]")
      || !(text == "$" || text.hasSuffix("]") || text.hasSuffix(".*"))
  }

  private static func unescaped(_ quoted: Substring) -> String {
    quoted.components(separatedBy: #"\\"#).map { $0.replacingOccurrences(of: #"\""#, with: "\"") }
      .joined(separator: #"\"#)
  }
}

/// The user's corrections that apply to the values at one place.
struct Marks: OptionSet {
  let rawValue: UInt8

  static let noTag: Marks = Marks(rawValue: 1 << 0)
  static let map: Marks = Marks(rawValue: 1 << 1)
  static let optional: Marks = Marks(rawValue: 1 << 2)
  /// The keys are the names of events.
  static let eventNames: Marks = Marks(rawValue: 1 << 3)
}
