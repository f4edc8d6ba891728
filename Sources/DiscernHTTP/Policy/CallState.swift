import Foundation

/// The state that all attempts, redirects, reconnections and pages of one call share.
final class CallState: Sendable, CustomReflectable {
  private let sessions: Locked<[ObjectIdentifier: Int]> = Locked([:])
  private let secrets: Locked<KnownCredentials> = Locked(KnownCredentials())
  private let lastSent: Locked<(url: URL, headers: HTTPHeaders, body: Data?)?> = Locked(nil)

  /// Records a secret to mask in errors, even if its name does not look like a credential's. A
  /// server that repeats the URL shows the secret percent-encoded.
  func noteSecret(_ value: String) {
    secrets.withValue { known in
      known.add(value)
      known.add(PercentEncoding.encode(value))
    }
  }

  /// Remembers a request as the interceptors have left it.
  func noteSending(_ request: TransportRequest) {
    lastSent.withValue { $0 = (request.url, request.headers, request.body) }
  }

  /// The credentials in the last request, which the server may repeat in a message.
  var credentials: KnownCredentials {
    var known: KnownCredentials = secrets.withValue { $0 }
    guard let (url, headers, body) = lastSent.withValue({ $0 }) else { return known }
    let secretKeys: Set<String> = headers.secretKeys
    for (name, value) in headers
    where name.namesCredential || secretKeys.contains(name.lowercased()) {
      // Of `Bearer abc`, `id=abc; lang=en` and `Token token="abc"`, only a part may come back.
      let words: [Substring] = value.split(whereSeparator: " ;,".contains)
      let hasScheme: Bool = words.count > 1 && words[0].allSatisfy(\.isLetter)
      for word in words.dropFirst(hasScheme ? 1 : 0) {
        known.add(String(word))
        known.add(word.drop { $0 != "=" }.dropFirst().filter { $0 != "\"" })
      }
      if hasScheme, words[0].lowercased() == "basic",
        let pair = Data(base64Encoded: String(words[1]))
      {
        let parts: [Substring] = String(decoding: pair, as: UTF8.self).split(
          separator: ":", maxSplits: 1)
        known.add(String(parts.last ?? ""))
      }
    }
    known.add(url.password ?? "")
    known.add(in: Data((url.query ?? "").utf8))
    let mediaType: String = headers.mediaType ?? ""
    if let body, mediaType.hasSuffix("json") || mediaType.hasSuffix("urlencoded") {
      known.add(in: body)
    }
    return known
  }

  /// The session in which an authenticator first saw the call.
  func session(of authenticator: AnyObject, orElse current: Int) -> Int {
    sessions.withValue { sessions in
      let first: Int = sessions[ObjectIdentifier(authenticator)] ?? current
      sessions[ObjectIdentifier(authenticator)] = first
      return first
    }
  }

  var customMirror: Mirror { Mirror(self, children: [:]) }
}
