/// Shows on a terminal how much of a large input has been read.
@MainActor
struct ProgressLine {
  private static let step: Int = 4_000_000

  private let name: String
  private let total: Int?
  private var count: Int = 0

  init(name: String, total: Int?) {
    self.name = name.count > 40 ? "…" + name.suffix(39) : name
    self.total = total
  }

  mutating func advance(by bytes: Int) {
    let passesStep: Bool = (count + bytes) / Self.step > count / Self.step
    count += bytes
    guard passesStep, Console.messages.isTerminal, !Console.isQuiet else { return }
    let share: String = total.map { count <= $0 ? " (\(count * 100 / $0)%)" : "" } ?? ""
    Console.showStatus("Reading \(name): \(count / 1_000_000) MB\(share)")
  }
}
