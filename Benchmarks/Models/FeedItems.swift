import Discern

/// An item of the feed with the `switch` that people write by hand.
enum HandWrittenItem: Codable, Equatable, Sendable {
  case post(PlainFeed.Post)
  case photo(PlainFeed.Photo)
  case video(PlainFeed.Video)
  case link(PlainFeed.Link)
  case poll(PlainFeed.Poll)
  case place(PlainFeed.Place)
  case offer(PlainFeed.Offer)
  case follow(PlainFeed.Follow)

  private enum CodingKeys: CodingKey { case type }

  init(from decoder: any Decoder) throws {
    let container: KeyedDecodingContainer<CodingKeys> = try decoder.container(
      keyedBy: CodingKeys.self)
    switch try container.decode(String.self, forKey: .type) {
    case "post": self = .post(try PlainFeed.Post(from: decoder))
    case "photo": self = .photo(try PlainFeed.Photo(from: decoder))
    case "video": self = .video(try PlainFeed.Video(from: decoder))
    case "link": self = .link(try PlainFeed.Link(from: decoder))
    case "poll": self = .poll(try PlainFeed.Poll(from: decoder))
    case "place": self = .place(try PlainFeed.Place(from: decoder))
    case "offer": self = .offer(try PlainFeed.Offer(from: decoder))
    case "follow": self = .follow(try PlainFeed.Follow(from: decoder))
    default:
      throw DecodingError.dataCorruptedError(
        forKey: .type, in: container, debugDescription: "unknown type")
    }
  }

  func encode(to encoder: any Encoder) throws {
    func write(_ tag: String, _ payload: some Encodable) throws {
      var container: KeyedEncodingContainer<CodingKeys> = encoder.container(
        keyedBy: CodingKeys.self)
      try container.encode(tag, forKey: .type)
      try payload.encode(to: encoder)
    }
    switch self {
    case .post(let payload): try write("post", payload)
    case .photo(let payload): try write("photo", payload)
    case .video(let payload): try write("video", payload)
    case .link(let payload): try write("link", payload)
    case .poll(let payload): try write("poll", payload)
    case .place(let payload): try write("place", payload)
    case .offer(let payload): try write("offer", payload)
    case .follow(let payload): try write("follow", payload)
    }
  }
}

/// An item of the feed as a union of plain Codable payloads.
@Union(tag: "type")
enum UnionItem: Sendable {
  case post(PlainFeed.Post)
  case photo(PlainFeed.Photo)
  case video(PlainFeed.Video)
  case link(PlainFeed.Link)
  case poll(PlainFeed.Poll)
  case place(PlainFeed.Place)
  case offer(PlainFeed.Offer)
  case follow(PlainFeed.Follow)
}

/// An item of the feed as a union of records.
@Union(tag: "type")
enum RecordItem: Sendable {
  case post(RecordFeed.Post)
  case photo(RecordFeed.Photo)
  case video(RecordFeed.Video)
  case link(RecordFeed.Link)
  case poll(RecordFeed.Poll)
  case place(RecordFeed.Place)
  case offer(RecordFeed.Offer)
  case follow(RecordFeed.Follow)
}
