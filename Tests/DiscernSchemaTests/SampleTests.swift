import DiscernMacros
import DiscernSchema
import DiscernTestSupport
import Testing

@Suite struct SampleTests {
  @Union(.scalar) enum Status: Hashable { case open, paid, void }

  @Union(tag: "type") enum Payment: Hashable {
    case card(last4: String, holder: String?)
    case cash
  }

  @Record struct Order: Hashable {
    var id: UUID
    var email: String
    @Check(.range(3...5)) var quantity: Int
    @Check(.pattern("^[A-Z]{3}-[0-9]{2}$")) var code: String
    var status: Status
    var payments: [Payment]
    var note: String?
    var parts: [Order]
  }

  struct Plain: Codable, Equatable {
    var homepage: URL
    var tags: Set<String>
    var scores: [String: Double]?
  }

  @Test func aSampleLooksLikeDataAndIsAlwaysTheSame() throws {
    let order = try DiscernDecoder().sample(of: Order.self)
    #expect(order.email == "user1@example.com")
    #expect((3...5).contains(order.quantity))
    #expect(order.note != nil && !order.payments.isEmpty)
    #expect(try DiscernDecoder().sample(of: Order.self) == order)
    let plain = try DiscernDecoder().sample(of: Plain.self)
    #expect(plain.homepage.host == "example.com")
    #expect(plain.tags.count == 2 && plain.scores?.isEmpty == false)
  }

  @Test func samplesShowEveryCaseAndEveryOptionalBothWays() throws {
    let orders = try DiscernDecoder().samples(of: Order.self)
    #expect(Set(orders.map(\.status)) == [.open, .paid, .void])
    #expect(Set(orders.map { $0.note == nil }) == [true, false])
    let payments = orders.flatMap(\.payments).map { payment in
      if case .card(_, let holder) = payment { holder == nil ? "card" : "held" } else { "cash" }
    }
    #expect(Set(payments) == ["card", "held", "cash"])
    #expect(orders.count < 12)
    #expect(Set(orders.map(\.id)).count == orders.count)
  }

  @Record struct Wide {
    var a: Status?
    var b: Status?
    var c: Status?
    var d: Status?
    var e: Status?
    var f: Bool?
  }

  @Test func theirNumberGrowsWithTheSumOfTheChoices() throws {
    #expect(try DiscernDecoder().samples(of: Wide.self).count <= 6)
  }

  struct Both: Error {}

  @Record struct Contact: Validating {
    var email: String?
    var phone: String?

    func validate() throws { if (email == nil) == (phone == nil) { throw Both() } }
  }

  @Record struct Impossible: Validating {
    var id: Int

    func validate() throws { throw Both() }
  }

  @Test func aSamplePassesValidate() throws {
    #expect(try DiscernDecoder().sample(of: Contact.self).phone != nil)
    let contacts = try DiscernDecoder().samples(of: Contact.self)
    #expect(Set(contacts.map { $0.email == nil }) == [true, false])
    #expect(throws: SchemaError.self) { try DiscernDecoder().sample(of: Impossible.self) }
  }

  @Record struct Secret {
    @Check(.pattern(#"^(?=.*[A-Z])(?!.*(.)\1)(?=.*\d.*\d.*-).{40}(?<=Z)$"#)) var code: String
  }

  @Record struct Period: Validating {
    var start: Date
    var end: Date

    func validate() throws { if end <= start { throw Both() } }
  }

  @Test func aRangeGetsItsEndsInOrder() throws {
    let periods = try DiscernDecoder().sample(of: [Period].self)
    #expect(periods.map { $0.start < $0.end } == [true, true])
  }

  @Test func aPatternWithNoSampleIsNamed() {
    let error = #expect(throws: SchemaError.self) { try DiscernDecoder().sample(of: Secret.self) }
    #expect(error?.path == "$.code")
  }

  @Test(.enabled(if: SchemaValidator.isAvailable)) func aValidatorAcceptsEverySample() throws {
    func claim<Value: Codable>(_ type: Value.Type) throws -> SchemaValidator.Claim {
      let values = try DiscernDecoder().samples(of: type) + [DiscernDecoder().sample(of: type)]
      return .init(
        "\(type)", try DiscernDecoder().schema(for: type),
        fits: try values.map { try JSONValue(encoding: $0) })
    }
    let claims = try [claim(Order.self), claim(Plain.self), claim([String: Payment?].self)]
    #expect(try SchemaValidator.objections(to: claims) == [])
  }
}
