import Foundation
import SwiftParser
import SwiftSyntax

/// Parses declarations with the plugin's parser and with SwiftParser, and compares what they see.
@main
final class ParserCheck: SyntaxVisitor {
  private var origin: String = ""
  private var compared: Int = 0
  private var differences: Int = 0

  static func main() throws {
    let check = ParserCheck(viewMode: .sourceAccurate)
    for folder: String in CommandLine.arguments.dropFirst() {
      let files: FileManager.DirectoryEnumerator? = FileManager.default.enumerator(
        at: URL(fileURLWithPath: folder), includingPropertiesForKeys: nil,
        options: .skipsHiddenFiles)
      while let file = files?.nextObject() as? URL {
        guard file.pathExtension == "swift", !file.hasDirectoryPath else { continue }
        check.compare(String(decoding: try Data(contentsOf: file), as: UTF8.self), from: file.path)
      }
    }
    let written: Int = check.compared
    for seed: UInt64 in 0..<2000 {
      var generator = DeclarationGenerator(seed: seed)
      check.compare(generator.declaration(), from: "seed \(seed)")
    }
    let generated: Int = check.compared - written
    print("\(written) written and \(generated) generated declarations, \(check.differences) differ")
    exit(check.differences == 0 && written > 0 && generated > 1000 ? EXIT_SUCCESS : EXIT_FAILURE)
  }

  private func compare(_ source: String, from origin: String) {
    self.origin = origin
    walk(Parser.parse(source: source))
  }

  override func visitPost(_ node: StructDeclSyntax) { compare(node) }

  override func visitPost(_ node: EnumDeclSyntax) { compare(node) }

  private func compare(_ node: some DeclGroupSyntax & NamedDeclSyntax & WithGenericParametersSyntax)
  {
    guard !node.hasError else { return }
    compared += 1
    let expected: [String] = Outline(node).lines
    var found: [String] = []
    do throws(Diagnostic) {
      if let declaration = try Declaration(parsing: SourceText(node.description)) {
        found = try Outline(declaration).lines
      }
    } catch {
      found = ["error at byte \(error.offset): \(error.message)"]
    }
    guard found != expected else { return }
    differences += 1
    let first: Int = zip(found, expected).prefix { $0 == $1 }.count
    print("\(origin): \(node.name.text)")
    print("  SwiftParser: \(expected.dropFirst(first).first ?? "nothing more")")
    print("  the plugin:  \(found.dropFirst(first).first ?? "nothing more")")
  }
}
