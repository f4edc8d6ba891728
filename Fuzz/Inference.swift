import DiscernJSON

/// Infers models from each line that is JSON. Besides crashes, it looks for models that do not fit
/// their own samples, also when the summary has had to give up detail.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzInference(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let lines: [Data] = Data(bytes: start, count: count).split(separator: UInt8(ascii: "\n"))
  let samples: [Data] = lines.filter { line in
    do {
      try JSONDocument.withRoot(of: line, Summary().add)
      return true
    } catch {
      return false  // The reader has a fuzz target of its own.
    }
  }
  do {
    let old = Summary(budget: count.isMultiple(of: 2) ? 16 : 100_000)
    for sample in samples { try JSONDocument.withRoot(of: sample, old.add) }
    let pooled = Summary(poolsTrees: true, budget: 16)
    for sample in samples { try JSONDocument.withRoot(of: sample, pooled.add) }
    let source: String = try Model(pooled).source(name: "Root", access: .public)
    precondition(source.hasPrefix("import Discern\n"))

    let comparison = try Comparison(old: old)
    let new: Summary = comparison.makeSummary()
    for sample in samples { try JSONDocument.withRoot(of: sample, new.add) }
    let misfits: [Change] = comparison.changes(in: new).filter {
      $0.breaking || $0.kind == .tagAdded
    }
    precondition(misfits.isEmpty, "the models do not fit their samples: \(misfits)")
  } catch {
    preconditionFailure("valid samples were refused: \(error)")
  }
  return 0
}
