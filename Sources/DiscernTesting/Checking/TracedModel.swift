import Foundation

/// The keys and indexes that lead to a value of a document.
typealias Path = [_PathStep]

/// What a model did with one document.
struct Trace {
  /// The keys that a record asked an object for, or one key that a type's own code asked for.
  struct Lookup: Hashable {
    let reader: ObjectIdentifier
    /// Empty for a record.
    let name: String
    let keys: [ModelKey]

    static func == (left: Lookup, right: Lookup) -> Bool {
      left.reader == right.reader && left.name == right.name
    }

    func hash(into hasher: inout Hasher) {
      hasher.combine(reader)
      hasher.combine(name)
    }
  }

  /// A failure, a drop or an unknown tag.
  struct Fault: Hashable {
    let kind: Mismatch.Kind
    /// Its keys may still be the model's names, which a key strategy has made.
    var path: Path
    var reason: String
    /// The untagged union that took no case. `path` is then where the nearest case failed.
    var union: Path?

    static func == (left: Fault, right: Fault) -> Bool {
      left.kind == right.kind && left.path == right.path
    }

    func hash(into hasher: inout Hasher) { hasher.combine(path) }
  }

  /// By the path of the object.
  var lookups: [Path: [Lookup]] = [:]
  var faults: [Fault] = []
}

/// One property of a model.
struct ModelKey {
  /// The alternative places of its value.
  let paths: [Path]
  /// Whether the key strategy does not apply.
  let isWireName: Bool
  let type: Any.Type?
}

/// A type and the decoder that a program decodes it with.
final class TracedModel {
  /// The issues that are mismatches. Nil stands for an error.
  private static let kinds: [DecodingIssue.Kind?: Mismatch.Kind] = [
    nil: .fails, .dropped: .loses, .unknownTag: .unknownTag,
  ]

  let decoder: JSONDecoder
  /// Whether the type takes a tag from outside, and knows this one.
  let knowsTag: (String) -> Bool?
  private let run: (Data, _ tag: String?, _ focus: [any CodingKey]) -> DecodingTrace
  /// It holds each description, so that no other gets its identifier.
  private var records: [ObjectIdentifier: (description: AnyObject, lookup: Trace.Lookup)] = [:]

  init<Value: Decodable>(_ type: Value.Type, decoder: JSONDecoder) {
    self.decoder = decoder
    knowsTag = { namedDecoding(of: type)?.knows($0) }
    run = { DecodingTrace(of: type, in: $0, tag: $1, below: $2, using: decoder) }
  }

  /// Decodes a document. Only the lookups at `focus` and below it are listed.
  func trace(_ document: Data, tag: String?, below focus: Path) -> Trace {
    let raw: DecodingTrace = run(document, tag, focus.map(\.codingKey))
    var trace = Trace()
    var listings: [(reader: ObjectIdentifier, object: Path)] = []
    var causes: [DecodingTrace.Cause] = []
    for event in raw.events {
      switch event {
      case .key(let name, let type, let reader, let object):
        let key = ModelKey(paths: [[.key(name)]], isWireName: false, type: type)
        trace.lookups[Path(object), default: []].append(
          Trace.Lookup(reader: ObjectIdentifier(reader), name: name, keys: [key]))
      case .record(let description, let object):
        trace.lookups[Path(object), default: []].append(lookup(of: description))
      case .listing(let reader, let object):
        listings.append((ObjectIdentifier(reader), Path(object)))
      case .cause(let cause): causes.append(cause)
      }
    }
    // Code that goes through all keys is a dictionary, and asks for none in particular.
    for (reader, object) in listings {
      let others: [Trace.Lookup]? = trace.lookups[object]?.filter { $0.reader != reader }
      trace.lookups[object] = others?.isEmpty == true ? nil : others
    }
    trace.faults = raw.faults.compactMap { fault in
      Self.kinds[fault.kind].map {
        following(causes, from: Trace.Fault(kind: $0, path: Path(fault.path), reason: fault.reason))
      }
    }
    return trace
  }

  /// The causes come from the inside out, so this goes through them backwards.
  private func following(_ causes: [DecodingTrace.Cause], from fault: Trace.Fault) -> Trace.Fault {
    var fault: Trace.Fault = fault
    for cause in causes.reversed() where cause.places.contains(where: { Path($0) == fault.path }) {
      guard cause.isOfUnion || fault.union == nil || cause.inner.count > fault.path.count else {
        continue
      }
      if cause.isOfUnion, fault.union == nil { fault.union = fault.path }
      if cause.isOfUnion, let reason: String = cause.reason {
        fault.reason = "the value fits no case of its union, and the nearest says: \(reason)"
      } else {
        fault.reason = cause.reason ?? fault.reason
      }
      fault.path = Path(cause.inner)
    }
    return fault
  }

  private func lookup(of description: AnyObject) -> Trace.Lookup {
    let reader = ObjectIdentifier(description)
    if let known: Trace.Lookup = records[reader]?.lookup { return known }
    let keys: [ModelKey] = ((description as? _RecordDescription)?.fields ?? []).filter(\.isRead).map
    {
      ModelKey(paths: $0.key.paths, isWireName: $0.key.isWireName, type: $0.type)
    }
    let lookup = Trace.Lookup(reader: reader, name: "", keys: keys)
    records[reader] = (description, lookup)
    return lookup
  }

  /// The one of an object's keys that the model knows by a name, or else the key that would be.
  func wireKey(for name: String, among keys: @autoclosure () -> [String], under path: Path)
    -> String
  {
    switch decoder.keyDecodingStrategy {
    case .convertFromSnakeCase:
      let keys: [String] = keys()
      let snake: String = KeyCase.toSnakeCase(name)
      // `imageURL` is never read from `image_url`, so that key is not the model's.
      return keys.first { KeyCase.fromSnakeCase($0) == name }
        ?? (keys.contains(snake) ? name : snake)
    case .custom(let convert):
      return keys().first { convert(path.map(\.codingKey) + [PathKey($0)]).stringValue == name }
        ?? name
    default: return name
    }
  }
}

extension Path {
  fileprivate init(_ keys: [any CodingKey]) {
    self = keys.map { $0.arrayIndex.map(_PathStep.index) ?? .key($0.wireSpelling) }
  }
}
