/// The parser of libyaml, which is loaded when it is first needed.
///
/// Its two structs are read by the offsets that yaml.h has given them on 64-bit systems since 0.1.
package final class YAMLParser {
  enum Event {
    case scalar(String, isPlain: Bool, tag: String?, anchor: String?)
    case start(isMapping: Bool, anchor: String?)
    case end
    case alias(String)
    case document
  }

  private struct Library: Sendable {
    let initialize: @convention(c) (UnsafeMutableRawPointer) -> Int32
    let setInput: @convention(c) (UnsafeMutableRawPointer, UnsafePointer<UInt8>?, Int) -> Void
    let parse: @convention(c) (UnsafeMutableRawPointer, UnsafeMutableRawPointer) -> Int32
    let deleteEvent: @convention(c) (UnsafeMutableRawPointer) -> Void
    let delete: @convention(c) (UnsafeMutableRawPointer) -> Void
  }

  private static let library: Library? = {
    let names: [String] = [
      "libyaml-0.so.2", "libyaml-0.2.dylib", "/opt/homebrew/lib/libyaml-0.2.dylib",
      "/usr/local/lib/libyaml-0.2.dylib",
    ]
    let given: String? = ProcessInfo.processInfo.environment["DISCERN_LIBYAML"]
    guard Int.bitWidth == 64,
      let handle: UnsafeMutableRawPointer = (given.map { [$0] } ?? names).lazy.compactMap({
        dlopen($0, RTLD_NOW)
      }).first
    else { return nil }
    func find<Function>(_ name: String) -> Function? {
      dlsym(handle, "yaml_" + name).map { unsafeBitCast($0, to: Function.self) }
    }
    typealias Call = @convention(c) (UnsafeMutableRawPointer) -> Void
    guard
      let initialize: @convention(c) (UnsafeMutableRawPointer) -> Int32 = find("parser_initialize"),
      let setInput: @convention(c) (UnsafeMutableRawPointer, UnsafePointer<UInt8>?, Int) -> Void =
        find("parser_set_input_string"),
      let parse: @convention(c) (UnsafeMutableRawPointer, UnsafeMutableRawPointer) -> Int32 = find(
        "parser_parse"),
      let deleteEvent: Call = find("event_delete"), let delete: Call = find("parser_delete")
    else { return nil }
    return Library(
      initialize: initialize, setInput: setInput, parse: parse, deleteEvent: deleteEvent,
      delete: delete)
  }()

  /// Whether libyaml is installed.
  package static var isAvailable: Bool { library != nil }

  /// Where the last event starts, from 1.
  private(set) var place: (line: Int, column: Int) = (1, 1)
  private let calls: Library
  private let text: ByteView
  // The structs have 480 and 104 bytes.
  private let parser: UnsafeMutableRawPointer
  private let event: UnsafeMutableRawPointer

  /// `text` must outlive the parser.
  init(_ text: ByteView) throws(Remark) {
    guard let calls: Library = Self.library else {
      throw Remark(
        "reading YAML needs libyaml: install it with 'apt install libyaml-0-2' or 'brew install libyaml', or pass the spec as JSON"
      )
    }
    (self.calls, self.text) = (calls, text)
    (parser, event) = (
      .allocate(byteCount: 4096, alignment: 16), .allocate(byteCount: 1024, alignment: 16)
    )
    guard calls.initialize(parser) == 1 else { throw Remark("libyaml has no memory") }
    calls.setInput(parser, text.buffer.baseAddress, text.count)
  }

  deinit {
    calls.delete(parser)
    parser.deallocate()
    event.deallocate()
  }

  /// The next event, or nil at the end of the text.
  func next() throws(Remark) -> Event? {
    while true {
      guard calls.parse(parser, event) == 1 else { throw fault }
      defer { calls.deleteEvent(event) }
      place = Self.mark(at: event + 56)
      let anchor: () -> String? = { [event] in Self.string(at: event + 8) }
      switch event.load(as: Int32.self) {
      case 0, 2: return nil
      case 3: return .document
      case 5: return .alias(anchor() ?? "")
      case 6:
        let bytes = UnsafeBufferPointer(
          start: event.load(fromByteOffset: 24, as: UnsafePointer<UInt8>?.self),
          count: event.load(fromByteOffset: 32, as: Int.self))
        return .scalar(
          String(decoding: bytes, as: UTF8.self),
          isPlain: event.load(fromByteOffset: 48, as: Int32.self) == 1,
          tag: Self.string(at: event + 16), anchor: anchor())
      case 7: return .start(isMapping: false, anchor: anchor())
      case 9: return .start(isMapping: true, anchor: anchor())
      case 8, 10: return .end
      default: continue
      }
    }
  }

  private var fault: Remark {
    let problem: String = [parser + 8, parser + 56].compactMap(Self.string(at:)).joined(
      separator: " ")
    let mark: (line: Int, column: Int) = Self.mark(at: parser + 32)
    var place: (line: Int, column: Int?) = (mark.line, mark.column)
    // An error in the bytes themselves has only an offset.
    if parser.load(as: Int32.self) == 2 {
      let offset: Int = parser.load(fromByteOffset: 16, as: Int.self)
      place = (text.buffer.prefix(max(offset, 0)).count { $0 == 0x0A } + 1, nil)
    }
    let cause: String = commonMistake(atLine: place.line) ?? problem
    return Remark("this is not valid YAML: \(cause)", line: place.line, column: place.column)
  }

  /// A mistake from typing or pasting, which libyaml's own message does not name.
  private func commonMistake(atLine number: Int) -> String? {
    let lines: [String] = text.buffer
      .split(separator: 0x0A, maxSplits: number, omittingEmptySubsequences: false)
      .prefix(number).suffix(2).map { String(decoding: $0, as: UTF8.self) }
    guard let line: String = lines.last else { return nil }
    if line.utf8.prefix(while: { $0.isOne(of: " \t-") }).contains(0x09) {
      return "this line is indented with a tab, and YAML allows only spaces"
    }
    if line.hasPrefix("```") { return "this is the fence of a Markdown code block" }
    // After a colon, such a space makes the line a text, and the fault shows only in the next.
    let hasNoBreakSpace: Bool = lines.contains { $0.contains(":\u{A0}") || $0.hasPrefix("\u{A0}") }
    return hasNoBreakSpace
      ? "this line or the one before has a no-break space (U+00A0) in place of a space" : nil
  }

  private static func string(at field: UnsafeMutableRawPointer) -> String? {
    field.load(as: UnsafePointer<CChar>?.self).map { String(cString: $0) }
  }

  private static func mark(at field: UnsafeMutableRawPointer) -> (line: Int, column: Int) {
    (
      field.load(fromByteOffset: 8, as: Int.self) + 1,
      field.load(fromByteOffset: 16, as: Int.self) + 1
    )
  }
}
