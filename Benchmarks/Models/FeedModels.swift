import Discern

/// The eight payloads of the feed, in plain Codable.
enum PlainFeed {
  struct Post: Codable, Equatable, Sendable {
    let id: Int
    let author: String
    let body: String
    let likes: Int
    let isPinned: Bool
  }

  struct Photo: Codable, Equatable, Sendable {
    let id: Int
    let url: String
    let width: Int
    let height: Int
    let caption: String?
  }

  struct Video: Codable, Equatable, Sendable {
    let id: Int
    let url: String
    let title: String
    let duration: Double
    let width: Int
    let height: Int
    let isLive: Bool
    let views: Int
  }

  struct Link: Codable, Equatable, Sendable {
    let id: Int
    let url: String
    let title: String
    let site: String
  }

  struct Poll: Codable, Equatable, Sendable {
    let id: Int
    let question: String
    let options: [String]
    let votes: [Int]
    let isClosed: Bool
  }

  struct Place: Codable, Equatable, Sendable {
    let id: Int
    let name: String
    let latitude: Double
    let longitude: Double
    let city: String
    let rating: Double
  }

  struct Offer: Codable, Equatable, Sendable {
    let id: Int
    let product: String
    let cents: Int
    let currency: String
    let stock: Int
    let seller: String
    let isSponsored: Bool
  }

  struct Follow: Codable, Equatable, Sendable {
    let id: Int
    let follower: String
    let followed: String
    let time: Int
  }
}

/// The eight payloads of the feed, as records.
enum RecordFeed {
  @Record
  struct Post: Equatable, Sendable {
    let id: Int
    let author: String
    let body: String
    let likes: Int
    let isPinned: Bool
  }

  @Record
  struct Photo: Equatable, Sendable {
    let id: Int
    let url: String
    let width: Int
    let height: Int
    let caption: String?
  }

  @Record
  struct Video: Equatable, Sendable {
    let id: Int
    let url: String
    let title: String
    let duration: Double
    let width: Int
    let height: Int
    let isLive: Bool
    let views: Int
  }

  @Record
  struct Link: Equatable, Sendable {
    let id: Int
    let url: String
    let title: String
    let site: String
  }

  @Record
  struct Poll: Equatable, Sendable {
    let id: Int
    let question: String
    let options: [String]
    let votes: [Int]
    let isClosed: Bool
  }

  @Record
  struct Place: Equatable, Sendable {
    let id: Int
    let name: String
    let latitude: Double
    let longitude: Double
    let city: String
    let rating: Double
  }

  @Record
  struct Offer: Equatable, Sendable {
    let id: Int
    let product: String
    let cents: Int
    let currency: String
    let stock: Int
    let seller: String
    let isSponsored: Bool
  }

  @Record
  struct Follow: Equatable, Sendable {
    let id: Int
    let follower: String
    let followed: String
    let time: Int
  }
}
