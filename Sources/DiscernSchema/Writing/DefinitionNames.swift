/// The names in `$defs`. Each is ASCII, so that a reference needs no escapes, and is given once.
struct DefinitionNames {
  private var names: [NamedType: String] = [:]
  private var taken: Set<String> = []

  func has(_ type: NamedType) -> Bool { names[type] != nil }

  mutating func name(of type: NamedType) -> String {
    if let known: String = names[type] { return known }
    let words: [Substring] = type.description.split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
    let base: String = words.isEmpty ? "Type" : String(words.joined(separator: "_").prefix(60))
    var (name, number) = (base, 1)
    while !taken.insert(name).inserted {
      number += 1
      name = "\(base)_\(number)"
    }
    names[type] = name
    return name
  }
}
