import Discern
import DiscernTestSupport
import Testing

/// Files that other programs wrote decode through unions, and lose nothing on the way back.
@Suite(.enabled(if: PublicData.isAvailable, "DISCERN_DATA is not set"))
struct RealFileTests {
  @Record struct Notebook {
    let cells: [Cell]
    @Extras var rest: [String: JSONValue]
  }

  @Union(tag: "cell_type", names: .snakeCase)
  enum Cell {
    case markdown(source: Text, metadata: JSONValue)
    case code(source: Text, metadata: JSONValue, executionCount: Int?, outputs: [Output])
  }

  @Union(tag: "output_type", names: .snakeCase)
  enum Output {
    case stream(name: String, text: Text)
    case displayData(data: [String: Text], metadata: JSONValue)
    case executeResult(data: [String: Text], metadata: JSONValue, executionCount: Int)
  }

  @Union(.untagged)
  enum Text {
    case whole(String)
    case lines([String])
  }

  /// Decodes a file, and expects no issue and the same JSON when it is encoded again.
  private func rewritten<Value: Codable>(_ path: String, _ coders: Coders) throws -> Value {
    let data: Data = try PublicData.contents(path)
    let (value, issues): (Value, [DecodingIssue]) = try coders.decoder().decodeWithReport(
      Value.self, from: data)
    let written: JSONValue = try DiscernDecoder().decode(
      JSONValue.self, from: coders.encoder().encode(value))
    let isEqual: Bool = try written == DiscernDecoder().decode(JSONValue.self, from: data)
    #expect(isEqual)
    #expect(issues.isEmpty)
    return value
  }

  @Test(arguments: Coders.allCases) func notebook(coders: Coders) throws {
    let notebook: Notebook = try rewritten("real/notebook.ipynb", coders)
    #expect(notebook.cells.count == 17)
    #expect(notebook.cells.count { if case .code = $0 { true } else { false } } == 9)
  }

  @Test(arguments: Coders.allCases) func geoJSON(coders: Coders) throws {
    let file: GeoJSON = try rewritten("real/mixed-geometries.geojson", coders)
    guard case .featureCollection(let collection) = file else {
      throw CocoaError(.coderInvalidValue)
    }
    #expect(collection.features.count == 4)
  }

  @Test(arguments: Coders.allCases) func webhooks(coders: Coders) throws {
    let data: Data = try PublicData.contents("real/github-issues-webhooks.json")
    let (actions, issues): ([Webhook.IssuesAction], [DecodingIssue]) =
      try coders.decoder().decodeWithReport([Webhook.IssuesAction].self, from: data)
    #expect(actions.count { if case .opened = $0 { true } else { false } } == 4)
    #expect(issues.map(\.kind) == Array(repeating: .unknownTag, count: 22))
  }
}
