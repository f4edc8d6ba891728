import DiscernTesting

/// Holds generated types against the schemas that they were generated from.
nonisolated enum SpecMismatches {
  /// Prints each mismatch and each schema that cannot be checked, and tells whether there is none.
  static func check(_ path: String, types: [String: any Codable.Type]) throws -> Bool {
    let spec = try APISpec(contentsOf: URL(fileURLWithPath: path))
    var (passed, shown): (Int, Set<String>) = (0, [])
    var slowest: (pointer: String, time: Duration) = ("", .zero)
    for (pointer, type) in types.sorted(by: { $0.key < $1.key }) {
      let start: ContinuousClock.Instant = .now
      defer {
        if start.duration(to: .now) > slowest.time { slowest = (pointer, start.duration(to: .now)) }
      }
      var faults: [String]
      do {
        faults = try spec.mismatches(of: type, with: pointer).map(\.description)
      } catch {
        faults = ["\(error)"]
      }
      // The type of a multipart body is only sent, and its files are no JSON.
      faults.removeAll { $0.hasSuffix("a MultipartFile can only be a part of a multipart body") }
      if faults.isEmpty { passed += 1 }
      // Many types hold the same one, and its fault is shown once.
      for fault in faults where shown.insert(String(fault.drop { $0 != ":" })).inserted {
        print("  \(pointer): \(fault.prefix(400))")
      }
    }
    print("\(passed) of \(types.count) types have no mismatch with their schemas")
    print("The slowest is \(slowest.pointer), with \(Int(slowest.time / .milliseconds(1))) ms")
    return passed == types.count
  }
}
