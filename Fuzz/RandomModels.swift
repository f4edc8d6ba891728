import DiscernMacros
import DiscernTestSupport

/// Gives a document to a random model of all features. Discern's coders must agree with Foundation's,
/// and each snapshot of the document's first bytes with the whole value.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzRandomModels(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  guard let input = ModelInput(start, count) else { return -1 }
  check(input.model, on: input.document, variant: input.number)
  return 0
}

private func check<Model: RandomModel>(_: Model.Type, on data: Data, variant: Int) {
  let (ours, theirs): (DiscernDecoder, JSONDecoder) = (DiscernDecoder(), JSONDecoder())
  let report = Result { try ours.decodeWithReport(Model.self, from: data) }
  let value: Model? = try? report.get().value
  precondition(ours.failures(Model.self, in: data).isEmpty == (value != nil), "\(Model.self)")

  if (try? ours.decode(JSONValue.self, from: data))?.isReadAlikeByFoundation == true {
    let other = Result { try theirs.decodeWithReport(Model.self, from: data) }
    let issues: [[String]?] = [report, other].map {
      try? $0.get().issues.map { "\($0.kind) \($0.path)" }.sorted()
    }
    precondition(
      value == (try? other.get().value) && issues[0] == issues[1],
      "\(Model.self)\nDiscern: \(report)\nFoundation: \(other)")
    if let value { checkEncoders(on: value) }
  }

  ours.repairs = [[], [], .lossy, .lenient][variant % 4]
  checkSnapshots(of: Model.self, in: data + Data(" ".utf8), using: ours)
}

private func checkEncoders<Model: RandomModel>(on value: Model) {
  let texts: [Data?] = [DiscernEncoder(), JSONEncoder()].map { try? $0.encode(value) }
  let documents: [JSONValue?] = texts.map { text in
    text.flatMap { try? DiscernDecoder().decode(JSONValue.self, from: $0) }
  }
  // Equally many colons show that no key is written twice. A number's spelling may differ.
  let colons: [Int?] = texts.map { $0?.count { $0 == UInt8(ascii: ":") } }
  precondition(
    documents[0] == documents[1] && colons[0] == colons[1],
    "\(Model.self)\n\(texts.map { $0.map { String(decoding: $0, as: UTF8.self) } })")
}

private func checkSnapshots<Model: RandomModel>(
  of _: Model.Type, in data: Data, using decoder: DiscernDecoder
) {
  let whole: Model? = try? decoder.decode(Model.self, from: data)
  var partial = PartialDecoder<Model>(using: decoder)
  var random = SeededGenerator(seed: UInt64(data.count))
  do {
    while partial.data.count < data.count {
      try partial.append(
        data.dropFirst(partial.data.count).prefix(1 + random.below(data.count / 12 + 1)))
      let snapshot: Model? = try partial.current()
      guard let whole, let snapshot else { continue }
      precondition(
        Snapshots.grows(snapshot, into: whole),
        "\(Model.self) after \(partial.data.count) bytes\n\(snapshot)\n\(whole)")
    }
    let last: Model = try partial.finish()
    precondition(last == whole, "\(Model.self) ends as \(last)")
  } catch {
    precondition(whole == nil && error is DecodingError, "\(Model.self): \(error)")
  }
}

extension JSONValue {
  /// The manual lists how the two differ on long numbers, exponents and the byte zero.
  fileprivate var isReadAlikeByFoundation: Bool {
    if let text: String = numberText { return text.count <= 15 && !text.lowercased().contains("e") }
    return (array ?? members?.map(\.value) ?? []).allSatisfy(\.isReadAlikeByFoundation)
  }
}
