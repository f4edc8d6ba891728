/// One call of the client, which all of its attempts, redirects, reconnections and linked pages share.
final class Call: Sendable {
  private let sessions: Locked<[ObjectIdentifier: Int]> = Locked([:])

  /// The session in which an authenticator first saw the call.
  func session(of authenticator: AnyObject, orElse current: Int) -> Int {
    sessions.withValue { sessions in
      let first: Int = sessions[ObjectIdentifier(authenticator)] ?? current
      sessions[ObjectIdentifier(authenticator)] = first
      return first
    }
  }
}
