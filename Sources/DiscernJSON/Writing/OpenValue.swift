/// One value that is being written.
struct OpenValue: BitwiseCopyable {
  var shape: ValueShape = .empty
  /// Whether a key may have been written twice, which closing must then check.
  var mayRepeatKeys: Bool = false
  /// Whether an `ObjectEditor` deals with the keys that one writer of this object repeats of another.
  var isEdited: Bool = false
  /// Whether nested containers are waiting to be put in their places.
  var hasDeferred: Bool = false
  /// Tells this value from the others that stood at its depth, for containers that are kept.
  let serial: UInt32
  /// The elements or members so far.
  var count: Int = 0
  let firstMember: Int
  /// The key type of the container that wrote last, for a path in the model's own keys.
  var keyType: Any.Type?
  /// Where `ThreadCaches.toSnakeCase` had the name that the last key was made from, or 0.
  var renamingSlot: UInt16 = 0
}

/// Where the escaped text of a key stands in the buffer. Its value starts behind `":`.
struct Member: BitwiseCopyable {
  var keyStart: UInt32
  let keyLength: UInt32

  @inline(__always) var valueStart: Int { Int(keyStart) &+ Int(keyLength) &+ 2 }
}

/// What a value that is being written has become so far.
package enum ValueShape: BitwiseCopyable {
  case empty, scalar, array, object

  private var phrase: String {
    switch self {
    case .array: "an array"
    case .object: "an object"
    case .empty, .scalar: "a single value"
    }
  }

  /// Why a value that already has the shape `present` cannot take this one.
  package func clash(with present: ValueShape) -> String {
    "\(phrase) cannot be written where \(present.phrase) already was"
      + (present == .object ? "; values that share an object must each encode as an object" : "")
  }
}
