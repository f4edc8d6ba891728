import DiscernOpenAPI

/// Swagger's own keywords, and those of schemas.
private let stock: JSONValue = [
  SpecCheck.seed("swagger.json"), SpecCheck.seed("keywords.json")["schemas"] ?? .null,
]

/// Generates a client from an object that is always marked as Swagger 2.0.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzSwagger(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  guard var document = JSONValue(parsing: Data(bytes: start, count: count)),
    document.keys != nil
  else { return -1 }
  (document["swagger"], document["openapi"]) = ("2.0", nil)
  let spec: URL = SpecCheck.file("spec", holding: Data(document.description.utf8))
  SpecCheck.generate(spec, variation: count)
  return 0
}

/// Changes the document as a tree.
@_cdecl("LLVMFuzzerCustomMutator")
public func mutateSwagger(
  _ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ capacity: Int, _ seed: UInt32
) -> Int {
  TreeMutator.mutate(start, count: count, capacity: capacity, seed: seed, stock: stock)
}
