// A libFuzzer target, compiled together with the plugin's sources except PluginMain.swift.

/// Expands any text as a union and as a record. Each must give source, or errors within the text.
@_cdecl("LLVMFuzzerTestOneInput")
func fuzzDeclarationParser(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
  // libFuzzer keeps `count` bytes at `start` alive during the call.
  let text = String(
    decoding: UnsafeBufferPointer(start: start, count: count), as: UTF8.self)
  check("RecordMacro", text)
  check("UnionMacro", text)
  // Most random text is no declaration, so it is also tried as the inside of one.
  check("RecordMacro", "@Record(names: .snakeCase) struct S<T> {\n\(text)\n}")
  check("UnionMacro", "@Union(tag: \"t\", names: .pascalCase) enum E<T> {\n\(text)\n}")
  check("UnionMacro", "@Union(.scalar) enum E { @When(\(text)) case a }")
  return 0
}

private func check(_ implementation: String, _ text: String) {
  let expansion = Expansion(
    of: MacroUse(
      implementation: implementation, attribute: SourceText(text), declaration: SourceText(text),
      extendedType: "T", missingConformances: nil, enclosingDeclarations: []))
  precondition((expansion.source == nil) == !expansion.diagnostics.isEmpty)
  precondition(expansion.diagnostics.allSatisfy { (0...text.utf8.count).contains($0.offset) })
}
