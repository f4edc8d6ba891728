import Foundation

extension TransportRequest {
  /// Refuses what could not be sent as it is, or would be read as more than one header.
  func validate() throws {
    guard url.isHTTP else {
      throw URLError(.unsupportedURL, "the URL must start with http:// or https://", at: url)
    }
    guard url.host?.isEmpty == false else { throw refusal("the URL has no host") }
    guard !method.isEmpty, method.utf8.allSatisfy(\.isTokenByte) else {
      throw refusal("the method is empty, or holds a space or a control character")
    }
    for (name, value) in headers {
      // What follows a bad character may be a credential, so only the part before it is shown.
      let valid = String(decoding: name.utf8.prefix(while: \.isTokenByte), as: UTF8.self)
      guard !name.isEmpty, valid.utf8.count == name.utf8.count else {
        throw refusal("the header name that starts with '\(valid)' holds a character not allowed")
      }
      guard value.utf8.allSatisfy({ $0 == 0x09 || ($0 >= 0x20 && $0 != 0x7F) }) else {
        throw refusal("the value of the header '\(name)' holds a line break or control character")
      }
    }
  }

  private func refusal(_ cause: String) -> URLError { URLError(.badURL, cause, at: url) }
}
