/// How an array or an object is written in a query, a form, a path or a header.
///
///     request.addQuery("id", [1, 2], style: .commas)  // id=1,2
///
/// The example of each case is for `id` with `[1, 2]`.
///
/// The first four spell an object as `id[a]=1`, and an array of objects as `id[0][a]=1`. The others
/// are OpenAPI's, and follow RFC 6570.
public enum ParameterStyle: Sendable, Hashable {
  /// `id=1&id=2`
  case repeated
  /// `id[]=1&id[]=2`
  case brackets
  /// `id[0]=1&id[1]=2`
  case indexed
  /// `id=1,2`
  case commas
  /// `id=1&id=2` in a query, or without `explode`, `id=1,2`. An exploded object is `a=1&b=2`.
  case form
  /// `id=1%202` in a query.
  case spaceDelimited
  /// `id=1%7C2` in a query.
  case pipeDelimited
  /// `id=1%092` in a query.
  case tabDelimited
  /// `1,2` in a path or a header.
  case simple
  /// `.1,2` in a path, or with `explode`, `.1.2`.
  case label
  /// `;id=1,2` in a path, or with `explode`, `;id=1;id=2`.
  case matrix
  /// The value as JSON, anywhere.
  case json

  /// OpenAPI's name for ``brackets``.
  public static var deepObject: ParameterStyle { .brackets }

  var usesBrackets: Bool { [.repeated, .brackets, .indexed, .commas].contains(self) }

  /// What stands between the elements of a value that is not exploded.
  var delimiter: String {
    switch self {
    case .spaceDelimited: " "
    case .pipeDelimited: "|"
    case .tabDelimited: "\t"
    default: ","
    }
  }
}

/// How one field of a form or one part of a multipart body is sent, in OpenAPI's terms.
///
///     .form(encoding: order, fields: ["tags": ParameterEncoding(style: .pipeDelimited)])
public struct ParameterEncoding: Sendable, Hashable {
  /// Nil is `.form` if `explode` is given, and otherwise the request's `arrayStyle`.
  public var style: ParameterStyle?
  /// Whether each element or member is sent by itself. Nil is true for `.form` only.
  public var explode: Bool?
  /// Whether `/`, `:` and the like stay as they are. What would end the value is still escaped.
  public var allowReserved: Bool
  /// The media type of a part. With a JSON type, a field or a part holds its value as JSON.
  public var contentType: String?

  /// Makes an encoding.
  public init(
    style: ParameterStyle? = nil, explode: Bool? = nil, allowReserved: Bool = false,
    contentType: String? = nil
  ) {
    (self.style, self.explode) = (style, explode)
    (self.allowReserved, self.contentType) = (allowReserved, contentType)
  }

  var isJSON: Bool { style == .json || contentType?.mediaType.hasSuffix("json") == true }
}
