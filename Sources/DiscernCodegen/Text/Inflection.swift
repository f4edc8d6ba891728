/// English plurals, as far as the keys of APIs need them.
package enum Inflection {
  private static let irregular: [String: String] = [
    "aliases": "alias", "analyses": "analysis", "axes": "axis", "buses": "bus", "caches": "cache",
    "children": "child", "cookies": "cookie", "criteria": "criterion", "heroes": "hero",
    "indices": "index", "leaves": "leaf", "matrices": "matrix", "men": "man", "movies": "movie",
    "people": "person", "quizzes": "quiz", "shelves": "shelf", "vertices": "vertex",
    "women": "woman", "bonuses": "bonus", "campuses": "campus", "statuses": "status",
    "menus": "menu", "skus": "sku", "cpus": "cpu", "gpus": "gpu", "apis": "api", "uris": "uri",
    "emojis": "emoji", "wikis": "wiki", "ties": "tie", "calories": "calorie",
  ]
  private static let unchanging: Set<String> = [
    "alias", "analytics", "atlas", "aws", "bias", "canvas", "dns", "gas", "has", "always", "exists",
    "yes", "https", "ios",
    "kubernetes", "lens", "news", "series", "sms", "species", "tls",
  ]

  /// The singular of a lowercase word, or the word itself if it is no plural.
  package static func singular(_ word: String) -> String {
    if let known: String = irregular[word] { return known }
    guard word.count > 2, word.hasSuffix("s"), !unchanging.contains(word),
      !["ss", "us", "is"].contains(where: word.hasSuffix)
    else { return word }
    if word.hasSuffix("ies"), word.count > 4 { return word.dropLast(3) + "y" }
    let addsEs: Bool = ["sses", "shes", "ches", "xes", "zzes"].contains(where: word.hasSuffix)
    return String(word.dropLast(addsEs ? 2 : 1))
  }
}
