import Discern

/// Draws a recipe over its last drawing on a terminal. Elsewhere it prints each one that differs.
struct Screen {
  let isTerminal: Bool = isatty(STDOUT_FILENO) == 1
  private var drawn: [String] = []

  mutating func show(_ recipe: Recipe) {
    let lines: [String] = recipe.lines
    guard lines != drawn else { return }
    // Lines are not wrapped meanwhile, so that their count says how far up to go.
    let text: String =
      isTerminal
      ? String(repeating: "\u{1B}[A\u{1B}[2K", count: drawn.count)
        + "\u{1B}[?7l\(lines.joined(separator: "\n"))\u{1B}[?7h\n"
      : lines.joined(separator: " | ") + "\n"
    FileHandle.standardOutput.write(Data(text.utf8))
    drawn = lines
  }
}

extension Recipe {
  /// The recipe as text, with spaces for control characters, since a model can write anything.
  var lines: [String] {
    let cooking: String? = method.map {
      switch $0 {
      case .bake(let oven): "Bake at \(oven.celsius) °C."
      case .fry(let pan): "Fry for \(pan.minutes) min."
      }
    }
    let all: [String?] = [title] + ingredients.map { "\($0.grams) g \($0.name)" } + [cooking, tip]
    return all.compactMap { $0?.components(separatedBy: .controlCharacters).joined(separator: " ") }
  }
}
