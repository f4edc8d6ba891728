import Discern
import DiscernTestSupport
import DiscernTesting
import Testing

@Suite struct MismatchTests {
  @Record struct Line {
    var sku: String
    var price: Int
  }

  @Union(.scalar) enum Status {
    case open, paid
    @Otherwise case other(String)
  }

  @Record struct Order {
    var id: Int
    var note: String
    var status: Status
    var lines: [Line]
    var trackingCode: String?
  }

  struct PlainOrder: Decodable {
    struct Line: Decodable {
      var sku: String
      var price: Int
    }
    enum Status: String, Decodable { case open, paid }

    var id: Int
    var note: String
    var status: Status
    var lines: [Line]
    var trackingCode: String?
  }

  static let rightOrder: String = object([
    "id": integer, "note": string, "status": #"{"enum": ["open", "paid"]}"#,
    "lines": array(object(["sku": string, "price": integer])), "trackingCode?": nullableString,
    "unread?": object(["a": string]),
  ])
  static let otherOrder: String = object([
    "id": integer, "note?": nullableString,
    "status": #"{"enum": ["refunded", "open", "paid", "void"]}"#,
    "lines": array(object(["sku": string, "price": number])), "tracking_code?": string,
  ])

  @Test(arguments: Coders.allCases) func aRightModelHasNone(coders: Coders) throws {
    #expect(try check(Order.self, Self.rightOrder, using: coders.decoder()) == [])
    #expect(try check(PlainOrder.self, Self.rightOrder, using: coders.decoder()) == [])
    #expect(try check(JSONValue.self, Self.rightOrder, using: coders.decoder()) == [])
  }

  @Test(arguments: Coders.allCases) func eachCauseGivesOneAndHidesNoOther(coders: Coders) throws {
    #expect(
      try check(Order.self, Self.otherOrder, using: coders.decoder()) == [
        "fails $.lines[].price", "fails $.note", "neverSent $.trackingCode", "unknownTag $.status",
      ])
    #expect(
      try check(PlainOrder.self, Self.otherOrder, using: coders.decoder()) == [
        "fails $.lines[].price", "fails $.note", "fails $.status", "neverSent $.trackingCode",
      ])
  }

  @Test func descriptionsSayWhatTheSpecAllows() throws {
    let found = try APISpec(Self.otherOrder).mismatches(of: Order.self, with: "#")
    #expect(
      found.map(\.description) == [
        "$.note: the spec allows a missing key or null, but decoding fails: the key is missing",
        #"$.status: the spec allows "refunded" or "void", but the model has no case for that: unknown tag "refunded" for Status"#,
        "$.lines[].price: the spec allows 1.5, but decoding fails: expected Int, found 1.5",
        #"$.trackingCode: the spec has no such key, but the model reads it; the spec has "tracking_code""#,
      ])
  }

  @Test(arguments: Coders.allCases) func theKeyStrategyCounts(coders: Coders) throws {
    struct Photo: Decodable {
      var createdBy: String
      var altText: String?
      var imageURL: String?
    }
    let decoder = coders.decoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    let schema = object(["created_by?": string, "alt_text?": integer, "image_url?": string])
    #expect(
      try check(Photo.self, schema, using: decoder) == [
        "fails $.alt_text", "fails $.created_by", "neverSent $.imageURL",
      ])
  }

  @Test func aRequiredKeyThatTheSpecLacksHidesNothing() throws {
    struct Ticket: Decodable {
      enum Level: String, Decodable { case low, high }
      var levl: Level
      var owner: PlainOrder.Line
      var count: Int
    }
    let schema = object(["level": #"{"enum": ["low", "high"]}"#, "owner": string, "count": number])
    let found = try check(Ticket.self, schema)
    #expect(found == ["fails $.count", "fails $.levl", "fails $.owner"])
  }

  @Record struct Pair {
    var first: Line
    var second: [String: Line]
  }

  @Test func aTypeThatIsUsedTwiceGivesOne() throws {
    let line = object(["sku?": string, "price": integer])
    let schema = object([
      "first": line, "second": #"{"type": "object", "additionalProperties": \#(line)}"#,
    ])
    #expect(try check(Pair.self, schema) == ["fails $.first.sku"])
    #expect(
      try check([String: Line].self, #"{"type": "object", "additionalProperties": \#(line)}"#) == [
        "fails $.*.sku"
      ])
  }

  @Record struct Cart {
    @Lossy var lines: [Line]
    @Lossy var total: Int?
  }

  @Test func whatLossyDropsIsFound() throws {
    let schema = object([
      "lines": array(object(["sku?": string, "price": number])), "total": number,
    ])
    #expect(
      try check(Cart.self, schema) == [
        "loses $.lines[].price", "loses $.lines[].sku", "loses $.total",
      ])
  }

  @Union(tag: "type") enum Payment {
    case card(last4: String)
    case bank(iban: String)
    @Otherwise case other(JSONValue)
  }

  @Test func everyBranchIsTried() throws {
    let schema = array(
      """
      {"oneOf": [\(object(["type": #"{"const": "card"}"#, "last4": string])),
                 \(object(["type": #"{"const": "bank"}"#, "iban": nullableString])),
                 \(object(["type": #"{"const": "cash"}"#]))]}
      """)
    #expect(try check([Payment].self, schema) == ["fails $[].iban", "unknownTag $[].type"])
  }

  @Test func aTagInAFlatObjectSelectsEachCase() throws {
    let schema = object(["type": #"{"enum": ["card", "bank"]}"#, "last4": string, "iban": integer])
    #expect(try check(Payment.self, schema) == ["fails $.iban"])
  }

  @Record struct Point {
    var x: Int
    var y: Int
  }

  @Union(.untagged) enum Shape {
    case line(Line)
    case point(Point)
    case name(String)
  }

  @Test func anUntaggedUnionFailsWhereItsNearestCaseDoes() throws {
    let schema = """
      {"anyOf": [\(object(["sku": string, "price": integer])), \(string),
                 \(object(["x": integer, "y?": integer]))]}
      """
    #expect(try check(Shape.self, schema) == ["fails $.y"])
    #expect(try check([Shape].self, array(object(["radius": integer]))) == ["fails $[]"])
  }

  @Test func oneTypeMayHaveSeveralCauses() throws {
    struct Two: Decodable {
      var first: PlainOrder.Line
      var second: PlainOrder.Line
    }
    let schema = object([
      "first": object(["sku": nullableString, "price": number]),
      "second": object(["price": string]),
    ])
    #expect(
      try check(Two.self, schema) == [
        "fails $.first.price", "fails $.first.sku", "fails $.second.price", "fails $.second.sku",
      ])
    #expect(try check(Two.self, array(schema)) == ["fails $"])
  }

  @Record struct Post {
    enum Letter: String, Codable { case a, b, d }

    @Check(.count(...3)) var tags: [String]
    @Check(.length(...20)) var secret: String
    @Check(.length(...20)) var code: String
    var letter: Letter
  }

  @Test func longValuesAndEachAlternativeOfAPatternAreTried() throws {
    let schema = object([
      "tags": array(string), "secret": #"{"type": "string", "format": "password"}"#,
      "code": #"{"type": "string", "pattern": "^[A-Z]{2,40}$"}"#,
      "letter": #"{"type": "string", "pattern": "^(a|b|c|d)$"}"#,
    ])
    #expect(
      try check(Post.self, schema) == [
        "fails $.code", "fails $.letter", "fails $.secret", "fails $.tags",
      ])
  }

  @Test func anOpenEnumMayStandForAnyString() throws {
    #expect(try check([Status].self, array(string)) == [])
    #expect(try check([PlainOrder.Status].self, array(string)) == ["fails $[]"])
  }

  @Test func theEdgesOfNumbersAndFormatsAreTried() throws {
    struct Reading: Decodable {
      var small: Int32
      var count: UInt
      var level: UInt8
      var id: UUID
      var at: Date
      var link: URL
    }
    func schema(_ small: String, _ count: String, _ link: String) -> String {
      object([
        "small": #"{"type": "integer", "format": "\#(small)"}"#, "count": count,
        "level": #"{"type": "integer", "minimum": 0, "exclusiveMaximum": 256}"#,
        "id": #"{"type": "string", "format": "uuid"}"#,
        "at": #"{"type": "string", "format": "date-time"}"#, "link": link,
      ])
    }
    let right = schema(
      "int32", #"{"type": "integer", "minimum": 0}"#, #"{"type": "string", "format": "uri"}"#)
    #expect(try check(Reading.self, right) == [])
    #expect(
      try check(Reading.self, schema("int64", integer, string)) == [
        "fails $.count", "fails $.link", "fails $.small",
      ])
    let wholeSeconds = DiscernDecoder()
    let formatter = DateFormatter()
    formatter.dateFormat = "yyyy-MM-dd'T'HH:mm:ssZZZZZ"
    wholeSeconds.dateDecodingStrategy = .formatted(formatter)
    #expect(try check(Reading.self, right, using: wholeSeconds) == ["fails $.at"])
  }

  @Test func ownCodeAndItsErrorsAreFollowed() throws {
    struct Negative: Error {}
    struct Account: Decodable {
      enum Keys: CodingKey { case profile, name, nick, balance }

      init(from decoder: any Decoder) throws {
        let all = try decoder.container(keyedBy: Keys.self)
        let profile = try all.nestedContainer(keyedBy: Keys.self, forKey: .profile)
        _ = try (profile.decode(String.self, forKey: .name), profile.contains(.nick))
        guard try all.decode(Int.self, forKey: .balance) >= 0 else { throw Negative() }
      }
    }
    let schema = object(["profile": object(["name": nullableString]), "balance": integer])
    #expect(
      try check(Account.self, schema) == [
        "fails $.balance", "fails $.profile.name", "neverSent $.profile.nick",
      ])
  }

  @Record struct Event {
    @WireKey(["actor", "login"]) var login: String
    @WireKey(["actor", "mail"]) var mail: String?
    @WireKey("new", "old") var value: Int?
  }

  @Test func pathsAndAlternativesAreFollowed() throws {
    let schema = object(["actor": object(["login?": string]), "old?": integer])
    #expect(try check(Event.self, schema) == ["fails $.actor.login", "neverSent $.actor.mail"])
  }

  @Record struct Call { @Embedded var arguments: Line }

  @Test func jsonInsideAStringIsChecked() throws {
    let inner = object(["sku": string, "price": number])
    let schema = object([
      "arguments":
        #"{"type": "string", "contentMediaType": "application/json", "contentSchema": \#(inner)}"#
    ])
    #expect(try check(Call.self, schema) == ["fails $.arguments.price"])
  }

  @Test func conditionsKeepTheExamplesValid() throws {
    struct Contact: Decodable {
      var email: String?
      var phone: Int?
      var zip: Int?
    }
    let schema = object(
      ["email?": string, "phone?": string, "zip?": string, "city?": string],
      """
      "oneOf": [{"required": ["email"]}, {"required": ["phone"]}],
      "dependentRequired": {"zip": ["city"]}
      """)
    #expect(try check(Contact.self, schema) == ["fails $.phone", "fails $.zip"])
  }

  @Test func anObjectThatAnOuterConditionForbidsIsNotVaried() throws {
    struct Outer: Decodable {
      struct Inner: Decodable { var line: PlainOrder.Line? }
      var inner: Inner
    }
    let inner = object(["line?": object(["sku": string, "price": number])])
    let condition = #""not": {"properties": {"inner": {"required": ["line"]}}}"#
    #expect(try check(Outer.self, object(["inner": inner])) == ["fails $.inner.line.price"])
    #expect(try check(Outer.self, object(["inner": inner], condition)) == [])
  }

  @Test func aRecursiveSchemaEnds() throws {
    struct Tree: Decodable {
      var children: [Tree]
      var size: Int
    }
    let schema = object(["children": array(##"{"$ref": "#"}"##), "size": number])
    #expect(try check(Tree.self, schema) == ["fails $.size"])
  }

  @Test func aWideSchemaTakesFewDocuments() throws {
    struct Counted: Decodable {
      nonisolated(unsafe) static var count: Int = 0
      init(from decoder: any Decoder) throws {
        Self.count += 1
        _ = try [String: String?](from: decoder)
      }
    }
    let keys = (0..<2_000).map { "\"key\($0)\": \(nullableString)" }.joined(separator: ",")
    #expect(try check(Counted.self, #"{"type": "object", "properties": {\#(keys)}}"#) == [])
    #expect(Counted.count < 20)
  }

  @Test func aSchemaWithNoDocumentIsNamed() throws {
    struct Named: Decodable { var code: String? }
    struct Other: Decodable { var id: Int }
    let pattern = #""pattern": "^(?=.*[A-Z])(?!.*(.)\\1)(?=.*\\d.*\\d.*-).{40}(?<=Z)$""#
    let spec = try APISpec(object(["id": integer, "code?": #"{"type": "string", \#(pattern)}"#]))
    let error = #expect(throws: SchemaError.self) { try spec.mismatches(of: Named.self, with: "#") }
    #expect(error?.path == "$.code")
    #expect(error?.reason.hasSuffix("give the schema an example") == true)
    #expect(try spec.mismatches(of: Other.self, with: "#") == [])
  }

  static let shop: String = """
    openapi: 3.0.3
    info: {title: Shop, version: "1"}
    paths:
      /lines/{id}:
        get:
          operationId: getLine
          responses:
            "200":
              description: ""
              content: {application/json: {schema: {$ref: "#/components/schemas/Line"}}}
    components:
      schemas:
        Line:
          type: object
          required: [sku, price]
          properties:
            sku: {type: string, nullable: true}
            price: {type: integer}
    """

  @Test(
    .needsYAML,
    arguments: [
      "Line", "getLine", "#/components/schemas/Line", "/components/schemas/Line",
      "#/paths/~1lines~1{id}/get/responses/200",
    ])
  func aSchemaHasSeveralNames(name: String) throws {
    let spec = try APISpec(Self.shop, named: "shop.yaml")
    #expect(try spec.mismatches(of: Line.self, with: name).map(\.summary) == ["fails $.sku"])
  }

  @Test(.needsYAML) func aResponseMayLackAWriteOnlyKey() throws {
    let text = Self.shop.replacing("nullable: true", with: "writeOnly: true")
    let found = try APISpec(text, named: "shop.yaml").mismatches(of: Line.self, with: "Line")
    #expect(found.map(\.summary) == ["fails $.sku"])
  }

  @Test(.needsYAML) func aWrongNameSuggestsTheNearest() throws {
    let spec = try APISpec(Self.shop, named: "shop.yaml")
    let error = #expect(throws: SpecError.self) { try spec.mismatches(of: Line.self, with: "lin") }
    #expect(
      error?.description
        == #"shop.yaml: no schema or operation is named "lin"; the nearest is "Line""#)
    #expect(throws: SpecError.self) { try spec.mismatches(of: Line.self, with: "#/nothing") }
    #expect(throws: SpecError.self) { try spec.mismatches(of: Line.self, with: "#/info") }
  }

  @Test(.needsYAML) func overlaysApply() throws {
    let overlay = """
      overlay: 1.0.0
      info: {title: Fix, version: "1"}
      actions:
        - {target: $.components.schemas.Line.properties.sku.nullable, remove: true}
      """
    let spec = try withFiles(["shop.yaml": Self.shop, "fix.yaml": overlay]) {
      try APISpec(
        contentsOf: $0.appending(path: "shop.yaml"), overlays: [$0.appending(path: "fix.yaml")])
    }
    #expect(try spec.mismatches(of: Line.self, with: "Line") == [])
  }

  @Test func aFileThatIsNoSpecIsNamed() throws {
    let error = #expect(throws: SpecError.self) { try APISpec("{\n  \"a\" 1}") }
    #expect(error?.description.hasPrefix("spec.json:2:7: ") == true)
    let url = try #require(URL(string: "https://example.com/spec.json"))
    #expect(throws: SpecError.self) { try APISpec(contentsOf: url) }
  }
}
