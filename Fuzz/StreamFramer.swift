import Foundation

/// Frames the input whole and in pieces, and stops the run if the results differ.
///
/// The first byte picks the format and the options, the second the size limit, and the third the
/// sizes of the pieces, and whether whole elements among them are scanned in one step.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzStreamFramer(_ start: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
  guard count >= 3 else { return 0 }
  let input = Data(bytes: start + 3, count: count - 3)
  let formats: [StreamFormat?] = [nil, .jsonLines, .array, .serverSentEvents]
  var framer = StreamFramer(
    format: formats[Int(start[0] & 3)], declared: formats[Int(start[0] >> 2 & 3)],
    maxElementBytes: start[1] < 128 ? Int.max : Int(start[1] - 128))
  framer.eventFilter = start[0] & 64 != 0 ? .all : start[0] & 16 != 0 ? .withDataOrName : .withData
  framer.keepsArraysWhole = start[0] & 128 != 0
  framer.requiresClosedEvents = start[0] & 32 != 0

  var state = UInt32(start[2])
  let whole = Framed(input, by: framer) { input.count }
  if start[2] & 128 == 0 { framer.scanLimits = JSONLimits(maxDepth: 8) }
  let split = Framed(input, by: framer) {
    state = state &* 1_664_525 &+ 1_013_904_223
    return 1 + Int(state >> 24) % (1 + Int(start[2] & 127))
  }
  precondition(whole == split, "whole: \(whole)\nsplit: \(split)")
  return 0
}

private struct Framed: Equatable {
  var frames: [StreamFrame] = []
  var error: FramingError?

  init(_ input: Data, by fresh: StreamFramer, pieceSize: () -> Int) {
    var framer: StreamFramer = fresh
    var rest: Data = input
    do {
      while !rest.isEmpty {
        let piece: Data = rest.prefix(pieceSize())
        rest = rest.dropFirst(piece.count)
        framer.push(piece)
        while let frame: StreamFrame = try framer.next() { frames.append(frame) }
      }
      framer.finish()
      while let frame: StreamFrame = try framer.next() { frames.append(frame) }
    } catch {
      self.error = error
    }
  }
}
