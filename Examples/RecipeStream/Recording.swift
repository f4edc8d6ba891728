/// A made-up answer in pieces as a model would send them, so that the example runs without a server.
func recording(pausing pause: Duration) -> AsyncStream<Chat.Chunk> {
  let pieces: [String] = """
    {"|title|":"|Cr|\\u00|eapes|","|ingredients|":[{"|name|":"|fl|our|","|grams|":|12|5|},{"|name|":"|\
    milk|","|grams|":|300|},{"|name|":"|egg|s|","|grams|":|100|}],"|method|":{"|kind|":"|f|ry|","|\
    minutes|":|2|},"|tip|":"|Let| the| batter| rest| for| an| hour|."|}
    """.split(separator: "|").map(String.init)
  return AsyncStream { continuation in
    let task = Task {
      defer { continuation.finish() }
      for piece in pieces {
        try await Task.sleep(for: pause)
        continuation.yield(Chat.Chunk(text: piece, refusal: nil, stop: nil))
      }
      continuation.yield(Chat.Chunk(text: nil, refusal: nil, stop: "stop"))
    }
    continuation.onTermination = { _ in task.cancel() }
  }
}
