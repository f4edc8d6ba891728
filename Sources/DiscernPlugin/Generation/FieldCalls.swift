/// The calls that read and write one keyed value, alike for a record's property and a case's label.
struct FieldCalls {
  let number: Int
  let container: ContainerCall?
  /// Whether a nil has to be written.
  var keepsNull: Bool = false
  /// Whether the value's wrapper is called `Ignored`, and so may be Discern's or the program's own.
  var mayBeIgnored: Bool = false

  var decode: String { "fields.decode(\(label)\(number)\(decodingClosure))" }

  func update(_ storage: String) -> String {
    "try fields.update(&\(storage), \(number)\(decodingClosure))"
  }

  func update(wrapper storage: String) -> String {
    "try fields.update(wrapper: &\(storage), \(number), around: { $0.wrappedValue }\(decodingClosure))"
  }

  func encode(_ value: String, inRow: Bool) -> String {
    let null: String = keepsNull ? ", keepingNull: true" : ""
    return inRow
      ? "try fields.encode(\(value)\(null))"
      : "try fields.encode(\(label)\(value), \(number)\(null)\(closure(calling: "encode")))"
  }

  private var label: String { mayBeIgnored ? "ignorable: " : "" }

  private var decodingClosure: String { closure(calling: "decode") }

  private func closure(calling method: String) -> String {
    switch container {
    case nil: ""
    case .required: ", by: { try $0.\(method)($1, forKey: $2.key) }"
    case .optional: ", byOptional: { try $0.\(method)IfPresent($1, forKey: $2.key) }"
    }
  }
}
