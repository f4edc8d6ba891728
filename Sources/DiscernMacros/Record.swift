/// Makes a struct or a final class `Codable`, with renamed keys, paths, defaults, flattened values and extra keys.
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
/// The type keeps its initializers. If the declaration lists only `Decodable` or only
/// `Encodable`, only that is generated.
///
/// - Parameter names: How property names are spelled on the wire. When it is left out, they go
///   through the coder's key strategy.
@attached(member, names: named(init(_fields:)), named(init()), named(_Model))
@attached(
  extension, conformances: Decodable, Encodable, _DecoderProviding, _EncoderProviding, _Described,
  names: named(init(from:)), named(encode(to:)), named(CodingKeys), named(init(_fields:)),
  named(_modelDescription), named(_decodedDescription), named(_encodedDescription),
  named(_makeDecoder), named(_makeEncoder))
public macro Record(names: NameStyle? = nil) =
  #externalMacro(module: "DiscernPlugin", type: "RecordMacro")

/// Makes a record that decides for itself what becomes of the keys that it does not know.
///
/// - Parameters:
///   - names: How property names are spelled on the wire.
///   - unknownKeys: `.reject`, `.report` or `.ignore`, for the keys of the record's own object.
@attached(member, names: named(init(_fields:)), named(init()), named(_Model))
@attached(
  extension, conformances: Decodable, Encodable, _DecoderProviding, _EncoderProviding, _Described,
  names: named(init(from:)), named(encode(to:)), named(CodingKeys), named(init(_fields:)),
  named(_modelDescription), named(_decodedDescription), named(_encodedDescription),
  named(_makeDecoder), named(_makeEncoder))
public macro Record(names: NameStyle? = nil, unknownKeys: DiscernDecoder.UnknownKeys) =
  #externalMacro(module: "DiscernPlugin", type: "RecordMacro")

/// Makes a record that is an array of its properties in order, such as `[1, 2.5]`.
///
/// Optionals and properties with a default may be missing at the end.
@attached(member, names: named(init(_fields:)), named(init()), named(_Model))
@attached(
  extension, conformances: Decodable, Encodable, _DecoderProviding, _EncoderProviding, _Described,
  names: named(init(from:)), named(encode(to:)), named(CodingKeys), named(init(_fields:)),
  named(_modelDescription), named(_decodedDescription), named(_encodedDescription),
  named(_makeDecoder), named(_makeEncoder))
public macro Record(_ form: RecordForm) =
  #externalMacro(module: "DiscernPlugin", type: "RecordMacro")

/// Gives the exact key of a record's property, or the path to it, in which an integer is an index.
///
/// ```swift
/// @WireKey("html_url", "url") let link: URL
/// ```
///
/// The alternatives are tried in order when it is missing. The first key is the one written.
@attached(peer)
public macro WireKey(_ key: WirePath, _ alternatives: WirePath...) =
  #externalMacro(module: "DiscernPlugin", type: "MarkerMacro")

/// With `nil`, leaves a property out of the JSON where Swift allows no `@Ignored`: on a `let`, or
/// on an observed property of a class.
@attached(peer)
public macro WireKey(_ key: Never?) =
  #externalMacro(module: "DiscernPlugin", type: "MarkerMacro")

/// Gives rules that a record's property must meet when it is decoded. Nil passes them all.
///
/// ```swift
/// @Check(.length(1...80), .pattern("^\\S")) let title: String
/// ```
@attached(peer)
public macro Check(_ rule: CheckRule, _ others: CheckRule...) =
  #externalMacro(module: "DiscernPlugin", type: "MarkerMacro")

/// Reads and writes a record's property in the record's own object, instead of under a key.
///
/// ```swift
/// @Flatten let address: Address  // {"name":…, "street":…, "city":…}
/// ```
@attached(peer)
public macro Flatten() = #externalMacro(module: "DiscernPlugin", type: "MarkerMacro")

/// Keeps the keys that nothing else in a record knows, and writes them back.
///
/// ```swift
/// @Extras var rest: [String: JSONValue]
/// ```
@attached(peer)
public macro Extras() = #externalMacro(module: "DiscernPlugin", type: "MarkerMacro")
