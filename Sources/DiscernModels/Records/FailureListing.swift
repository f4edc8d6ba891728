import DiscernJSON

/// Lists the failures of all of a record's properties.
///
/// Generated code cannot go on without a value. So at the first failure, the other properties are
/// read by the types that the description has for them.
extension _RecordReader {
  @inline(__always) mutating func listingFailures<Value>(
    of number: Int, _ read: (inout _RecordReader) throws -> Value
  ) throws -> Value {
    guard object.input.mode.listsFailures else { return try read(&self) }
    madeScratch().done.insert(number)
    do {
      return try read(&self)
    } catch {
      try list(error, of: number)
      try listRemainingFailures()
      throw FailuresListed()
    }
  }

  private mutating func list(_ error: any Error, of number: Int) throws {
    guard plan.description.fields.contains(where: { $0.number == number }) else {
      // The keys that a flattened value would have read are not known.
      return try object.input.listingFailure { _ in throw error }
    }
    // A path that cannot be followed has been the error itself.
    guard case .success(let member?) = Result(catching: { try memberByPath(number) }) else {
      return try object.input.list(error)
    }
    try member.listingFailure { _ in throw error }
  }

  @inline(never) private mutating func listRemainingFailures() throws {
    let (record, done): (_RecordDescription, Set<Int>) = (plan.description, madeScratch().done)
    for field in record.fields where !done.contains(field.number) {
      do {
        guard field.isRead, let type = field.type as? any Decodable.Type else {
          try skip(field.number)
          continue
        }
        try attempt(field, as: type)
      } catch {
        try list(error, of: field.number)
      }
    }
    for (number, type, isRead) in record.flattened where isRead && !done.contains(number) {
      do {
        if let type = type as? any Decodable.Type { _ = try readFlattened(type, number) }
      } catch {
        try list(error, of: number)
      }
    }
    try object.input.listingFailure { _ in
      try settleDoubts()
      if record.hasExtras { _ = try extras() }
      try settleUnknownKeys()
    }
  }

  private mutating func attempt<Value: Decodable>(
    _ field: _RecordDescription.Field, as _: Value.Type
  )
    throws
  {
    // Only generated code reaches the overloads by which another library's wrapper takes nothing.
    let mayBeMissing: Bool =
      field.hasDefault || (field.isWrapper && !(Value.self is any _PropertyWrapper.Type))
    guard let member: _Input = try memberByPath(field.number) else {
      if !mayBeMissing { _ = try absent(field.number) as Value }
      return
    }
    guard try !mayBeMissing || !member.isNull() else { return }
    try member.listingFailure { _ = try plan.rules[field.number].read($0) as Value? }
  }
}
