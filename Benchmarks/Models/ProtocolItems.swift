import Discern

struct ItemKind: TypeExtractor, Hashable, Encodable {
  typealias ObjectType = Item
  let type: String
}

/// An item of the feed as a protocol value.
protocol Item: Polymorphic where Extractor == ItemKind {}

extension Item {
  /// The type's name in lowercase.
  static var typeExtractor: ItemKind { ItemKind(type: "\(Self.self)".lowercased()) }
}

extension PlainFeed.Post: Item {}
extension PlainFeed.Photo: Item {}
extension PlainFeed.Video: Item {}
extension PlainFeed.Link: Item {}
extension PlainFeed.Poll: Item {}
extension PlainFeed.Place: Item {}
extension PlainFeed.Offer: Item {}
extension PlainFeed.Follow: Item {}
extension RecordFeed.Post: Item {}
extension RecordFeed.Photo: Item {}
extension RecordFeed.Video: Item {}
extension RecordFeed.Link: Item {}
extension RecordFeed.Poll: Item {}
extension RecordFeed.Place: Item {}
extension RecordFeed.Offer: Item {}
extension RecordFeed.Follow: Item {}

enum ItemTypes {
  static let plain: [any Polymorphic.Type] = [
    PlainFeed.Post.self, PlainFeed.Photo.self, PlainFeed.Video.self, PlainFeed.Link.self,
    PlainFeed.Poll.self, PlainFeed.Place.self, PlainFeed.Offer.self, PlainFeed.Follow.self,
  ]
  static let records: [any Polymorphic.Type] = [
    RecordFeed.Post.self, RecordFeed.Photo.self, RecordFeed.Video.self, RecordFeed.Link.self,
    RecordFeed.Poll.self, RecordFeed.Place.self, RecordFeed.Offer.self, RecordFeed.Follow.self,
  ]

  private struct Unused<Previous>: Item {}

  /// As many further types as asked for, which the feed does not have.
  static func unused(_ count: Int) -> [any Polymorphic.Type] {
    func next<Previous: Polymorphic>(after _: Previous.Type) -> any Polymorphic.Type {
      Unused<Previous>.self
    }
    let first: any Polymorphic.Type = Unused<Int>.self
    return Array(
      sequence(first: first) { (type: any Polymorphic.Type) in next(after: type) }.prefix(count))
  }
}
