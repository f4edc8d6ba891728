import DiscernJSON

/// A value one level deep, whose members or elements are held as they were given, not yet encoded.
///
/// Other encoders lose data or trap when two writers meet in one object, and none of them merges
/// paths. So there the parts of a shared object write to a draft, which the real encoder then gets
/// once, with its own strategies. A draft also shows the members of a value that is to be merged.
final class Draft {
  /// A member, or an element with an empty key.
  typealias Child = (key: String, value: any Encodable)

  private(set) var shape: ValueShape = .empty
  /// A key may come twice, and then its last value counts.
  private(set) var children: [Child] = []
  private(set) var scalar: (any Encodable)?
  var notes: [Note] = []
  var isShared: Bool = false
  /// An error that could not be thrown where it happened.
  private var failure: (any Error)?
  /// The last child of each key among the first `indexedCount`, for nested containers.
  private var lastChildren: [String: Int] = [:]
  private var indexedCount: Int = 0

  /// What the outermost draft is for.
  enum Root {
    case place(_Output)
    /// A `ValueOutline`, whose keys go through the strategy at once, since no encoder follows.
    case outline(EncodingOptions)
  }

  let root: Root
  /// The way from the outermost draft to this one.
  private let steps: [any CodingKey]
  /// While this is an open step of a path, the draft that it will go into.
  private var parent: Draft?

  init(root: Root, steps: [any CodingKey]) {
    self.root = root
    self.steps = steps
  }

  /// An empty draft for the place of `output`.
  convenience init(for output: _Output) {
    let outer: Draft? = output.draft
    self.init(root: outer?.root ?? .place(output), steps: outer?.steps ?? [])
  }

  convenience init(_ shape: ValueShape, _ children: [Child], in output: _Output) {
    self.init(for: output)
    (self.shape, self.children) = (shape, children)
  }

  /// The first level of what `value` encodes as.
  convenience init(of value: any Encodable, in output: _Output) throws {
    self.init(for: output)
    if let encoded = value as? EncodedValue {
      (shape, children) = (encoded.shape, try encoded.children().map { ($0, $1) })
      if shape == .scalar { scalar = encoded }
      return
    }
    try fill(with: value)
  }

  func fill(with value: any Encodable) throws {
    try encode(value)
    if let failure { throw failure }
    if shape == .empty { shape = .object }
  }

  var place: _Output? { if case .place(let place) = root { place } else { nil } }

  var options: EncodingOptions? { if case .outline(let options) = root { options } else { nil } }

  var codingPath: [any CodingKey] { (place?.codingPath ?? []) + steps }

  func name(of key: any CodingKey) -> String {
    options?.wireName(for: key, under: codingPath) ?? key.stringValue
  }

  var isNull: Bool {
    get throws { try scalar.map { try JSONValue(encoding: $0).isNull } ?? false }
  }

  func error(_ message: String) -> EncodingError {
    .invalidValue((), .init(codingPath: codingPath, debugDescription: message))
  }

  /// Gives the draft a shape. An array or object that was begun before goes on.
  func begin(_ new: ValueShape) throws {
    guard shape == .empty || (shape == new && new != .scalar) else {
      throw error(new.clash(with: shape))
    }
    shape = new
  }

  /// Runs a step that cannot throw. If it fails, so does writing the draft.
  func orFailLater(_ step: () throws -> Void) {
    do { try step() } catch { failure = failure ?? error }
  }

  /// Runs a step, and undoes it if it throws, so that a model may catch the error and go on.
  func attempt(_ step: () throws -> Void) rethrows {
    let before = (shape, scalar, isShared, failure, children.count, notes.count)
    do {
      try step()
    } catch {
      (shape, scalar, isShared, failure) = (before.0, before.1, before.2, before.3)
      removeChildren(from: before.4)
      notes.removeLast(max(0, notes.count - before.5))
      throw error
    }
  }

  func set(scalar value: any Encodable) throws {
    try begin(.scalar)
    scalar = value
  }

  func append(_ value: any Encodable, forKey key: String) { children.append((key, value)) }

  func removeChildren(from first: Int) {
    guard first < children.count else { return }
    children.removeSubrange(first...)
    if first < indexedCount { (lastChildren, indexedCount) = ([:], 0) }
  }

  func endSharing(writing: Bool) throws {
    (notes, isShared) = ([], false)
    if writing, let place { try _encode(to: place) }
  }

  // MARK: - Nested drafts

  func child(_ key: any CodingKey) -> Draft { Draft(root: root, steps: steps + [key]) }

  /// As in Foundation, a nested container goes on with the object or array that its key has already.
  func container(_ shape: ValueShape, for key: any CodingKey) -> Draft {
    for index in indexedCount..<children.count { lastChildren[children[index].key] = index }
    indexedCount = children.count
    let present: (any Encodable)? = lastChildren[name(of: key)].map { children[$0].value }
    if let known = present as? Draft { return known }
    let nested: Draft = child(key)
    if let present {
      orFailLater {
        let opened = try Draft(of: present, in: _Output(foreign: nested))
        guard opened.shape == shape || !isShared else { return }
        (nested.shape, nested.children) = (opened.shape, opened.children)
      }
    }
    append(nested, forKey: name(of: key))
    return nested
  }

  /// A draft for a step of a path, which goes into this one when it is closed.
  func open(_ step: _PathStep, as shape: ValueShape) throws -> Draft {
    let nested: Draft = child(step.codingKey)
    nested.parent = self
    try nested.begin(shape)
    return nested
  }

  /// Ends a step of a path, and gives the draft around it.
  func close(keepingEmpty: Bool) -> Draft? {
    guard let parent: Draft = parent.take() else { return nil }
    if keepingEmpty || !children.isEmpty || parent.shape == .array {
      parent.append(self, forKey: parent.shape == .array ? "" : steps.last?.stringValue ?? "")
    }
    return parent
  }
}

extension Draft: _DirectEncodable {
  func encode(to encoder: any Encoder) throws { try _Output.encode(self, to: encoder) }

  func _encode(to output: _Output) throws {
    if let failure { throw failure }
    if let scalar { return try output.encode(scalar) }
    if shape == .array { return try output.encode(children.map { Element(value: $0.value) }) }
    try output.beginObject()
    try output.append(children.withoutRepeats)
  }

  private struct Element: Encodable {
    let value: any Encodable

    func encode(to encoder: any Encoder) throws {
      try _Output.withOutput(of: encoder) { try $0.encode(value) }
    }
  }
}
