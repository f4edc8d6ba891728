/// What the plugin answers, in version 7 of the compiler's protocol. The names are the protocol's.
enum PluginReply: Encodable {
  struct Capability: Encodable {
    let protocolVersion: Int
  }

  struct Position: Encodable {
    let fileName: String
    let offset: Int
  }

  struct Span: Encodable {
    let fileName: String
    let startOffset: Int
    let endOffset: Int
  }

  struct Change: Encodable {
    let range: Span
    let newText: String
  }

  struct FixIt: Encodable {
    let message: String
    let changes: [Change]
  }

  struct Message: Encodable {
    let message: String
    let severity: String = "error"
    let position: Position
    let highlights: [Span] = []
    let notes: [String] = []
    let fixIts: [FixIt]
  }

  case getCapabilityResult(capability: Capability)
  case expandMacroResult(expandedSource: String?, diagnostics: [Message])

  init(answering request: CompilerRequest) {
    switch request {
    case .getCapability:
      self = .getCapabilityResult(capability: Capability(protocolVersion: 7))
    case .expandAttachedMacro(
      let macro, let role, let attribute, let declaration, let type, let conformances, let context):
      let expansion = Expansion(
        of: MacroUse(
          implementation: macro.typeName, attribute: attribute.text, declaration: declaration.text,
          extendedType: type?.source, missingConformances: conformances?.text,
          enclosingDeclarations: context?.map(\.text), addsMembers: role == "member"))
      self = .expandMacroResult(
        expandedSource: expansion.source,
        diagnostics: expansion.diagnostics.map { Message($0, in: declaration.location.fileName) })
    }
  }
}

extension PluginReply.Message {
  fileprivate init(_ diagnostic: Diagnostic, in fileName: String) {
    var fixIts: [PluginReply.FixIt] = []
    if let fixIt: Diagnostic.FixIt = diagnostic.fixIt {
      let span = PluginReply.Span(
        fileName: fileName, startOffset: fixIt.range.lowerBound, endOffset: fixIt.range.upperBound)
      let change = PluginReply.Change(range: span, newText: fixIt.replacement)
      fixIts.append(PluginReply.FixIt(message: fixIt.message, changes: [change]))
    }
    self.init(
      message: diagnostic.message,
      position: PluginReply.Position(fileName: fileName, offset: diagnostic.offset), fixIts: fixIts)
  }
}
