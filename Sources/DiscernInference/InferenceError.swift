import DiscernJSON

/// Why samples gave no models.
package enum InferenceError: LocalizedError, Equatable {
  /// The samples have more than `Summary.maxPlaces` different places.
  case tooVaried
  /// A key that was to be a tag is one nowhere.
  case unusableTag(String)
  /// A flag names no key or path of the samples.
  case unmatched(flag: String, String)
  /// What was to be a dictionary is no object.
  case noObjects(String)
  /// What was to be optional is no property: an element, a column, a tag or the root.
  case noProperty(String)

  package var errorDescription: String? {
    switch self {
    case .tooVaried:
      "the samples have more than \(Summary.maxPlaces) different paths; use fewer of them"
    case .unusableTag(let key):
      """
      \(key.quotedForMessage(limit: 200)) cannot be a tag: no objects in the samples have that key with only \
      short strings, integers or booleans as its values
      """
    case .unmatched(let flag, let locator):
      "\(flag) '\(locator.shortenedForMessage(limit: 200))' matches no key or path of the samples"
    case .noObjects(let locator):
      "--map '\(locator.shortenedForMessage(limit: 200))' matches only values that are no objects"
    case .noProperty(let locator):
      "--optional '\(locator.shortenedForMessage(limit: 200))' matches no property, but a tag, an element or the root"
    }
  }
}
