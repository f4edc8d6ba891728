import Foundation
import Testing

/// A name depends on its own place, and not on the rest of the spec or on `--only`.
@Suite(.timeLimit(.minutes(5))) struct NameStabilityTests {
  private static let point = #"{"properties":{"x":{"type":"integer"},"unit":{"enum":["m","ft"]}}}"#

  private static func operation(_ name: String, _ method: String = "get", _ schema: String)
    -> String
  {
    let schema = schema.hasPrefix("{") ? schema : ##"{"$ref":"#/components/schemas/\##(schema)"}"##
    let content = #"{"content":{"application/json":{"schema":\#(schema)}}}"#
    let part = method == "get" ? #""responses":{"200":\#(content)}"# : #""requestBody":\#(content)"#
    return ##"""
      "/\##(name)":{"\##(method)":{"operationId":"\##(name)",\##(part),
      "parameters":[{"$ref":"#/components/parameters/sort"}]}}
      """##
  }

  private static let both =
    ##"{"allOf":[{"$ref":"#/components/schemas/Pet"},{"$ref":"#/components/schemas/Toy"}]}"##
  private static let operations = [
    operation("dog", "get", "Dog"), operation("spot", "get", point),
    operation("editToy", "patch", "Toy"),
    operation("any", "get", "Anything"), operation("pair", "get", both),
    operation("couple", "get", both),
    operation("editPet", "patch", "Pet"),
  ]

  private func generate(_ operations: [String], _ options: [String] = []) async throws -> String {
    try await Generated(
      ##"""
      {"openapi":"3.1.0","paths":{\##(operations.joined(separator: ","))},"components":{
      "parameters":{"sort":{"in":"query","name":"sort","schema":{"enum":["up","down"]}}},"schemas":{
      "Dog":{"allOf":[{"$ref":"#/components/schemas/Pet"},{"properties":{"bed":\##(Self.point)}}]},
      "Pet":{"required":["home"],"properties":{"home":\##(Self.point),"status":{"enum":["a","b"]}}},
      "PetStatus":{"type":"string"},"Toy":{"required":["size"],"properties":{"size":{"type":"integer"}}},
      "Anything":{"oneOf":[{"$ref":"#/components/schemas/Shape"},{"type":"string"}]},
      "Shape":{"oneOf":[{"title":"dot","required":["at"],"properties":{"at":\##(Self.point)}},{"type":"integer"}]}}}}
      """##, options
    ).source
  }

  /// The declared names, and the lines in which a type is used.
  private func names(in source: String) -> Set<String> {
    Set(
      source.split(separator: "\n").compactMap { line in
        let words = line.split { $0 == " " || $0 == ":" }.map(String.init)
        if let index = words.firstIndex(where: { ["struct", "enum", "typealias"].contains($0) }) {
          return words[index + 1]
        }
        return line.contains("func ") ? String(line) : nil
      })
  }

  @Test func eachPlaceHasItsOwnName() async throws {
    let source = try await generate(Self.operations)
    let expected: Set = [
      "PetHome", "PetHomeUnit", "DogBed", "DogBedUnit", "SpotResponse", "SortParameter", "ShapeDot",
      "ShapeDotAt", "PetStatusValue", "PetPatch", "ToyPatch", "PairResponse", "CoupleResponse",
    ]
    #expect(expected.subtracting(names(in: source)).isEmpty)
    #expect(
      source.contains("var home: PetHome\n") && source.contains("typealias SpotResponse = DogBed"))
  }

  @Test func longNamesStayApartInAnyOrder() async throws {
    let long = ["One", "Two"].map { "A" + String(repeating: "Long", count: 20) + $0 }
    var found: [[Substring]] = []
    for order in [long, long.reversed()] {
      let schemas = order.map { #""\#($0)":{"type":"string"}"# }.joined(separator: ",")
      let source = try await Generated(#"{"$defs":{\#(schemas)}}"#).source
      found.append(source.split { $0.isWhitespace }.filter { $0.hasPrefix("ALong") })
    }
    #expect(found[0] == found[1] && Set(found[0].map { $0.suffix(3) }) == ["One", "Two"])
    #expect(found[0].allSatisfy { $0.count <= 72 })
  }

  @Test func operationsThatWantOneNameAreNamedByTheirOwnPlaces() async throws {
    let response =
      #""responses":{"200":{"content":{"application/json":{"schema":\#(Self.point)}}}}"#
    let identifiers: [(String, String?)] = [
      ("/things", "listThings"), ("/v2/things", "list_things"), ("/a", "read"), ("/b", "read"),
      ("/c", nil), ("/c/", nil), ("/d", "client"),
    ]
    let paths = identifiers.map { path, identifier in
      let member = identifier.map { #""operationId":"\#($0)","# } ?? ""
      return #""\#(path)":{"get":{\#(member)\#(response)}}"#
    }
    var found: [Set<String>] = []
    for order in [paths, paths.reversed()] {
      let result = try await Generated(
        #"{"openapi":"3.1.0","paths":{\#(order.joined(separator: ","))}}"#, ["--verbose"])
      #expect(
        result.messages.contains("listThings is not unique, so this is listThingsGetV2Things"))
      #expect(result.messages.hasSuffix("with 6 notes.\n"), "\(result.messages)")
      for name in ["listThings", "readGetA", "readGetB", "clientGetD"] {
        #expect(result.source.contains("func \(name)()"))
      }
      // Each function with its type and its path.
      let functions = result.source.components(separatedBy: "static func ").dropFirst()
      found.append(Set(functions.map { $0.components(separatedBy: "\n  }")[0] }))
    }
    #expect(found[0] == found[1])
  }

  @Test func neitherASliceNorAnAdditionChangesAName() async throws {
    let whole = names(in: try await generate(Self.operations))
    for only in ["dog", "spot", "editToy", "any", "couple", "editPet", "Shape"] {
      let slice = names(in: try await generate(Self.operations, ["--only", only]))
      #expect(slice.count > 2 && slice.subtracting(whole).isEmpty, "\(only)")
    }
    let added = [
      Self.operation("first", "get", Self.point), Self.operation("shape", "get", "Shape"),
      Self.operation("toy", "get", "Toy"), Self.operation("addPet", "post", "Pet"),
    ]
    #expect(
      whole.subtracting(names(in: try await generate(added + Self.operations.reversed()))).isEmpty)
  }
}
