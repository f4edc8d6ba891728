import DiscernJSON

/// What stood at each index of arrays that may be rows, such as `[1700000000, "open", 2.5]`.
struct Columns {
  /// The lengths that a row can have.
  static let lengths: ClosedRange<Int> = 2...32

  private(set) var traits: [Traits]
  private var rowCount: Int = 1

  /// Nil for an array that cannot be a row. If it is the first, that includes one with a single kind
  /// of value, since no further array could make its columns differ.
  init?(_ array: JSONNode, isFirst: Bool) throws {
    let kind: JSONKind? = array.elements.first { _ in true }?.kind
    guard Self.lengths.contains(array.count),
      !isFirst || array.elements.contains(where: { $0.kind != kind })
    else { return nil }
    traits = try array.elements.map { element in
      var column: Traits = []
      try column.insert(value: element)
      return column
    }
  }

  /// Whether several arrays have shown that the index decides the kind of value. The last column
  /// has no null, since a row leaves that out when it is written.
  var areRows: Bool {
    rowCount > 1 && traits.allSatisfy { $0.isOneKind || $0.kinds.isEmpty }
      && Set(traits.map(\.kinds)).count(where: { !$0.isEmpty }) > 1
      && traits.last?.contains(.null) == false
  }

  /// Adds further arrays. Once they differ in length, `traits` says that there are no rows.
  static func merge(_ other: Columns?, into columns: inout Columns?, traits: inout Traits) {
    if let known: Columns = columns, let other {
      if known.traits.count != other.traits.count { traits.insert(.notRow) }
      columns?.traits = zip(known.traits, other.traits).map { $0.union($1) }
      columns?.rowCount += other.rowCount
    }
    columns = traits.contains(.notRow) ? nil : columns ?? other
  }
}
