import DiscernMacros
import DiscernTestSupport
import Observation
import Testing

@Suite struct ClassTests {
  @Record(names: .snakeCase) final class Node {
    let nodeID: Int
    @Lossy var tags: [String] = []
    var next: Node?
    @Extras var rest: [String: JSONValue] = [:]

    init(id: Int) { nodeID = id }
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Record @Observable final class Settings {
    var theme = "light"
    @WireKey("font_size") @Check(.range(8...)) var fontSize = 12
    var accent: String?
    @WireKey(nil) var isDirty = false
    @ObservationIgnored @Lenient var retries = 3
    @ObservationIgnored @Ignored var log: [String] = []
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @MainActor @Observable @Record final class Screen {
    var title: String
    let id: Int

    init(title: String) { (self.title, id) = (title, 0) }
  }

  @Record final class Box<Value> {
    let value: Value

    init(_ value: Value) { self.value = value }
  }

  @Record final class Object: NSObject { var count = 1 }

  @Record final class Listed: Decodable, Sendable {
    let a: Int
    let b: String
  }

  @Test(arguments: Coders.allCases) func codesItsProperties(_ coders: Coders) throws {
    let json = #"{"next":{"node_id":2,"tags":[]},"node_id":1,"tags":["a"],"z":true}"#
    let node = try coders.decode(Node.self, json)
    #expect(node.next?.nodeID == 2 && node.rest == ["z": true])
    #expect(try coders.encode(node) == json)
    #expect(try coders.encode(coders.decode(Box<Int>.self, #"{"value":1}"#)) == #"{"value":1}"#)
    #expect(try coders.decode(Object.self, #"{"count":2}"#).count == 2)
    #expect(try coders.decode(Listed.self, #"{"a":2,"b":""}"#).a == 2)
    coders.expectFailure(Node.self, #"{"node_id":1,"next":{}}"#, at: "$.next.node_id")
  }

  @Test func keepsItsInitializers() {
    #expect(Node(id: 4).nodeID == 4 && Object().count == 1)
    #expect(Box(Mirror.self).value == Mirror.self)
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test(arguments: Coders.allCases) func standsBesideObservable(_ coders: Coders) async throws {
    let settings = try coders.decode(
      Settings.self, #"{"font_size":9,"isDirty":true,"retries":"5"}"#)
    #expect(try coders.encode(settings) == #"{"font_size":9,"retries":5,"theme":"light"}"#)
    #expect(!settings.isDirty && Settings().theme == "light")
    coders.expectFailure(Settings.self, #"{"font_size":1}"#, at: "$.font_size")
    await confirmation { changed in
      withObservationTracking {
        _ = settings.isDirty
      } onChange: {
        changed()
      }
      settings.isDirty = true
    }
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @MainActor @Test(arguments: Coders.allCases) func mayBelongToTheMainActor(_ coders: Coders) throws
  {
    let json = #"{"id":3,"title":"a"}"#
    #expect(try coders.encode(coders.decode(Screen.self, json)) == json)
  }

  @Test func aCycleIsAnError() {
    let node = Node(id: 1)
    node.next = node
    defer { node.next = nil }
    #expect(throws: EncodingError.self) { try DiscernEncoder().encode(node) }
  }
}
