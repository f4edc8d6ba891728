import Discern
import DiscernTestSupport
import Testing

/// Codes the models that are generated from `workshop.yaml`.
@Suite struct GeneratedModelTests {
  private func isWrittenBack(_ type: (some Codable).Type, _ json: String, by coders: Coders) throws
    -> Bool
  {
    try coders.decode(JSONValue.self, coders.encode(coders.decode(type, json)))
      == coders.decode(JSONValue.self, json)
  }

  @Test(arguments: Coders.allCases) func aConstantIsOnlyTheInitializersDefault(coders: Coders)
    throws
  {
    #expect(try coders.encode(Workshop.Done()) == #"{"ok":true}"#)
    #expect(coders.failure(Workshop.Done.self, #"{"error":"denied"}"#) != nil)
    #expect(
      coders.failure(Workshop.Done.self, #"{"ok":false}"#)?.reason.contains(#""ok" to be true"#)
        == true)
    #expect(try coders.decode(Workshop.Passed.self, #"{"status":"new"}"#).status == "new")
  }

  @Test(arguments: Coders.allCases) func aCaseNeedsItsConstants(coders: Coders) throws {
    let (passed, failed) = (#"{"status":"ok"}"#, #"{"status":"failed"}"#)
    #expect(try coders.decode(Workshop.Outcome.self, passed) == .passed(.init()))
    #expect(try coders.decode(Workshop.Outcome.self, failed) == .failed(.init(status: "failed")))
    #expect(coders.failure(Workshop.PassedOrID.self, failed) != nil)
    #expect(
      try coders.decode(Workshop.Wrapped.self, #"{"result":\#(failed)}"#)
        == .bad(.init(result: .init(status: "failed"))))
  }

  @Test(arguments: Coders.allCases) func anyOfKeepsTheKeysOfAllObjects(coders: Coders) throws {
    #expect(
      try isWrittenBack(
        Workshop.Contact.self, #"{"email":"a","phone":"1","at":{"domain":"d","country":"c"}}"#,
        by: coders))
  }

  @Test(arguments: Coders.allCases) func everySubtypeIsACase(coders: Coders) throws {
    #expect(
      try coders.encode([Workshop.Switch.turnOff(.init()), .turnOn(.init())])
        == #"[{"op":"turnOff"},{"op":"turnOn"}]"#)
    let tools =
      #"[{"kind":"saw","teeth":1},{"kind":"jigsaw","volts":2},{"kind":"drill","bit":3},{"kind":"glue","price":4}]"#
    #expect(
      try coders.decode([Workshop.Tool].self, tools) == [
        .saw(.init(kind: .saw, teeth: 1)), .jigsaw(.init(kind: .jigsaw, volts: 2)),
        .drill(.init(kind: .drill, bit: 3)), .glue(.init(kind: .glue, price: 4)),
      ])
    #expect(try coders.decode(Workshop.Versioned.self, #"{"v":2}"#) == .second(.init()))
    #expect(
      try isWrittenBack([Workshop.Payment].self, #"[{"by":"sepa"},{"by":"ach"}]"#, by: coders))
    #expect(
      try coders.decode(Workshop.Payment.self, #"{"account":"a"}"#) == .sepa(.init(account: "a")))
  }

  @Test(arguments: Coders.allCases) func subtypesKeepTheirTagsAwayFromTheirBase(coders: Coders)
    throws
  {
    let json = #"[{"is":"dog"},{"is":"puppy"}]"#
    #expect(try coders.decode([Workshop.Dog].self, json) == [.dog, .puppy(.init())])
    #expect(try coders.decode([Workshop.Guest].self, json) == [.dog, .puppy(.init())])
    #expect(try coders.decode(Workshop.Guest.self, #"{"is":"Cat"}"#) == .cat(.init()))
  }

  @Test(arguments: Coders.allCases) func aRequiredNullIsWrittenBack(coders: Coders) throws {
    #expect(
      try isWrittenBack(
        Workshop.Task.self, #"{"title":"a","owner":null,"place":{"room":1,"desk":null}}"#,
        by: coders))
  }

  @Test(arguments: Coders.allCases) func aNamedSchemaKeepsItsType(coders: Coders) throws {
    let picture = try coders.decode(Workshop.Picture.self, #"{"kind":"logo","tick":{"price":1}}"#)
    #expect(picture.kind == Workshop.Kind.logo && picture.tick == Workshop.Tick(price: 1))
  }

  @Test(arguments: Coders.allCases) func enumsHaveTheirTextsAndNames(coders: Coders) throws {
    #expect(
      try coders.encode([Workshop.Zip.value01234, .value110, .true, .null])
        == #"["01234","1.10","True","NULL"]"#)
    #expect(
      try coders.encode([Workshop.Zone.utcPlus2, .utcMinus2, .minusTitle, .title, .m, .mUppercase])
        == #"["UTC+2","UTC-2","-title","title","m","M"]"#)
    #expect(try coders.encode([Workshop.Level.low, .high]) == "[0,1]")
  }

  @Test(arguments: Coders.allCases) func aNumberMayComeInAString(coders: Coders) throws {
    let (reading, issues) = try coders.report(
      Workshop.Reading.self, #"{"degrees":"-07","ages":["9007199254740993",null,2],"price":"+.10"}"#
    )
    #expect(
      reading
        == .init(degrees: -7, ages: [9_007_199_254_740_993, nil, 2], price: Decimal(string: "0.1")))
    #expect(issues.isEmpty)
    #expect(try coders.encode(Workshop.Reading(degrees: 1)) == #"{"degrees":1}"#)
    for text in ["", "1.5", "1x", "-", ".", "99999999999999999999"] {
      #expect(
        coders.failure(Workshop.Reading.self, #"{"degrees":"\#(text)"}"#)?.path == "$.degrees")
    }
  }

  @Test func aNumberKeepsItsDigits() throws {
    let json =
      #"{"degrees":0,"total":12345678901234567890.123456789,"count":18446744073709551615,"day":"2025-03-01"}"#
    #expect(
      try DiscernEncoder().text(
        of: DiscernDecoder().decode(Workshop.Reading.self, from: Data(json.utf8))) == json)
  }

  @Test func aTimeWithNoZoneIsReadInTheAssumedOne() throws {
    let decoder = DiscernDecoder()
    decoder.assumedTimeZone = .gmt
    let json = Data(#"{"degrees":0,"at":"1970-01-01T00:01:00"}"#.utf8)
    #expect(
      try decoder.decode(Workshop.Reading.self, from: json).at == Date(timeIntervalSince1970: 60))
  }

  @Test(arguments: Coders.allCases) func aTupleKeepsFurtherElements(coders: Coders) throws {
    let json = #"[["a"],["b","1970-01-01T00:00:00Z",1,2]]"#
    #expect(try isWrittenBack([Workshop.Route].self, json, by: coders))
    #expect(try coders.decode([Workshop.Route].self, json).map(\.rest) == [[], [1, 2]])
  }
}
