import Foundation
import Testing

@testable import DiscernPlugin

@Suite struct CompilerConnectionTests {
  private func framed(_ json: String) -> Data {
    withUnsafeBytes(of: UInt64(json.utf8.count).littleEndian) { Data($0) } + Data(json.utf8)
  }

  /// What the plugin writes when it reads `input`. Both fit in a pipe's buffer.
  private func replies(to input: Data) throws -> Data {
    let requests: Pipe = Pipe()
    let replies: Pipe = Pipe()
    try requests.fileHandleForWriting.write(contentsOf: input)
    try requests.fileHandleForWriting.close()
    try CompilerConnection(
      input: requests.fileHandleForReading, output: replies.fileHandleForWriting
    ).serve()
    try replies.fileHandleForWriting.close()
    return try replies.fileHandleForReading.readToEnd() ?? Data()
  }

  @Test func answersUntilAnEmptyMessage() throws {
    let request: Data = framed(#"{"getCapability":{"capability":{"protocolVersion":8}}}"#)
    #expect(
      try replies(to: request + framed("") + request)
        == framed(#"{"getCapabilityResult":{"capability":{"protocolVersion":7}}}"#))
  }

  @Test func placesADiagnosticInTheUsersFile() throws {
    let location: String = #""location":{"fileName":"A.swift","offset":100}"#
    let request: String = """
      {"expandAttachedMacro":{"macro":{"typeName":"RecordMacro"},
      "attributeSyntax":{"source":"@Record",\(location)},
      "declSyntax":{"source":"@Record private struct S {}",\(location)},
      "lexicalContext":[{"source":"enum Outer {}",\(location)}]}}
      """
    let reply: String = String(
      decoding: try replies(to: framed(request)).dropFirst(8), as: UTF8.self)
    for part: String in [#""offset":108"#, #""endOffset":115"#, #""severity":"error""#, "A.swift"] {
      #expect(reply.contains(part))
    }
  }

  @Test(arguments: [3, 12])
  func refusesATruncatedMessage(length: Int) {
    #expect(throws: CompilerConnection.TruncatedMessage.self) {
      try replies(to: framed(#"{"getCapability":{}}"#).prefix(length))
    }
  }
}
