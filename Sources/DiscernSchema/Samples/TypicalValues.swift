import Foundation

/// Realistic values for formats and for keys. Addresses are those that are reserved for examples.
enum TypicalValues {
  /// 2025-03-01T12:00:00Z.
  static let unixTime: Int64 = 1_740_830_400

  private static let formatsByWord: [String: String] = [
    "email": "email", "mail": "email", "url": "uri", "uri": "uri", "href": "uri", "link": "uri",
    "website": "uri", "homepage": "uri", "avatar": "uri", "uuid": "uuid", "guid": "uuid",
    "at": "date-time", "timestamp": "date-time", "date": "date", "birthday": "date",
    "host": "hostname", "hostname": "hostname", "domain": "hostname", "ip": "ipv4",
  ]
  private static let textsByWord: [String: [String]] = [
    "name": ["Maple", "Juniper", "Willow"], "login": ["maple", "juniper", "willow"],
    "username": ["maple", "juniper", "willow"], "slug": ["first-steps", "next-steps"],
    "title": ["First steps", "Next steps", "Last steps"],
    "phone": ["+12025550101", "+12025550102"],
    "currency": ["USD", "EUR", "JPY"], "country": ["US", "DE", "JP"], "city": ["Lisbon", "Osaka"],
    "language": ["en", "de", "ja"], "locale": ["en-US", "de-DE"], "color": ["#3366cc", "#cc6633"],
    "street": ["1 Main Street", "2 High Street"], "address": ["1 Main Street", "2 High Street"],
    "timezone": ["Europe/Lisbon", "Asia/Tokyo"], "version": ["1.0.0", "1.1.0"],
  ]
  private static let proseWords: Set<String> = [
    "description", "summary", "body", "text", "message", "content", "comment", "note", "bio",
  ]
  private static let numbersByWord: [String: Int] = [
    "price": 20, "amount": 20, "total": 20, "age": 30, "year": 2025, "width": 640, "height": 480,
    "latitude": 38, "lat": 38, "longitude": -9, "lon": -9, "lng": -9, "port": 8080,
  ]
  private static let dateTime: Pattern = Pattern(
    #"^\d{4}-\d\d-\d\d[Tt]([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)$"#)

  static func number(for key: String) -> Int { numbersByWord[words(of: key).last ?? ""] ?? 1 }

  static func text(for key: String, variant: Int) -> String {
    let words: [String] = words(of: key)
    let last: String = words.last ?? "text"
    for word in [last, String(last.dropLast(last.hasSuffix("s") ? 1 : 0))] {
      if let text: String = formatsByWord[word].flatMap({ text(inFormat: $0, variant: variant) }) {
        return text
      }
      if let texts: [String] = textsByWord[word], variant < texts.count { return texts[variant] }
      if proseWords.contains(word) { return "This is \(word) number \(variant + 1)." }
    }
    return (words.isEmpty ? "text" : words.joined(separator: "-")) + "-\(variant + 1)"
  }

  /// Nil if the format is not known.
  static func text(inFormat format: String, variant: Int) -> String? {
    let number: Int = variant + 1
    var day: String {
      String(format: "%04ld-03-%02ld", 2025 + variant / 28 % 7000, variant % 28 + 1)
    }
    return switch format {
    case "date-time": day + "T12:00:00Z"
    case "date": day
    case "time": String(format: "12:%02ld:00Z", variant % 60)
    case "duration": "P\(number)D"
    case "uri", "url", "iri", "uri-reference", "iri-reference", "uri-template":
      "https://example.com/\(number)"
    case "email", "idn-email": "user\(number)@example.com"
    case "hostname", "idn-hostname": "host\(number).example.com"
    case "ipv4": "192.0.2.\(variant % 254 + 1)"
    case "ipv6": "2001:db8::\(variant % 9999 + 1)"
    case "uuid": String(format: "00000000-0000-4000-8000-%012ld", number)
    case "byte", "base64": Data("sample \(number)".utf8).base64EncodedString()
    case "json-pointer": "/items/\(variant)"
    case "int32", "int64", "uint32", "uint64", "integer", "long", "float", "double", "decimal",
      "number", "int8", "uint8", "int16", "uint16", "uint", "int128", "uint128", "bigint",
      "biginteger", "decimal128", "bigdecimal":
      "\(number)"
    default: nil
    }
  }

  /// The forms of a format that decoders often do not expect.
  static func edges(ofFormat format: String) -> [String] {
    switch format {
    case "date-time":
      [
        "2025-03-01T12:00:00.125Z", "2025-03-01T12:00:00+05:30",
        "1969-12-31T23:59:59.123456789-08:00", "9999-12-31T23:59:59Z",
      ]
    case "date": ["2024-02-29", "1900-01-01", "9999-12-31"]
    case "time": ["23:59:59.125+05:30"]
    case "duration": ["PT1H30M", "P1Y2M3DT4H5M6S"]
    case "uri", "url", "iri":
      ["http://example.com:8080/a%20b?c=d#e", "mailto:user@example.com", "urn:example:1"]
    case "uri-reference", "iri-reference": ["/a/b?c=d", ""]
    case "uri-template": ["https://example.com/items{/id}{?page}"]
    case "email", "idn-email": ["first.last+tag@mail.example.com"]
    case "uuid": ["F81D4FAE-7DEC-11D0-A765-00A0C91E6BF6", "00000000-0000-0000-0000-000000000000"]
    case "byte", "base64": ["", "+/8="]
    case "int32": ["\(Int32.min)", "\(Int32.max)"]
    case "int64", "long": ["\(Int64.min)", "\(Int64.max)"]
    case "uint64": ["0", "\(UInt64.max)"]
    case "float", "double", "decimal", "number": ["-1.5"]
    default: []
    }
  }

  /// False for a text that does not have a format which models decode as a type of its own.
  static func isPlausible(_ text: String, as format: String) -> Bool {
    switch format {
    case "date-time":
      dateTime.search(text) == .found && CalendarDay(String(text.prefix(10))) != nil
    case "date": CalendarDay(text) != nil
    case "uuid": UUID(uuidString: text) != nil
    case "uri", "url": URL(string: text)?.scheme != nil
    case "byte", "base64": Data(base64Encoded: text) != nil
    default: true
    }
  }

  private static func words(of key: String) -> [String] {
    KeyCase.toSnakeCase(String(key.prefix(100))).lowercased()
      .split { !$0.isASCII || !($0.isLetter || $0.isNumber) }.map(String.init)
  }
}
