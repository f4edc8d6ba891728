import DiscernMacros
import DiscernSchema
import DiscernTestSupport
import Testing

@Suite struct ToolTests {
  /// A folder and those below it.
  @Documented @Record struct Folder: Equatable {
    let name: String
    let children: [Folder]
  }

  @Documented @Union(.keyed, names: .snakeCase) enum Tool: Equatable {
    /// The weather in a city.
    case getWeather(cityName: String)
    case getTime
    @When("list", "ls") case listFiles(limit: Int? = nil)
    @Otherwise case unknown(JSONValue)
  }

  @Union(.keyed) enum One<Payload> { case runIt(Payload) }

  @Test(arguments: [SchemaDialect.standard, .openAI, .anthropic, .gemini])
  func eachCaseIsATool(dialect: SchemaDialect) throws {
    let decoder = DiscernDecoder()
    let tools = try decoder.tools(for: Tool.self, dialect: dialect)
    #expect(tools.map(\.name) == ["get_weather", "get_time", "list"])
    #expect(tools.map(\.description) == ["The weather in a city.", nil, nil])
    #expect(tools[0].schema == object(["city_name": string]))
    #expect(tools[1].schema["type"] == "object" && tools[1].schema["properties"] == [:])
    var random = SeededGenerator(seed: 1)
    for tool in tools {
      let arguments = Data(try random.document(fitting: tool.schema).description.utf8)
      #expect(try decoder.decodeWithReport(Tool.self, from: arguments, tag: tool.name).issues == [])
    }
  }

  @Test func aPayloadTypeIsTheRootOfItsSchema() throws {
    let tool = try #require(DiscernDecoder().tools(for: One<Folder?>.self, dialect: .openAI).first)
    #expect(try tool.name == "runIt" && tool.schema == schema(Folder.self, .openAI))
    let documented = try DiscernDecoder().tools(for: One<Folder>.self)
    #expect(documented.first?.description == "A folder and those below it.")
  }

  @Test func whatCannotBeAToolIsAnError() {
    func error(_ type: (some Decodable).Type, _ dialect: SchemaDialect) -> SchemaError? {
      #expect(throws: SchemaError.self) { try DiscernDecoder().tools(for: type, dialect: dialect) }
    }
    #expect(error(Folder.self, .standard)?.reason.contains("@Union(.keyed)") == true)
    for dialect in [SchemaDialect.standard, .openAI, .gemini] {
      #expect(error(One<String>.self, dialect)?.path == "$.runIt")
    }
    #expect(error(One<Holder<Date>>.self, .openAI)?.path == "$.runIt.value")
  }

  @Test(arguments: Coders.allCases, ["", " \n", "{}"])
  func anEmptyTextIsAnEmptyObject(coders: Coders, text: String) throws {
    let (decoder, data) = (coders.decoder(), Data(text.utf8))
    #expect(try decoder.decode(Tool.self, from: data, tag: "get_time") == .getTime)
    #expect(try decoder.decode(Tool.self, from: data, tag: "ls") == .listFiles())
    #expect(try decoder.decode(Tool.self, from: data, tag: "new") == .unknown([:]))
    let error = #expect(throws: DecodingError.self) {
      try decoder.decode(Tool.self, from: data, tag: "get_weather")
    }
    #expect(error.map { DecodingFailure($0, in: data).path } == "$.city_name")
    var partial = PartialDecoder<Tool>(using: decoder, tag: "list")
    try partial.append(text)
    #expect(try partial.finish() == .listFiles())
    let embedded = try coders.encode([text])
    #expect(
      try coders.decode([Embedded<[String: Int]>].self, embedded).map(\.wrappedValue) == [[:]])
  }

  @Test func argumentsGrowUnderTheirTag() throws {
    var partial = PartialDecoder<Tool>(tag: "get_weather")
    #expect(try partial.current() == nil)
    try partial.append(#"{"city_name":"Os"#)
    #expect(try partial.current() == .getWeather(cityName: "Os"))
    #expect(throws: DecodingError.self) { try partial.finish() }
    try partial.append(#"lo"}"#)
    #expect(try partial.finish() == .getWeather(cityName: "Oslo"))

    var untaggable = PartialDecoder<Folder>(tag: "a")
    try untaggable.append("{")
    #expect(throws: DecodingError.self) { try untaggable.current() }
  }
}
