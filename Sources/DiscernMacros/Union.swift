/// Makes an enum `Codable` as an object that holds a tag beside the payload's own keys.
///
/// ```swift
/// @Union(tag: "type")
/// enum Media {
///   case text(Text)                            // {"type":"text", …the keys of Text…}
///   @When("image", "photo") case image(Image)
///   case move(dx: Int, dy: Int?)               // labels are keys
///   case ping
///   @Otherwise case unknown(JSONValue)
/// }
/// ```
///
/// If the declaration lists only `Decodable` or only `Encodable`, only that is generated.
///
/// - Parameters:
///   - tag: The key of the tag, or the path to it.
///   - names: How case names and labels are spelled on the wire.
@attached(
  extension, conformances: Decodable, Encodable, _DecoderProviding, _EncoderProviding, _Described,
  names: named(init(from:)), named(encode(to:)), named(CodingKeys), named(_make), named(_write),
  named(_modelDescription), named(_decodedDescription), named(_encodedDescription),
  named(_makeDecoder), named(_makeEncoder))
public macro Union(tag: WirePath, names: NameStyle? = nil) =
  #externalMacro(module: "DiscernPlugin", type: "UnionMacro")

/// Makes an enum `Codable` as an object with one key for the tag and another for the payload.
///
/// - Parameters:
///   - tag: The key of the tag, or the path to it.
///   - content: The key of the payload, the path to it, or `.namedByTag`.
///   - names: How case names and labels are spelled on the wire.
@attached(
  extension, conformances: Decodable, Encodable, _DecoderProviding, _EncoderProviding, _Described,
  names: named(init(from:)), named(encode(to:)), named(CodingKeys), named(_make), named(_write),
  named(_modelDescription), named(_decodedDescription), named(_encodedDescription),
  named(_makeDecoder), named(_makeEncoder))
public macro Union(tag: WirePath, content: UnionContent, names: NameStyle? = nil) =
  #externalMacro(module: "DiscernPlugin", type: "UnionMacro")

/// Makes an enum `Codable` as an array of the tag and the case's values: `["chat", "a", "hi"]`.
///
/// - Parameters:
///   - tag: The index of the tag, which is 0.
///   - names: How case names are spelled on the wire.
@attached(
  extension, conformances: Decodable, Encodable, _DecoderProviding, _EncoderProviding, _Described,
  names: named(init(from:)), named(encode(to:)), named(CodingKeys), named(_make), named(_write),
  named(_modelDescription), named(_decodedDescription), named(_encodedDescription),
  named(_makeDecoder), named(_makeEncoder))
public macro Union(tag: Int, names: NameStyle? = nil) =
  #externalMacro(module: "DiscernPlugin", type: "UnionMacro")

/// Makes an enum `Codable` in a form that has no key for the tag.
///
/// - Parameters:
///   - form: `.keyed`, `.keyedOrScalar`, `.scalar` or `.untagged`.
///   - names: How case names and labels are spelled on the wire.
@attached(
  extension, conformances: Decodable, Encodable, _DecoderProviding, _EncoderProviding, _Described,
  _ScalarUnion,
  names: named(init(from:)), named(encode(to:)), named(CodingKeys), named(_make), named(_write),
  named(_modelDescription), named(_decodedDescription), named(_encodedDescription),
  named(_makeDecoder), named(_makeEncoder), named(_case), named(allCases), named(RawValue),
  named(rawValue), named(init(rawValue:)))
public macro Union(_ form: UnionForm, names: NameStyle? = nil) =
  #externalMacro(module: "DiscernPlugin", type: "UnionMacro")

/// Gives the tags that select a case of a union. All are read, and the first is written.
///
/// ```swift
/// @When("image", "photo") case image(Image)
/// ```
@attached(peer)
public macro When(_ tag: UnionTag, _ alternatives: UnionTag...) =
  #externalMacro(module: "DiscernPlugin", type: "MarkerMacro")

/// Marks the case of a union that takes an unknown tag, or an untagged value that fits no case.
///
/// ```swift
/// @Otherwise case unknown(JSONValue)
/// ```
///
/// Its payload is decoded from the whole value and written back. Each use is reported. A missing
/// tag, or a known tag with a malformed payload, is still an error.
@attached(peer)
public macro Otherwise() = #externalMacro(module: "DiscernPlugin", type: "MarkerMacro")
