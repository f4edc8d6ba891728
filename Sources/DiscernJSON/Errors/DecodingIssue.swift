import Foundation

/// Something that was dropped, repaired or not recognised while decoding, as the model allowed.
///
/// ```swift
/// let (feed, issues) = try decoder.decodeWithReport(Feed.self, from: data)
/// for issue in issues where issue.kind == .dropped { print(issue.path, issue.message) }
/// ```
public struct DecodingIssue: Sendable, Hashable, CustomStringConvertible {
  /// What happened to a value.
  public enum Kind: Sendable, Hashable {
    /// A union or a `@Polymorph` met a tag that it does not know.
    case unknownTag
    /// A bad element, an unknown key or a repeated one was left out, or a bad value became nil or its default.
    case dropped
    /// A value of another kind was converted.
    case repaired
    /// An `APIResult` found no code.
    case unknownEnvelope
  }

  /// Where, in wire spelling: `$.items[3].price`, or `$["a.b"]` for a key that is no identifier.
  public package(set) var path: String

  /// What happened.
  public let kind: Kind

  /// Why. It may quote a tag or a key but no other value, so it is safe to log.
  public package(set) var message: String

  package init(path: String, kind: Kind, message: String) {
    self.path = path
    self.kind = kind
    self.message = message
  }

  /// The path and the message.
  public var description: String { "\(path): \(message)" }
}

extension JSONDecoder {
  /// Decodes a value, and lists what was dropped, repaired or not recognised on the way.
  ///
  /// The list holds at most 1,000 issues, then one entry that counts the rest. The decoder is not
  /// changed, so it may be shared between threads.
  public func decodeWithReport<Value: Decodable>(
    _ type: Value.Type, from data: Data
  ) throws -> (value: Value, issues: [DecodingIssue]) {
    try reporting(on: data) { try $0.decode(type, from: data) }
  }

  /// The same for a value whose tag arrived outside the body.
  public func decodeWithReport<Value: Decodable>(
    _ type: Value.Type, from data: Data, tag: String
  ) throws -> (value: Value, issues: [DecodingIssue]) {
    try reporting(on: data) { try $0.decode(type, from: data, tag: tag) }
  }

  /// Runs `decode` and collects its issues. Foundation's decoder is replaced by a marked copy, so that
  /// the issues of a decoder that a model runs by itself are left out.
  func reporting<Value>(
    on data: Data, _ decode: (JSONDecoder) throws -> Value
  ) throws -> (value: Value, issues: [DecodingIssue]) {
    let copy: JSONDecoder? = markedCopy
    let log = IssueLog(reportOf: self, hasMarker: copy != nil)
    let value: Value = try log.collect { try decode(copy ?? self) }
    if !(self is DiscernDecoder) { log.addRepeatedKeys(in: data) }
    guard log.count > 0 else { return (value, []) }
    var paths: [[any CodingKey]] = log.entries.map(\.path)
    if case .convertFromSnakeCase = keyDecodingStrategy, !(self is DiscernDecoder), !allowsJSON5 {
      // Foundation accepts some documents that the scanner refuses. Their paths stay as they are.
      paths =
        (try? JSONDocument.withRoot(of: data) { (root: JSONNode) in
          paths.map { PathLocator($0, from: root).path }
        }) ?? paths
    }
    return (value, log.issues(at: paths))
  }

  /// Nil for a subclass, which cannot be copied.
  private var markedCopy: JSONDecoder? {
    guard type(of: self) == JSONDecoder.self || (self as? DiscernDecoder)?.isOnlyFoundation == true,
      let marker: CodingUserInfoKey = IssueLog.marker
    else { return nil }
    let copy = JSONDecoder()
    copy.takeStrategies(of: self)
    copy.allowsJSON5 = allowsJSON5
    copy.assumesTopLevelDictionary = assumesTopLevelDictionary
    copy.userInfo[marker] = true
    return copy
  }
}

extension PropertyListDecoder {
  /// Decodes a value, and lists what was dropped, repaired or not recognised on the way.
  public func decodeWithReport<Value: Decodable>(
    _ type: Value.Type, from data: Data
  ) throws -> (value: Value, issues: [DecodingIssue]) {
    var decoder: PropertyListDecoder = self
    if Swift.type(of: self) == PropertyListDecoder.self, let marker = IssueLog.marker {
      decoder = PropertyListDecoder()
      decoder.userInfo = userInfo.merging([marker: true]) { $1 }
    }
    let log = IssueLog(reportOf: self, hasMarker: decoder !== self)
    let value: Value = try log.collect { try decoder.decode(type, from: data) }
    return (value, log.issues(at: log.entries.map(\.path)))
  }
}

extension IssueLog {
  fileprivate func issues(at paths: [[any CodingKey]]) -> [DecodingIssue] {
    var issues: [DecodingIssue] = zip(paths, entries).map {
      DecodingIssue(path: JSONPath.spelling(of: $0), kind: $1.kind, message: $1.message)
    }
    if count > issues.count, let last: DecodingIssue = issues.last {
      let message = "\(count - issues.count) more issues are not listed"
      issues.append(DecodingIssue(path: "$", kind: last.kind, message: message))
    }
    return issues
  }
}
