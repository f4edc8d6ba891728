import Foundation

/// Lets the reader of a stream hold an `ErrorDetector` without knowing the type of the elements.
protocol FrameChecker: Sendable {
  func error(in frame: StreamFrame) -> JSONValue?
}

/// Finds an error that came under a successful status, and that the model would ignore.
///
/// Only a document with an `error` member, or an event of that name, is examined. It is decoded a
/// second time, to see which keys the model reads.
///
/// It stores no `Value`, and runs on the actor that decodes the stream's elements.
struct ErrorDetector<Value: Decodable> {
  let decoder: JSONDecoder

  /// The JSON of a body that decodes, if it has an `error` and the model reads only nulls from it.
  func error(inBody data: Data, tag: String? = nil) -> JSONValue? {
    guard data.hasErrorMember(ofKinds: JSONKind.allCases),
      !(Value.self is any Enveloping.Type)
    else { return nil }
    let read = KeysRead<Value>(in: data, tag: tag, using: decoder)
    let isChosenCase: Bool = tag != nil && !read.isPassedOver && Self.hasErrorCase(read.value)
    return read.value != nil && read.keys.isEmpty && !isChosenCase ? JSONValue(parsing: data) : nil
  }

  /// The JSON of an element of a stream, if that is an error for which the model has no place.
  func error(in frame: StreamFrame) -> JSONValue? {
    guard let name: String = frame.event else { return error(inBody: frame.data) }
    let named: _NamedDecoding<Value>? = namedDecoding(of: Value.self)
    let isKnown: Bool = named?.knows(name) == true
    let isNamedError: Bool = name == "error"
    let data: Data = frame.data
    guard
      isNamedError
        ? !isKnown : data.hasErrorMember(ofKinds: [.object, .string])
    else { return nil }
    let tag: String? = isKnown || name != StreamFrame.defaultEventName ? name : nil
    let read = KeysRead<Value>(in: data, tag: tag, using: decoder)
    let isHandled: Bool =
      isNamedError
      ? read.value != nil && !read.isPassedOver
        && (Self.hasErrorCase(read.value) || (hasTags(Value.self) && !read.keys.isEmpty))
      : read.keys.contains("error")
    return isHandled
      ? nil : JSONValue(parsing: data) ?? JSONValue(String(decoding: data, as: UTF8.self))
  }

  /// Whether the value is an enum's case named `error`, which a hand-written `init(from:)` may give.
  private static func hasErrorCase(_ value: Value?) -> Bool {
    guard var inner: Any = value else { return false }
    while case let mirror = Mirror(reflecting: inner), mirror.displayStyle == .optional {
      guard let child: Mirror.Child = mirror.children.first else { return false }
      inner = child.value
    }
    let mirror = Mirror(reflecting: inner)
    return mirror.displayStyle == .enum && (mirror.children.first?.label ?? "\(inner)") == "error"
  }
}

extension ErrorDetector: FrameChecker, @unchecked Sendable {}

private protocol Enveloping {}

extension APIResult: Enveloping {}
extension Optional: Enveloping where Wrapped: Enveloping {}

extension StreamFrame {
  /// A quick test that is false for nearly every element that is no error.
  var mayBeError: Bool {
    if let document { return document.root.member("error") != nil }
    return event == "error"
      || bytes.withUnsafeBufferPointer { text in
        // The key is there as `rr`, unless it has escapes.
        var index = 1
        while index < text.count {
          let pair: (UInt8, UInt8) = (text[index &- 1], text[index])
          if pair == (0x72, 0x72) || pair == (0x5C, 0x75) { return true }
          index &+= 1
        }
        return false
      }
  }
}

extension Data {
  /// It is false for invalid JSON, which the decoder reports later.
  fileprivate func hasErrorMember(ofKinds kinds: [JSONKind]) -> Bool {
    guard first(where: { (0x21..<0x80).contains($0) }) == UInt8(ascii: "{") else { return false }
    let hasOne: Bool? = try? JSONDocument.withRoot(of: self) { root in
      root.member("error").map { kinds.contains($0.kind) && !$0.saysNoError } ?? false
    }
    return hasOne ?? false
  }
}

extension JSONNode {
  /// Whether this value of an `error` member means "no error": null, false, 0, `""` or `[]`.
  fileprivate var saysNoError: Bool {
    switch kind {
    case .null: true
    case .bool: !isTrue
    case .number: numberText == "0"
    case .string: text.count == 0
    case .array: count == 0
    case .object: false
    }
  }
}
