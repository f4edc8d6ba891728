import DiscernJSON

/// Why samples gave no models.
package enum InferenceError: LocalizedError, Equatable {
  /// The samples have more than `Summary.maxPlaces` different places.
  case tooVaried
  /// A key that was to be a tag is one nowhere.
  case unusableTag(String)

  package var errorDescription: String? {
    switch self {
    case .tooVaried:
      "the samples have more than \(Summary.maxPlaces) different paths; use fewer of them"
    case .unusableTag(let key):
      """
      \(key.quotedForMessage()) cannot be a tag: no objects in the samples have that key with only \
      short strings, integers or booleans as its values
      """
    }
  }
}
