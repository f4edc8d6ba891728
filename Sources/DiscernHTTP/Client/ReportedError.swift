import Foundation

/// An error that a server has sent under a successful status, in a body or in the middle of a stream.
///
/// The client throws it where the model would otherwise pass over the error without a sign:
///
///     event: error
///     data: {"error": {"type": "overloaded_error", "message": "Overloaded"}}
///
/// These count as errors:
///
/// - An event named `error`, unless the element type has a case for that name or tag. `@Otherwise`
///   is no such case.
/// - An event whose data has an object or a string under `error`, unless the model reads that key.
/// - A body or another element of a stream that decodes and has an `error` key, unless the model
///   reads any key that is not null, or is an `APIResult` or a `RawBody`.
///
/// A dictionary, a `JSONValue` and `@Extras` read every key. An `error` of null, false, 0, `""` or
/// `[]` means that there is no error.
public struct ReportedError: Error, Sendable {
  /// What the server has sent. Data that is not JSON is a string here.
  public let json: JSONValue
  /// The credentials that the request has sent, which descriptions must mask.
  private let credentials: KnownCredentials

  init(json: JSONValue, answering prepared: PreparedRequest?) {
    self.json = json
    credentials = prepared?.credentials ?? KnownCredentials()
  }

  /// The first string at `error.message`, `message`, `detail`, `error_description`, `error` or `title`.
  public var message: String? { json.errorMessage }
}

extension ReportedError: LocalizedError, CustomStringConvertible, CustomReflectable {
  /// The server's message, or else the start of its JSON, with credentials masked.
  public var description: String {
    let text: String? = message.flatMap { $0.isEmpty ? nil : $0 }
    let shown: String = credentials.masking(text ?? json.description, from: json)
    return "the server reported an error" + (json == "" ? "" : ": \(shown)")
  }

  /// The same as `description`.
  public var errorDescription: String? { description }

  /// The description, since the JSON may hold a credential.
  public var customMirror: Mirror {
    Mirror(self, children: ["description": description], displayStyle: .struct)
  }
}

extension JSONValue {
  /// The error message in a server's JSON, from the first of the usual keys that holds a string.
  var errorMessage: String? {
    let places: [JSONValue?] = [
      self, self["error"]?["message"], self["message"], self["detail"], self["error_description"],
      self["error"], self["title"],
    ]
    return places.lazy.compactMap { $0?.string }.first
  }
}

extension KnownCredentials {
  /// Prepares a server's message for a description. It puts the message on one line, and masks the
  /// credentials that the request sent or that `body` holds.
  func masking(_ message: String, from body: JSONValue) -> String {
    var all: KnownCredentials = self
    if body.string == nil { all.add(in: Data(body.description.utf8)) }
    return all.masking(String(message.prefix(10_000))).maskingCredentials
      .shortenedForMessage(limit: 1000)
  }
}
