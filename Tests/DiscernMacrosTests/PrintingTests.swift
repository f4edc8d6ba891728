import DiscernMacros
import Testing

@Suite struct PrintingTests {
  @Record struct Note {
    @ISO8601 var at: Date
    @Lossy @Lenient var counts: [Int]
    @Boxed var title: String?
    @Embedded var text: String
    @Ignored var isSelected = false
  }

  @Test func wrappersPrintAsTheirValues() {
    let date = Date(timeIntervalSince1970: 0)
    let note = Note(at: date, counts: [1, 2], title: nil, text: "a")
    #expect(
      "\(note)"
        == #"Note(_at: \#(date), _counts: [1, 2], _title: nil, _text: "a", _isSelected: false)"#)
    #expect("\(Lenient(wrappedValue: "a"))" == "a")
  }
}
