/// What the compiler asks, in version 7 of its plugin protocol. The names are the protocol's.
enum CompilerRequest: Decodable {
  struct Macro: Decodable {
    let typeName: String
  }

  struct Syntax: Decodable {
    struct Location: Decodable {
      let fileName: String
      let offset: Int
    }

    let source: String
    let location: Location

    var text: SourceText { SourceText(source, offset: location.offset) }
  }

  case getCapability
  case expandAttachedMacro(
    macro: Macro, macroRole: String?, attributeSyntax: Syntax, declSyntax: Syntax,
    extendedTypeSyntax: Syntax?,
    conformanceListSyntax: Syntax?, lexicalContext: [Syntax]?)
}
