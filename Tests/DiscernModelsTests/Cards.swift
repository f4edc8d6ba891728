import DiscernModels
import DiscernTestSupport

struct CardKind: TypeExtractor, Encodable {
  typealias ObjectType = Card
  let kind: String
}

protocol Card: Polymorphic where Extractor == CardKind {}

struct Banner: Card, Encodable, Equatable {
  static var typeExtractor: CardKind { CardKind(kind: "banner") }
  let title: String
}

struct Chart: Card, Encodable, Equatable {
  static var typeExtractor: CardKind { CardKind(kind: "chart") }
  let points: [Int]
}

/// Keeps a card that is not registered, and writes it back.
struct Placeholder: Card, Encodable {
  static var typeExtractor: CardKind { CardKind(kind: "placeholder") }
  let value: JSONValue

  init(from decoder: any Decoder) throws { value = try JSONValue(from: decoder) }
  func encode(to encoder: any Encoder) throws { try value.encode(to: encoder) }
}

typealias Cards = Polymorph<CardKind, [any Card]>

extension Coders {
  func cardDecoder(unknown: UnknownTagPolicy = .fail) -> JSONDecoder {
    let decoder: JSONDecoder = decoder()
    decoder.set(types: [Banner.self], for: CardKind.self, unknown: unknown)
    decoder.add(types: [Chart.self, Banner.self], for: CardKind.self)
    return decoder
  }
}

extension DecodingFailure {
  var polymorphError: PolymorphError? {
    guard case .dataCorrupted(let context) = underlying else { return nil }
    return context.underlyingError as? PolymorphError
  }
}

extension String {
  var data: Data { Data(utf8) }
}
