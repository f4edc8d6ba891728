import Foundation

/// Finds values of a model, by decoding documents that fit its schema.
struct SampleSet<Value: Decodable> {
  /// An object whose keys are still to be varied, in a document that decodes.
  private struct Site {
    let branch: Branch
    let path: [_PathStep]
    let document: JSONValue
  }

  private let decoder: DiscernDecoder
  private let schemas: ModelSchemas
  private let root: SampleSchema
  private var pending: ArraySlice<Site> = []
  private var visited: Set<Branch> = []
  private var seen: Set<JSONValue> = []
  private var values: [Value] = []
  /// Why the last document did not decode.
  private var failure: DecodingFailure?

  private var sampler: Sampler { schemas.sampler }

  init(using decoder: DiscernDecoder) {
    self.decoder = decoder
    schemas = ModelSchemas(TypeCatalog(decoder: decoder, dialect: .standard))
    root = schemas.schema(of: Value.self)
  }

  /// The fullest value that passes the model's own rules.
  mutating func first() throws -> Value {
    do { _ = try sampler.filled(root) } catch { throw error.at("$") }
    for document in candidates(of: root, as: nil) {
      if let value: Value = decode(document) { return value }
    }
    throw refusal(at: [])
  }

  /// Values of a schema, the fullest first. One that cannot be made is no candidate.
  private func candidates(of schema: SampleSchema, as branch: Branch?) -> some Sequence<JSONValue> {
    let filled = (0..<8).lazy.map { [sampler] in
      try? sampler.filled(schema, as: branch, variant: $0)
    }
    let smallest = (0..<8).lazy.map { [sampler] in
      try? sampler.smallest(of: schema, as: branch, variant: $0)
    }
    let (full, bare): (JSONValue, JSONValue) = (filled[0] ?? .null, smallest[0] ?? .null)
    // `validate()` may want some of the optional keys, and not all.
    let optional = (full.members ?? []).filter { bare[$0.key] == nil }.lazy
    let all: [AnySequence<JSONValue?>] = [
      AnySequence(filled), AnySequence(optional.map { full.setting(nil, at: [.key($0.key)]) }),
      AnySequence(smallest), AnySequence(optional.map { bare.setting($1, at: [.key($0)]) }),
    ]
    return all.joined().lazy.compactMap { $0 }
  }

  /// Values that together show each variation of each object once.
  mutating func all() throws -> [Value] {
    for change in try changes(of: root, at: []) { try add(change, to: .null) }
    while let site: Site = pending.popFirst(), let rules: ObjectRules = site.branch.object {
      var lists: [[Change]] = []
      for property in sampler.properties(of: rules) {
        let path: [_PathStep] = site.path + [.key(property.key)]
        let absence: [Change] = property.isRequired ? [] : [Change(at: path, to: nil)]
        let all: [Change] = try changes(of: property.schema, at: path)
        // The variations are tried in order, so each set is first and each nil is last.
        lists.append(
          all.filter { !isNew($0) && (absence.isEmpty || $0.value?.json.isNull != true) } + absence)
        for change in all where isNew(change) { try add(change, to: site.document) }
      }
      var refused: [Change] = []
      Change.tryInGroups(lists) {
        keep(site.document.applying($0, to: site.path))
      } alone: {
        refused.append($0)
      }
      // What `validate()` refuses beside the other keys, it may take without them.
      let bare: [Change] = rules.properties.filter { !$0.isRequired }.map {
        Change(at: [.key($0.key)], to: nil)
      }
      for change in refused { _ = keep(site.document.applying(bare + [change], to: site.path)) }
    }
    guard !values.isEmpty else { throw refusal(at: []) }
    return values
  }

  private func changes(of schema: SampleSchema, at path: [_PathStep]) throws -> [Change] {
    let variations: Variations = sampler.variations(of: schema)
    if let refusal: Refusal = variations.refusal { throw refusal.at(Self.spelling(of: path)) }
    return variations.values.map { Change(at: path, to: $0) }
  }

  private func isNew(_ change: Change) -> Bool {
    change.value?.object.map { !visited.contains($0.branch) } ?? false
  }

  /// Keeps a document with the change. An object in it is filled in, and its keys are varied later.
  private mutating func add(_ change: Change, to base: JSONValue) throws {
    let document: JSONValue = base.setting(change.value?.json, at: change.path)
    guard let (schema, branch) = change.value?.object else {
      _ = keep(document)
      return
    }
    let path: [_PathStep] = change.innerPath
    guard path.count <= Sampler.mostDepth, visited.count < Sampler.mostValues else {
      throw SchemaError(
        path: Self.spelling(of: path),
        reason: "samples may show \(Sampler.mostValues) types, nested \(Sampler.mostDepth) deep")
    }
    visited.insert(branch)
    let isEmbedded: Bool = document.value(at: path)?.kind == .string
    for object in candidates(of: schema, as: branch) {
      let changed: JSONValue = document.setting(
        isEmbedded ? JSONValue(object.description) : object, at: path)
      if keep(changed) {
        return pending.append(Site(branch: branch, path: path, document: changed))
      }
    }
    throw refusal(at: path)
  }

  /// Adds the value of a document unless it is there already, and tells whether it decodes.
  private mutating func keep(_ document: JSONValue) -> Bool {
    guard !seen.contains(document) else { return true }
    guard let value: Value = decode(document) else { return false }
    seen.insert(document)
    values.append(withOwnID(document).flatMap { decode($0) } ?? value)
    return true
  }

  /// A list on a screen needs a different `id` in each of its rows.
  private func withOwnID(_ document: JSONValue) -> JSONValue? {
    guard document["id"]?.isNull == false, !values.isEmpty,
      let schema: SampleSchema = root.branch(of: document)?.object?[listed: "id"]?.schema,
      schema.branches.count == 1, schema.branches[0].constants == nil,
      schema.branches[0].object == nil,
      let id: JSONValue = try? sampler.smallest(
        of: schema, variant: values.count + 2 * Sampler.firstAscending)
    else { return nil }
    return document.setting(id, at: ["id"])
  }

  private mutating func decode(_ document: JSONValue) -> Value? {
    let data = Data(document.description.utf8)
    do {
      return try decoder.decode(Value.self, from: data)
    } catch {
      failure = DecodingFailure(error, in: data)
      return nil
    }
  }

  private func refusal(at path: [_PathStep]) -> SchemaError {
    SchemaError(
      path: failure?.path ?? Self.spelling(of: path),
      reason:
        "\(Value.self) refuses every sample that was tried (\(failure?.reason ?? "no value fits")); "
        + "say the rule with @Check, or conform the type to SchemaProviding with \"examples\"")
  }

  private static func spelling(of path: [_PathStep]) -> String {
    "$" + path.map { $0.key.map(JSONPath.step) ?? "[*]" }.joined()
  }
}
