import DiscernMacros
import DiscernOpenAPI
import DiscernTesting

/// Keywords to put into a spec.
private let stock: JSONValue = SpecCheck.seed("keywords.json")

@Union(.scalar) private enum Kind {
  case a, b
  @Otherwise case other(String)
}

@Union(.untagged) private indirect enum Value {
  case text(String)
  case whole(Int32)
  case item(Item)
  case list([Value])
  case table([String: Value?])
}

@Record private struct Item {
  let id: Int
  let kind: Kind?
  @Lossy var items: [Item] = []
  @WireKey(["a", "b"]) let inner: Value?
}

/// Makes documents from a spec in JSON or YAML, for models and for a stub. Each must end with a
/// result or a message, and an example that is said to fail must do so.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzDocuments(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let data = Data(bytes: start, count: count)
  let json: JSONValue? = JSONValue(parsing: data)
  do {
    let spec = try APISpec(contentsOf: SpecCheck.file("spec", holding: data))
    for name in json?["components"]?["schemas"]?.keys?.prefix(3) ?? ["#"] {
      try check(Value.self, with: name, of: spec)
      try check(Item.self, with: name, of: spec)
    }
    try spec.answerEveryOperation()
  } catch {
    precondition(error is SpecError || error is SchemaError, "\(error)")
  }
  return 0
}

private func check<Model: Decodable>(_ type: Model.Type, with name: String, of spec: APISpec) throws
{
  for mismatch in try spec.mismatches(of: type, with: name, using: DiscernDecoder())
  where mismatch.kind == .fails {
    let failures: [DecodingFailure] = DiscernDecoder().failures(
      type, in: Data(mismatch.example.description.utf8))
    precondition(!failures.isEmpty, "\(mismatch)")
  }
}

extension APISpec {
  fileprivate func answerEveryOperation() throws {
    try reading { spec in
      let replies = try SpecReplies(spec)
      for index in replies.routes.indices {
        _ = try replies.reply(
          to: index, accepting: "", isStreamed: index % 2 == 0, isLaterPage: index % 3 == 1)
      }
    }
  }
}

/// Changes a spec in JSON as a tree.
@_cdecl("LLVMFuzzerCustomMutator")
public func mutateSpec(
  _ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ capacity: Int, _ seed: UInt32
) -> Int {
  TreeMutator.mutate(start, count: count, capacity: capacity, seed: seed, stock: stock)
}
