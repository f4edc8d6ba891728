import DiscernJSON

/// Infers models from each line that is JSON. Besides crashes, it looks for models that do not fit
/// their own samples, also when the summary has had to give up detail.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzInferredModels(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let lines: [Data] = Data(bytes: start, count: count).split(separator: UInt8(ascii: "\n"))
  let samples: [Data] = lines.filter { line in
    do {
      try JSONDocument.withRoot(of: line) { try Summary().add($0) }
      return true
    } catch {
      return false  // The reader has a fuzz target of its own.
    }
  }
  do {
    var steering = Steering()
    (steering.isCautious, steering.makesEnums) = (count % 3 == 0, count % 5 == 0)
    let old = Summary(steering: steering, budget: count.isMultiple(of: 2) ? 16 : 100_000)
    for sample in samples { try JSONDocument.withRoot(of: sample) { try old.add($0) } }
    let pooled = Summary(steering: steering, poolsTrees: true, budget: 16)
    for sample in samples { try JSONDocument.withRoot(of: sample) { try pooled.add($0) } }
    let source: String = try Inference(pooled).model.source(name: "Root", access: .public)
    precondition(source.hasPrefix("import Discern\n"))

    let comparison = try Comparison(old: old)
    let new: Summary = comparison.makeSummary()
    for sample in samples { try JSONDocument.withRoot(of: sample) { try new.add($0) } }
    let misfits: [Change] = comparison.changes(in: new).filter {
      $0.breaking || $0.kind == .tagAdded
    }
    precondition(misfits.isEmpty, "the models do not fit their samples: \(misfits)")
  } catch {
    preconditionFailure("valid samples were refused: \(error)")
  }
  return 0
}
