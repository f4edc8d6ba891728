/// Makes a struct `Codable`, with renamed keys, paths, defaults, flattened values and extra keys.
///
/// ```swift
/// @Record(names: .snakeCase)
/// struct Event {
///   let id: Int
///   @WireKey(["actor", "login"]) let author: String
///   var retryCount = 0                         // the default when the key is absent or null
///   @Lossy var labels: [Label]
///   @Flatten let payload: Payload
///   @Extras var rest: [String: JSONValue]
/// }
/// ```
///
/// The memberwise initializer stays. If the declaration lists only `Decodable` or only
/// `Encodable`, only that is generated.
///
/// - Parameter names: How property names are spelled on the wire. When it is left out, they go
///   through the coder's key strategy.
@attached(
  extension, conformances: Decodable, Encodable, _DirectDecodable, _DirectEncodable, _Described,
  names: named(init(from:)), named(init(_from:)), named(_modelDescription), named(encode(to:)),
  named(_encode(to:)), named(CodingKeys))
public macro Record(names: NameStyle? = nil) =
  #externalMacro(module: "DiscernPlugin", type: "RecordMacro")

/// Gives the exact key of a record's property, or the path to it, in which an integer is an index.
///
/// The alternatives are tried in order when it is missing. The first key is the one written.
@attached(peer)
public macro WireKey(_ key: WirePath, _ alternatives: WirePath...) =
  #externalMacro(module: "DiscernPlugin", type: "MarkerMacro")

/// Reads and writes a record's property in the record's own object, instead of under a key.
@attached(peer)
public macro Flatten() = #externalMacro(module: "DiscernPlugin", type: "MarkerMacro")

/// Keeps the keys that nothing else in a record knows, and writes them back.
///
/// The property's type is `[String: JSONValue]`.
@attached(peer)
public macro Extras() = #externalMacro(module: "DiscernPlugin", type: "MarkerMacro")
