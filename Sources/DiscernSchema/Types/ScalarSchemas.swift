/// The types that coders read by their own rules and strategies.
extension TypeCatalog {
  func scalar(_ type: Any.Type, dates: _WrapperEffect?) -> Schema? {
    if isScalar(type), let integer = type as? any FixedWidthInteger.Type {
      return Self.integer(integer)
    }
    switch ObjectIdentifier(type) {
    case ObjectIdentifier(String.self): return Schema(.string())
    case ObjectIdentifier(Bool.self): return Schema(.boolean)
    case ObjectIdentifier(Decimal.self): return Schema(.number)
    case ObjectIdentifier(Double.self), ObjectIdentifier(Float.self),
      ObjectIdentifier(CGFloat.self):
      return float
    case ObjectIdentifier(URL.self): return Schema(.string(format: "uri"))
    case ObjectIdentifier(UUID.self): return Schema(.string(format: "uuid"))
    case ObjectIdentifier(Date.self): return dates.map(Self.date) ?? date
    case ObjectIdentifier(Data.self): return data
    default: return nil
    }
  }

  /// The bounds of a wide type would only be noise.
  private static func integer<Integer: FixedWidthInteger>(_: Integer.Type) -> Schema {
    let isNarrow: Bool = Integer.bitWidth <= 16
    guard isNarrow || !Integer.isSigned else { return Schema(.integer) }
    let bounds = Interval(from: "\(Integer.min)", to: isNarrow ? "\(Integer.max)" : nil)
    return Schema(.integer).constrained(by: [.range(bounds)])
  }

  private var float: Schema {
    guard
      case .convertFromString(let positive, let negative, let nan) = decoder
        .nonConformingFloatDecodingStrategy
    else { return Schema(.number) }
    return Schema(
      .choice([
        Schema(.number), Schema(.constants([positive, negative, nan].map { JSONValue($0) })),
      ]))
  }

  private static func date(in format: _WrapperEffect) -> Schema {
    switch format {
    case .unixSeconds: Schema(.number, note: "Seconds since 1970-01-01T00:00:00Z.")
    case .unixMilliseconds: Schema(.number, note: "Milliseconds since 1970-01-01T00:00:00Z.")
    case .iso8601Day: Schema(.string(format: "date"))
    default: Schema(.string(format: "date-time"))
    }
  }

  private var date: Schema {
    switch decoder.dateDecodingStrategy {
    case .deferredToDate: return Schema(.number, note: "Seconds since 2001-01-01T00:00:00Z.")
    case .secondsSince1970: return Self.date(in: .unixSeconds)
    case .millisecondsSince1970: return Self.date(in: .unixMilliseconds)
    case .iso8601: return Self.date(in: .iso8601)
    default: break
    }
    let times: [JSONValue] = [
      "2025-03-31T22:30:45Z", "2025-03-31T22:30:45.125Z", "2025-03-31T22:30:45+01:00",
    ]
    if times.allSatisfy({ probe(Date.self, with: $0) != nil }) { return Self.date(in: .iso8601) }
    if probe(Date.self, with: "2025-03-31") != nil { return Self.date(in: .iso8601Day) }
    return Schema(
      refusing: "the decoder's own date strategy takes no format that a schema can name; "
        + "use .tolerantISO8601, or a wrapper such as @ISO8601 or @UnixTime")
  }

  private var data: Schema {
    switch decoder.dataDecodingStrategy {
    case .base64: Schema(.base64)
    case .deferredToData: Schema(.array(Self.integer(UInt8.self)))
    default: Schema(refusing: "a schema cannot tell what a custom data strategy takes")
    }
  }
}
