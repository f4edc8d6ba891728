import Discern

/// Every field of citm_catalog.json, in plain Codable.
enum PlainCitm {
  struct Document: Codable, Equatable, Sendable {
    let areaNames: [String: String]
    let audienceSubCategoryNames: [String: String]
    let blockNames: [String: String]
    let events: [String: Event]
    let performances: [Performance]
    let seatCategoryNames: [String: String]
    let subTopicNames: [String: String]
    let subjectNames: [String: String]
    let topicNames: [String: String]
    let topicSubTopics: [String: [Int]]
    let venueNames: [String: String]
  }

  struct Event: Codable, Equatable, Sendable {
    let description: String?
    let id: Int
    let logo: String?
    let name: String
    let subTopicIds: [Int]
    let subjectCode: String?
    let subtitle: String?
    let topicIds: [Int]
  }

  struct Performance: Codable, Equatable, Sendable {
    let eventId: Int
    let id: Int
    let logo: String?
    let name: String?
    let prices: [Price]
    let seatCategories: [SeatCategory]
    let seatMapImage: String?
    let start: Int
    let venueCode: String
  }

  struct Price: Codable, Equatable, Sendable {
    let amount: Int
    let audienceSubCategoryId: Int
    let seatCategoryId: Int
  }

  struct SeatCategory: Codable, Equatable, Sendable {
    let areas: [Area]
    let seatCategoryId: Int
  }

  struct Area: Codable, Equatable, Sendable {
    let areaId: Int
    let blockIds: [Int]
  }
}

/// Every field of citm_catalog.json, as records.
enum RecordCitm {
  @Record
  struct Document: Equatable, Sendable {
    let areaNames: [String: String]
    let audienceSubCategoryNames: [String: String]
    let blockNames: [String: String]
    let events: [String: Event]
    let performances: [Performance]
    let seatCategoryNames: [String: String]
    let subTopicNames: [String: String]
    let subjectNames: [String: String]
    let topicNames: [String: String]
    let topicSubTopics: [String: [Int]]
    let venueNames: [String: String]
  }

  @Record
  struct Event: Equatable, Sendable {
    let description: String?
    let id: Int
    let logo: String?
    let name: String
    let subTopicIds: [Int]
    let subjectCode: String?
    let subtitle: String?
    let topicIds: [Int]
  }

  @Record
  struct Performance: Equatable, Sendable {
    let eventId: Int
    let id: Int
    let logo: String?
    let name: String?
    let prices: [Price]
    let seatCategories: [SeatCategory]
    let seatMapImage: String?
    let start: Int
    let venueCode: String
  }

  @Record
  struct Price: Equatable, Sendable {
    let amount: Int
    let audienceSubCategoryId: Int
    let seatCategoryId: Int
  }

  @Record
  struct SeatCategory: Equatable, Sendable {
    let areas: [Area]
    let seatCategoryId: Int
  }

  @Record
  struct Area: Equatable, Sendable {
    let areaId: Int
    let blockIds: [Int]
  }
}
