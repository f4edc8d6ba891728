/// The statement that describes one value, alike for a record's property and a case's label.
struct PropertyEntry {
  let number: Int
  /// The source of its `_Role`.
  let role: String
  let keyPath: String
  let container: ContainerCall?
  let hasDefault: Bool
  /// Whether a nil has to be written.
  let keepsNull: Bool
  var isRead: Bool = true
  var isForeignWrapper: Bool = false

  /// The last argument of a call that adds the property, with its comma.
  var fallback: String {
    !isRead ? ", .constant" : keepsNull ? ", .keepingNull" : hasDefault ? ", .omittingNil" : ""
  }

  /// The call of `builder`, for a description that codes in these directions.
  func source(addingTo builder: String, for directions: [CodableType.Direction]) -> String {
    let (decodes, encodes): (Bool, Bool) = (
      isRead && directions.contains(.decoding), directions.contains(.encoding)
    )
    let label: String =
      decodes && encodes ? "codable: " : decodes ? "decodable: " : encodes ? "encodable: " : ""
    return "\(builder).add(\(number), \(role), \(label)\(keyPath)\(fallback))"
      + (decodes ? call(of: "decode") : "") + (encodes ? call(of: "encode") : "")
      + (decodes && isForeignWrapper && hasDefault ? ".wrapping { $0.wrappedValue }" : "")
  }

  private func call(of method: String) -> String {
    switch container {
    case nil: ""
    case .required: ".\(method)d(by: { try $0.\(method)($1, forKey: $2.key) })"
    case .optional: ".\(method)d(ifPresentBy: { try $0.\(method)IfPresent($1, forKey: $2.key) })"
    }
  }
}
