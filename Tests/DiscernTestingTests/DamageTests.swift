import Discern
import DiscernTestSupport
import DiscernTesting
import Testing

/// A compiled model cannot change, so each damage is done to its schema, the other way round.
@Suite struct DamageTests {
  @Union(.scalar) enum Role { case guest, member, owner }
  enum Currency: String, Codable, CaseIterable { case eur, usd }

  struct Money: Codable {
    var cents: Int
    var currency: Currency
    var label: String?
  }

  @Record struct Person {
    var id: Int
    var name: String
    var role: Role
    var age: Int?
    var manager: [Person]
  }

  @Union(tag: "type") enum Item {
    case book(title: String, pages: Int, isbn: String?)
    case gift(worth: Money, from: Person?)
  }

  @Record struct Address {
    var street: String
    var floor: Int?
  }

  @Record struct Basket {
    var number: Int
    var owner: Person
    var items: [Item]
    var addresses: [String: Address]
    var rows: [[Int]]
    var coupon: String?
  }

  private struct Damage {
    /// The way through the schema to an object that has the property.
    let pointer: [String]
    let key: String
    /// Each path at which the property can first be met.
    var paths: Set<String>
    let apply: (inout JSONValue) -> Void
  }

  private func damages(in root: JSONValue) -> [Damage] {
    var all: [String: Damage] = [:]
    func walk(_ schema: JSONValue, _ pointer: [String], _ path: String, _ open: Set<String>) {
      if let name = schema["$ref"]?.string?.split(separator: "/").last.map(String.init) {
        guard !open.contains(name), let target = root["$defs"]?[name] else { return }
        return walk(target, ["$defs", name], path, open.union([name]))
      }
      for keyword in ["anyOf", "oneOf"] {
        for (index, branch) in (schema[keyword]?.array ?? []).enumerated() {
          walk(branch, pointer + [keyword, "\(index)"], path, open)
        }
      }
      for (keyword, step) in [("items", "[]"), ("additionalProperties", ".*")] {
        if let inner = schema[keyword] { walk(inner, pointer + [keyword], path + step, open) }
      }
      for (key, property) in schema["properties"]?.members ?? [] {
        func add(_ name: String, _ apply: @escaping (inout JSONValue) -> Void) {
          let damage = Damage(pointer: pointer, key: key, paths: [], apply: apply)
          all["\(pointer)\(key)\(name)", default: damage].paths.insert("\(path).\(key)")
        }
        let required = schema["required"]?.array ?? []
        if required.contains(JSONValue(key)) {
          add("optional") { $0["required"] = JSONValue(required.filter { $0.string != key }) }
        }
        if key != "type" {
          add("misspelt") {
            $0["properties"]?[key] = nil
            $0["properties"]?[key + "x"] = property
            $0["required"] = JSONValue(
              required.map { $0.string == key ? JSONValue(key + "x") : $0 })
          }
        }
        if property["type"] == "integer" || property["type"]?[0] == "integer" {
          add("fraction") { $0["properties"]?[key] = ["type": "number"] }
        }
        if let values = (root["$defs"]?[key.capitalized] ?? property)["enum"]?.array {
          add("case") { $0["properties"]?[key] = ["enum": JSONValue(values + ["new"])] }
        }
        walk(property, pointer + ["properties", key], "\(path).\(key)", open)
      }
    }
    walk(root, [], "$", [])
    return all.sorted { $0.key < $1.key }.map(\.value)
  }

  private func changing(
    _ json: JSONValue, at pointer: ArraySlice<String>, by change: (inout JSONValue) -> Void
  )
    -> JSONValue
  {
    var json = json
    guard let step = pointer.first else {
      change(&json)
      return json
    }
    if var elements = json.array, let index = Int(step) {
      elements[index] = changing(elements[index], at: pointer.dropFirst(), by: change)
      return JSONValue(elements)
    }
    json[step] = json[step].map { changing($0, at: pointer.dropFirst(), by: change) }
    return json
  }

  @Test func eachDamageIsFoundAtItsPath() throws {
    let right = try DiscernDecoder().schema(for: Basket.self)
    #expect(try check(Basket.self, right.description) == [])
    let all = damages(in: right)
    #expect(all.count > 40)
    var random = SeededGenerator(seed: 24)
    var claims: [SchemaValidator.Claim] = []
    // Each damage alone, and then several in different objects at once.
    var trials = all.map { [$0] }
    for _ in 0..<10 {
      var objects: Set<[String]> = []
      // A misspelt key hides what is below it, since the model no longer gets there.
      let leaves = all.filter {
        [
          "cents", "currency", "label", "id", "name", "role", "age", "title", "pages", "isbn",
          "street", "floor", "number", "coupon",
        ].contains($0.key)
      }
      trials.append(leaves.shuffled(using: &random).filter { objects.insert($0.pointer).inserted })
    }
    for trial in trials {
      let schema = trial.reduce(right) { changing($0, at: $1.pointer[...], by: $1.apply) }
      let found = try APISpec(schema.description).mismatches(of: Basket.self, with: "#")
      #expect(found.count == trial.count, "\(found)")
      for damage in trial {
        #expect(found.contains { damage.paths.contains($0.path) }, "\(damage.paths): \(found)")
      }
      claims.append(.init("\(trial.map(\.key))", schema, fits: found.map(\.example)))
    }
    if SchemaValidator.isAvailable { #expect(try SchemaValidator.objections(to: claims) == []) }
  }
}
