import Foundation

extension _Output {
  /// The value as compact JSON, for a string in this place. Paths and limits go on into it.
  package func embeddedText(of value: some Encodable) throws -> String {
    try checkStack()
    let options = EncodingOptions(embeddedIn: self)
    do {
      let text: Data = try options.document(of: value) { try $0.with(mode).encode(value) }
      return String(decoding: text, as: UTF8.self)
    } catch EncodingError.invalidValue(let invalid, let context) {
      let error = EncodingError.invalidValue(
        invalid,
        .init(
          codingPath: codingPath + context.codingPath, debugDescription: context.debugDescription,
          underlyingError: context.underlyingError))
      if options.failure != nil { writer?.owner?.fail(with: error) }
      throw error
    }
  }
}
