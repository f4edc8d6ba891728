import Foundation

// What keeps passwords, keys and tokens out of messages, which end up in logs.

extension String {
  /// What a message shows in place of a credential.
  package static let mask: String = "•••"

  /// Whether this name of a key, a header or a parameter suggests that its value is a credential.
  package var namesCredential: Bool {
    lowercased().withByteView { name in
      var start = 0
      while start < name.count {
        if name.startsWithCredentialWord(at: start) { return true }
        start += 1
      }
      return (name.count >= 4 && name.starts(with: "pass", at: name.count - 4))
        || name == ByteView("sig")
    }
  }

  /// This sentence, without the values that it spells as `token=…` or `"token": …`.
  package var maskingCredentials: String {
    withByteView { text in
      text.string(
        in: 0..<text.count, masking: CredentialFinder.ranges(in: text, isProse: true)[...])
    }
  }
}

extension [any CodingKey] {
  /// Whether a value at this path is a credential or a part of one.
  package var leadsToCredential: Bool {
    contains { key in
      key.arrayIndex == nil && (key.wireSpelling.namesCredential || key.stringValue.namesCredential)
    }
  }
}

extension ByteView {
  /// The one list of names. Each counts as a part of a name too: `API_KEY`, `accessToken`.
  fileprivate func startsWithCredentialWord(at index: Int) -> Bool {
    func has(_ words: StaticString...) -> Bool { words.contains { starts(with: $0, at: index) } }
    return switch Unicode.Scalar(self[index]) {
    case "a": has("auth") && (!has("author") || has("authoriz", "authoris"))
    case "b": has("bearer")
    case "c": has("cookie", "credential")
    case "j": has("jwt")
    case "k": has("key") && !has("keyboard", "keyword")
    case "p": has("passcode", "passphrase", "passwd", "password", "pwd")
    case "s": has("secret", "session", "signature")
    case "t": has("token")
    default: false
    }
  }

  /// A stretch of the text, with a mask for what lies in `hidden`, which is in order.
  func string(in range: Range<Int>, masking hidden: ArraySlice<Range<Int>>) -> String {
    var (result, index) = ("", range.lowerBound)
    for secret in hidden.prefix(while: { $0.lowerBound < range.upperBound })
    where secret.upperBound > index && index < range.upperBound {
      result += String(decoding: buffer[index..<max(index, secret.lowerBound)], as: UTF8.self)
      result += .mask
      index = min(secret.upperBound, range.upperBound)
    }
    return result + String(decoding: buffer[index..<range.upperBound], as: UTF8.self)
  }
}

/// Credentials that are known by their values, to be masked where another's message repeats one.
package struct KnownCredentials: Sendable, CustomReflectable {
  private var values: Set<String> = []

  package init() {}

  /// Those that stand under a credential's name in a text.
  init(in text: ByteView) { add(in: text) }

  /// The same for a document in any of JSON's encodings. One that is valid in none counts as UTF-8.
  package init(inDocument data: Data) {
    do { try TextEncoding.withUTF8(of: data) { add(in: $0) } } catch { add(in: data) }
  }

  package var customMirror: Mirror { Mirror(self, children: [:]) }

  /// Short values, such as those of `?key=1` and `?sort_key=price`, would match ordinary text.
  package mutating func add(_ value: String) {
    let isWord: Bool = value.utf8.allSatisfy { $0 &- 0x61 < 26 }
    if value.utf8.count >= (isWord ? 8 : 5) { values.insert(value) }
  }

  /// Adds what stands under a credential's name in a JSON document, a form or a query.
  package mutating func add(in text: ByteView) {
    for range in CredentialFinder.ranges(in: text) {
      let value: ByteView = text.uncheckedSlice(at: range.lowerBound, count: range.count)
      let written: String = value.string
      add(written)
      add(written.removingPercentEncoding ?? "")
      // Only the text of a valid string can be unescaped.
      if written.utf8.contains(0x5C), let json: JSONValue = .init(parsing: "\"\(written)\"") {
        add(json.string ?? "")
      }
    }
  }

  package mutating func add(in data: Data) { data.withUnsafeBytes { add(in: ByteView($0)) } }

  func occur(in data: Data) -> Bool { values.contains { data.range(of: Data($0.utf8)) != nil } }

  package func masking(_ message: String) -> String {
    values.filter { message.contains($0) }.sorted { $0.utf8.count > $1.utf8.count }
      .reduce(message) { $0.replacingOccurrences(of: $1, with: String.mask) }
  }
}
