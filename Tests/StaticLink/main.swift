import DiscernMacros

// Standard types reach the coders here only inside plain Codable and generic code, so that nothing
// but a cast finds their conformances.

struct Plain: Codable {
  let byName: [String: String]
  let byNumber: [Int: [Double?]]
  let small: Int8
  let tags: Set<UInt16>
  let link: URL
  let day: Date
  let bytes: Data
  let price: Decimal?
}

@Union(tag: "kind") enum Tagged<Payload> { case it(Payload) }

@Union(.untagged)
enum Either<First, Second> {
  case first(First)
  case second(Second)
}

@Record struct Flat<Inner> { @Flatten let inner: Inner }

func rewrite<Value: Codable>(_ type: Value.Type, _ json: String) throws {
  for (decoder, encoder) in [(DiscernDecoder(), DiscernEncoder()), (JSONDecoder(), JSONEncoder())] {
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    decoder.dateDecodingStrategy = .iso8601
    encoder.keyEncodingStrategy = .convertToSnakeCase
    encoder.dateEncodingStrategy = .iso8601
    encoder.outputFormatting = .sortedKeys
    let value = try decoder.decode(type, from: Data(json.utf8))
    print(String(decoding: try encoder.encode(value), as: UTF8.self))
  }
}

try rewrite([String: String].self, #"{"leaveMeAlone":"x","and_me":"y"}"#)
try rewrite(Tagged<[String: Int]>.self, #"{"kind":"it","and_me":1}"#)
try rewrite(Flat<Plain?>.self, "{}")
try rewrite([Either<[Int], [String: Bool?]>].self, #"[[1],{"a_b":null}]"#)
try rewrite(
  Flat<Plain>.self,
  """
  {"by_name":{"leaveMeAlone":"x"},"by_number":{"1":[null,0.5]},"small":1,"tags":[2],"link":"a:b",
   "day":"2025-03-01T10:00:00Z","bytes":"AQ==","price":1.10}
  """)
