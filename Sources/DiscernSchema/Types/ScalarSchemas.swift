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
    case ObjectIdentifier(CalendarDay.self): return Self.date(in: .iso8601Day)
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
    case .unixSeconds: time("Seconds since 1970-01-01T00:00:00Z.", at: TypicalValues.unixTime)
    case .unixMilliseconds:
      time("Milliseconds since 1970-01-01T00:00:00Z.", at: TypicalValues.unixTime * 1000)
    case .iso8601Day: Schema(.string(format: "date"))
    default: Schema(.string(format: "date-time"))
    }
  }

  private static func time(_ note: String, at typical: Int64) -> Schema {
    var schema = Schema(.number, note: note)
    schema.typicalNumber = typical
    return schema
  }

  private var date: Schema {
    switch decoder.dateDecodingStrategy {
    case .deferredToDate where dialect != .standard:
      return Schema(
        refusing: "a plain Date is seconds since 2001, which a language model cannot work out; "
          + "mark it @ISO8601, or set the decoder's dateDecodingStrategy to .tolerantISO8601")
    case .deferredToDate:
      return Self.time(
        "Seconds since 2001-01-01T00:00:00Z.", at: TypicalValues.unixTime - 978_307_200)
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
