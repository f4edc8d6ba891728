import DiscernOpenAPI

/// Keywords to put into a spec.
private let stock: JSONValue = SpecCheck.seed("keywords.json")

/// Generates a client from OpenAPI or a JSON Schema, in JSON or YAML.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzGenerator(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let spec: URL = SpecCheck.file("spec", holding: Data(bytes: start, count: count))
  SpecCheck.generate(spec, variation: count)
  return 0
}

/// Changes a spec in JSON as a tree.
@_cdecl("LLVMFuzzerCustomMutator")
public func mutateSpec(
  _ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ capacity: Int, _ seed: UInt32
) -> Int {
  TreeMutator.mutate(start, count: count, capacity: capacity, seed: seed, stock: stock)
}
