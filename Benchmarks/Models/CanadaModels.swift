import Discern

/// Every field of canada.json, in plain Codable.
enum PlainCanada {
  struct Document: Codable, Equatable, Sendable {
    let type: String
    let features: [Feature]
  }

  struct Feature: Codable, Equatable, Sendable {
    let type: String
    let properties: Properties
    let geometry: Geometry
  }

  struct Properties: Codable, Equatable, Sendable {
    let name: String
  }

  struct Geometry: Codable, Equatable, Sendable {
    let type: String
    let coordinates: [[[Double]]]
  }
}

/// Every field of canada.json, as records.
enum RecordCanada {
  @Record
  struct Document: Equatable, Sendable {
    let type: String
    let features: [Feature]
  }

  @Record
  struct Feature: Equatable, Sendable {
    let type: String
    let properties: Properties
    let geometry: Geometry
  }

  @Record
  struct Properties: Equatable, Sendable {
    let name: String
  }

  @Record
  struct Geometry: Equatable, Sendable {
    let type: String
    let coordinates: [[[Double]]]
  }
}
