import DiscernJSON

extension RecordPlan {
  /// Writes the properties into a row that is open. Nil at the end is left out, unless that would read
  /// back as a default.
  func writeElements(_ values: UnsafeRawPointer, to output: _Output) throws {
    // The nils so far, which are written only if a value follows them.
    var (pendingNulls, hasPendingAbsent): (Int, Bool) = (0, false)
    var number = 0
    while true {
      if pendingNulls == 0 {
        number = try table.writeElements(from: number, of: values, to: output)
      }
      guard number < table.count else { return }
      defer { number += 1 }
      guard let property: PropertyWriter = writer(of: number) else { continue }
      let value: UnsafeRawPointer = values + property.offset
      try property.encoder.read { encoder in
        if encoder.isNil(at: value), !(property.field.keepsNull && encoder.writesNilAsNull) {
          pendingNulls += 1
          hasPendingAbsent = hasPendingAbsent || !encoder.writesNilAsNull
          return
        }
        guard !hasPendingAbsent else {
          throw output.failure(
            "only the end of a row can be Patch.absent, since only that can be left out")
        }
        for _ in 0..<pendingNulls { try output.encodeElement(JSONValue.null) }
        pendingNulls = 0
        guard let place: _Output = try output.beginElement() else {
          return try handOver(property.type, at: value, to: output)
        }
        try encoder.write(at: value, to: place)
      }
    }
  }

  private func handOver<Value: Encodable>(
    _: Value.Type, at value: UnsafeRawPointer, to output: _Output
  ) throws {
    try value.lend(as: Value.self) { try output.encodeElement($0) }
  }
}
