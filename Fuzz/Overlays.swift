import DiscernOpenAPI

/// Actions, queries and values to put into an overlay.
private let stock: JSONValue = SpecCheck.seed("overlay.json")

/// The spec that every overlay changes.
private let spec: URL = SpecCheck.file(
  "spec",
  holding: Data(
    ##"""
    {"openapi":"3.1.0","paths":{"/a":{"get":{"operationId":"read","tags":["a"],"parameters":[
    {"in":"query","name":"page","x-n":1,"schema":{"type":"integer"}},{"in":"header","name":"b","x-n":2.5}],
    "responses":{"200":{"content":{"application/json":{"schema":{"$ref":"#/components/schemas/A"}}}}}}}},
    "components":{"schemas":{"A":{"required":["id"],"properties":{"id":{"enum":[1,null,"x"]},"rows":{"type":"array"}}}}}}
    """##.utf8))

/// Applies an overlay in JSON or YAML. An input that starts with `$` is the JSONPath of one action.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzOverlay(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  var data = Data(bytes: start, count: count)
  if data.first == UInt8(ascii: "$") {
    let target = JSONValue(String(decoding: data, as: UTF8.self))
    let overlay: JSONValue = ["overlay": "1.1.0", "actions": [["target": target, "remove": true]]]
    data = Data(overlay.description.utf8)
  }
  SpecCheck.generate(spec, overlay: SpecCheck.file("overlay", holding: data), variation: count)
  return 0
}

/// Changes an overlay in JSON as a tree.
@_cdecl("LLVMFuzzerCustomMutator")
public func mutateOverlay(
  _ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ capacity: Int, _ seed: UInt32
) -> Int {
  TreeMutator.mutate(start, count: count, capacity: capacity, seed: seed, stock: stock)
}
