import DiscernMacros
import DiscernTestSupport

/// One generic model for each feature.
enum Composed {
  /// How many random models a test tries.
  static let rounds =
    ProcessInfo.processInfo.environment["DISCERN_MODEL_ROUNDS"].flatMap { UInt64($0) } ?? 150

  static var leaves: [any RandomModel.Type] {
    [
      Int.self, Double.self, Bool.self, String.self, JSONValue.self, Mood.self, Dated.self,
      Sparse.self, Plain<Int>.self, Defaults<String>.self, Checked.self,
    ]
  }

  /// The models that can be made of these two.
  static func models<A: RandomModel, B: RandomModel>(around _: A.Type, _: B.Type)
    -> [any RandomModel.Type]
  {
    var models: [any RandomModel.Type] = [
      [A].self, [String: A].self, Plain<A>.self, Defaults<A>.self, Paths<A, B>.self,
      Tolerant<A>.self, Adjacent<A, B>.self, Named<A>.self, Keyed<A, B>.self, Untagged<A, B>.self,
      Indexed<A, B>.self, Patched<A, B>.self, Bare<A>.self, Row<A, B>.self, Frame<A, B>.self,
      Shared<A>.self, Strict<A>.self,
    ]
    guard let keys = A.keys else { return models }
    func add(_ model: any RandomModel.Type, with own: Set<String>) {
      if own.isDisjoint(with: keys) { models += [model, model] }
    }
    add(Flat<A>.self, with: ["flatId"])
    add(Tagged<A>.self, with: ["kindTag", "stepCount"])
    add(MetaTagged<A>.self, with: ["meta.kind"])
    add(Open<A>.self, with: ["meta.open", otherKeys])
    if !keys.contains(otherKeys) {
      add(Maybe<A>.self, with: ["meta.maybe"])
      if let others = B.keys { add(Both<A, B>.self, with: others) }
    }
    return models
  }

  @Union(.scalar, names: .snakeCase)
  enum Mood: RandomModel, Hashable, CodingKeyRepresentable {
    case quiteCalm
    @When(3) case three
    @Otherwise case other(String)

    static func random(_ random: inout SeededGenerator) -> Self {
      [.quiteCalm, .three, .other("new")][random.below(3)]
    }
  }

  @Record struct Dated: RandomModel {
    @ISO8601 var madeAt: Date
    @UnixTime var seenAt: [Date]?

    static var keys: Set<String>? { ["madeAt"] }

    static func random(_ random: inout SeededGenerator) -> Self {
      let date = Date(timeIntervalSince1970: Double(random.below(1 << 30)))
      return Self(madeAt: date, seenAt: random.value() ? [date] : nil)
    }
  }

  @Record struct Sparse: RandomModel {
    let sparseValue: Int?

    static var keys: Set<String>? { ["sparseValue", mayBeEmpty] }

    static func random(_ random: inout SeededGenerator) -> Self {
      Self(sparseValue: random.optional())
    }
  }

  @Record(names: .snakeCase) struct Checked: RandomModel, Validating {
    @Check(.range(0...9)) let checkedDigit: Int
    @Check(.length(1...)) @Lossy var checkedName = "none"
    @Embedded var embeddedValue: JSONValue
    @Ignored var isSelected = false
    let byMood: [Mood: Int]

    static var keys: Set<String>? { ["checkedDigit"] }

    static func random(_ random: inout SeededGenerator) -> Self {
      Self(
        checkedDigit: random.below(7), checkedName: "a" + random.value(),
        embeddedValue: random.value(),
        byMood: [[.quiteCalm, .three][random.below(2)]: 1])
    }

    func validate() throws { if checkedDigit == 7 { throw CocoaError(.coderInvalidValue) } }
  }

  @Record(.array) struct Row<A: RandomModel, B: RandomModel>: RandomModel {
    let first: A
    @Lenient var count = 1
    let last: B?

    static var isExact: Bool { A.isExact && B.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      Self(first: random.value(), count: random.value(), last: random.optional())
    }
  }

  @Union(tag: 0)
  enum Frame<A: RandomModel, B: RandomModel>: RandomModel {
    case pair(A, second: B)
    case ping

    static var isExact: Bool { A.isExact && B.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      random.below(4) == 0 ? .ping : .pair(random.value(), second: random.value())
    }
  }

  @Record final class Shared<A: RandomModel>: RandomModel {
    let sharedValue: A

    init(_ value: A) { sharedValue = value }

    static var keys: Set<String>? { ["sharedValue"] }
    static var isExact: Bool { A.isExact }

    static func random(_ random: inout SeededGenerator) -> Self { Self(random.value()) }

    static func == (one: Shared, other: Shared) -> Bool { one.sharedValue == other.sharedValue }
  }

  /// It is never flattened, since it would report the keys of the parts behind it.
  @Record(unknownKeys: .report) struct Strict<A: RandomModel>: RandomModel {
    let strictValue: A

    static var isExact: Bool { A.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      Self(strictValue: random.value())
    }
  }

  /// Among `keys`, it says that a value may write none.
  private static let mayBeEmpty = "?"

  struct Plain<A: RandomModel>: RandomModel {
    let plainValue: A
    let plainNote: String?

    static var keys: Set<String>? { ["plainValue"] }
    static var isExact: Bool { A.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      Self(plainValue: random.value(), plainNote: random.optional())
    }
  }

  @Record(names: .snakeCase) struct Defaults<A: RandomModel>: RandomModel {
    let someValue: A?
    var retryCount = 3
    var pageLimit: Int? = 5

    static var keys: Set<String>? { ["someValue"] }
    static var isExact: Bool { A.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      Self(someValue: random.optional(), retryCount: random.value(), pageLimit: random.optional())
    }
  }

  @Record struct Paths<A: RandomModel, B: RandomModel>: RandomModel {
    @WireKey(["meta", "deep", "first"], "legacy") let first: A
    let between: Bool
    @WireKey(["meta", "second"]) let second: B?

    static var keys: Set<String>? { ["between"] }
    static var isExact: Bool { A.isExact && B.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      Self(first: random.value(), between: random.value(), second: random.optional())
    }
  }

  @Record struct Indexed<A: RandomModel, B: RandomModel>: RandomModel {
    @WireKey(["meta", "list", 2, "item"]) let last: A
    @WireKey(["meta", "list", 0]) let first: B?

    static var keys: Set<String>? { ["meta.list"] }
    static var isExact: Bool { A.isExact && B.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      Self(last: random.value(), first: random.optional())
    }
  }

  @Record struct Patched<A: RandomModel, B: RandomModel>: RandomModel {
    var patchedValue: Patch<A> = .absent
    @Boxed var boxedValue: B

    static var keys: Set<String>? { ["boxedValue"] }
    static var isExact: Bool { A.isExact && B.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      let patches: [Patch<A>] = [.absent, .null, .value(random.value())]
      return Self(patchedValue: patches[random.below(3)], boxedValue: random.value())
    }
  }

  @Record struct Tolerant<A: RandomModel>: RandomModel {
    @Lossy var lossyList: [A]
    @Lossy var lossyOne: A?
    @Lenient var lenientCount: Int

    static var keys: Set<String>? { ["lossyList"] }
    static var isExact: Bool { A.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      Self(lossyList: random.value(), lossyOne: random.optional(), lenientCount: random.value())
    }
  }

  @Record struct Flat<A: RandomModel>: RandomModel {
    @Flatten let inner: A
    let flatId: Int

    static var keys: Set<String>? { A.keys?.union(["flatId"]) }
    static var isExact: Bool { A.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      Self(inner: random.value(), flatId: random.value())
    }
  }

  @Record struct Maybe<A: RandomModel>: RandomModel {
    @WireKey(["meta", "maybe"]) let id: Int
    @Flatten let inner: A?

    static var keys: Set<String>? { A.keys?.union(["meta.maybe"]) }
    static var isExact: Bool { A.isExact && A.keys?.contains(mayBeEmpty) == false }

    static func random(_ random: inout SeededGenerator) -> Self {
      Self(id: random.value(), inner: random.optional())
    }
  }

  @Record struct Both<A: RandomModel, B: RandomModel>: RandomModel {
    @Flatten let first: A
    @Flatten let second: B

    static var keys: Set<String>? { A.keys?.union(B.keys ?? []) }
    static var isExact: Bool { A.isExact && B.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      Self(first: random.value(), second: random.value())
    }
  }

  @Record struct Open<A: RandomModel>: RandomModel {
    @WireKey(["meta", "open"]) let id: Int
    @Flatten let inner: A
    @Extras var rest: [String: JSONValue]

    static var keys: Set<String>? { A.keys?.union(["meta.open", otherKeys]) }
    static var isExact: Bool { A.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      Self(id: random.value(), inner: random.value(), rest: random.value())
    }
  }

  @Union(tag: "kind_tag")
  enum Tagged<A: RandomModel>: RandomModel {
    case inner(A)
    @When(2) case step(stepCount: Int, stepSize: Int? = 1)
    case nothing

    static var keys: Set<String>? { A.keys?.union(["kindTag", "stepCount"]) }
    static var isExact: Bool { A.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      switch random.below(5) {
      case 0: .nothing
      case 1: .step(stepCount: random.value(), stepSize: random.optional())
      default: .inner(random.value())
      }
    }
  }

  @Union(tag: ["meta", "kind"])
  enum MetaTagged<A: RandomModel>: RandomModel {
    case inner(A)
    @Otherwise case unknown(JSONValue)

    static var keys: Set<String>? { A.keys?.union(["meta.kind"]) }
    /// An unknown value also holds the keys of the parts around it.
    static var isExact: Bool { false }

    static func random(_ random: inout SeededGenerator) -> Self {
      random.below(3) == 0 ? .unknown(["meta": ["kind": "new"]]) : .inner(random.value())
    }
  }

  @Union(tag: "sort", content: ["meta", "body"])
  enum Adjacent<A: RandomModel, B: RandomModel>: RandomModel {
    case first(A)
    case second(labelledValue: B)
    case nothing

    static var keys: Set<String>? { ["sort"] }
    static var isExact: Bool { A.isExact && B.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      switch random.below(5) {
      case 0: .nothing
      case 1, 2: .first(random.value())
      default: .second(labelledValue: random.value())
      }
    }
  }

  @Union(tag: "block", content: .namedByTag)
  enum Named<A: RandomModel>: RandomModel {
    case item(A)
    case rule

    static var keys: Set<String>? { ["block"] }
    static var isExact: Bool { A.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      random.below(4) == 0 ? .rule : .item(random.value())
    }
  }

  @Union(.keyed)
  enum Keyed<A: RandomModel, B: RandomModel>: RandomModel {
    case firstKey(A)
    case secondKey(value: B)

    static var keys: Set<String>? { ["firstKey"] }
    static var isExact: Bool { A.isExact && B.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      random.value() ? .firstKey(random.value()) : .secondKey(value: random.value())
    }
  }

  @Union(.keyedOrScalar)
  enum Bare<A: RandomModel>: RandomModel {
    case bareKey
    case filledKey(A)

    static var keys: Set<String>? { ["bareKey"] }
    static var isExact: Bool { A.isExact }

    static func random(_ random: inout SeededGenerator) -> Self {
      random.value() ? .bareKey : .filledKey(random.value())
    }
  }

  @Union(.untagged)
  enum Untagged<A: RandomModel, B: RandomModel>: RandomModel {
    case first(A)
    case second(B)

    static var keys: Set<String>? { B.keys.flatMap { A.keys?.union($0) } }
    static var isExact: Bool { false }

    static func random(_ random: inout SeededGenerator) -> Self {
      random.value() ? .first(random.value()) : .second(random.value())
    }
  }
}
