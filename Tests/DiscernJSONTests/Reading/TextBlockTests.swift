import DiscernJSON
import DiscernTestSupport
import Testing

/// Text is read and written in blocks, so each special character is tried at every place in one.
@Suite struct TextBlockTests {
  @Test(arguments: ["\"", "\\", "/", "\n", "\0", "\u{1F}", "\u{7F}", "é", "日本語", "😀", ""])
  func aCharacterSurvivesAtEveryOffset(character: String) throws {
    for before in 0...34 {
      for after in [0, 1, 7, 8, 15, 16, 17] {
        let text: String =
          String(repeating: "a", count: before) + character + String(repeating: "z", count: after)
        let written: Data = try DiscernEncoder().encode([text: text])
        #expect(try written == JSONEncoder().encode([text: text]))
        #expect(try DiscernDecoder().decode([String: String].self, from: written) == [text: text])
      }
    }
  }

  @Test(
    arguments: [[0xE0, 0x9F, 0xBF], [0xED, 0xA0, 0x80], [0xE6, 0x97, 0x41], [0xE6, 0xC0, 0x80]]
      as [[UInt8]])
  func aBadSequenceAmongWideOnesIsRefused(sequence: [UInt8]) {
    for before in 0...3 {
      var data = Data("\"\(String(repeating: "日", count: before))".utf8)
      data.append(contentsOf: sequence)
      data.append(contentsOf: "本本本\"".utf8)
      #expect(DiscernDecoder().failure(String.self, data)?.column == before + 2)
    }
  }

  @Test func integersOfEveryLengthAreExactAtEveryOffset() throws {
    for length in 1...19 {
      let digits: Substring = "9182736450918273645".prefix(length)
      for indent in [0, 7, 8, 15, 16] {
        let text = String(repeating: " ", count: indent) + "[\(digits),-\(digits)]"
        #expect(
          try Coders.discern.decode([Int64].self, text).map(String.init) == [
            "\(digits)", "-\(digits)",
          ])
      }
    }
  }
}
