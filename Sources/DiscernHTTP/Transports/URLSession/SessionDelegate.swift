import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Hands URLSession's callbacks to the transfer that each belongs to.
final class SessionDelegate: NSObject, URLSessionDataDelegate, Sendable {
  private let transfers: Locked<[Int: SessionTransfer]> = Locked([:])

  func start(_ task: URLSessionDataTask, for transfer: SessionTransfer) {
    transfers.withValue { $0[task.taskIdentifier] = transfer }
    transfer.start(task)
  }

  func urlSession(
    _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
    completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
  ) {
    transfer(of: dataTask)?.channel.receiveHead(of: response)
    completionHandler(.allow)
  }

  func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
    transfer(of: dataTask)?.receive(data)
  }

  func urlSession(
    _ session: URLSession, task: URLSessionTask, didSendBodyData bytesSent: Int64,
    totalBytesSent: Int64, totalBytesExpectedToSend: Int64
  ) {
    transfer(of: task)?.noteUpload(sentBytes: totalBytesSent)
  }

  func urlSession(
    _ session: URLSession, task: URLSessionTask,
    willPerformHTTPRedirection response: HTTPURLResponse, newRequest request: URLRequest,
    completionHandler: @escaping @Sendable (URLRequest?) -> Void
  ) {
    #if canImport(FoundationNetworking)
      guard transfer(of: task)?.isCancelled == false else { return }  // Answering now would trap.
    #endif
    completionHandler(nil)
  }

  #if canImport(FoundationNetworking)
    /// A 401 arrives here after its whole body, and the task hangs unless the challenge is refused.
    func urlSession(
      _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
      completionHandler:
        @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
      transfer(of: task)?.channel.finish()
      completionHandler(.cancelAuthenticationChallenge, nil)
    }
  #endif

  func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: Error?) {
    transfers.withValue { $0.removeValue(forKey: task.taskIdentifier) }?.finish(task, error: error)
  }

  private func transfer(of task: URLSessionTask) -> SessionTransfer? {
    transfers.withValue { $0[task.taskIdentifier] }
  }
}
