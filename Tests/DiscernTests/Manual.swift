import Foundation

/// Whether a page of the manual starts with the code of a file beside the calling test.
func manual(_ page: String, startsWithCodeOf file: String, from test: String = #filePath) throws
  -> Bool
{
  let folder = URL(fileURLWithPath: test).resolvingSymlinksInPath().deletingLastPathComponent()
  func text(_ path: String) throws -> String {
    try String(contentsOf: folder.appendingPathComponent(path).standardized, encoding: .utf8)
  }
  let shown = try text("../../../docs/\(page)").components(separatedBy: "```swift\n").dropFirst()
    .compactMap { $0.components(separatedBy: "```").first }
  let tested = try text(file).components(separatedBy: "import Discern\n\n").dropFirst().joined()
  return !tested.isEmpty && shown.joined(separator: "\n").hasPrefix(tested)
}
