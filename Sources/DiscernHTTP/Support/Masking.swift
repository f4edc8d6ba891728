import Foundation

// `print` and `dump` show a value's stored properties. These leave out what may be a credential.

extension HTTPHeaders: CustomStringConvertible, CustomReflectable {
  /// The fields, with the values of those that may hold a credential masked.
  public var description: String {
    "[" + masked.map { "\($0.label ?? ""): \($0.value)" }.joined(separator: ", ") + "]"
  }

  /// The fields, masked in the same way.
  public var customMirror: Mirror { Mirror(self, children: masked, displayStyle: .struct) }

  private var masked: [Mirror.Child] {
    let secretKeys: Set<String> = secretKeys
    return map { name, value in
      let key: String = name.lowercased()
      if name.namesCredential || secretKeys.contains(key) { return (name, String.mask) }
      // These hold URLs, whose password, query or fragment may be a credential.
      let holdsURL: Bool = ["location", "content-location", "link", "referer"].contains(key)
      let start: Substring = value.prefix { $0 != "?" && $0 != "#" }
      guard holdsURL, start.count < value.count || start.contains("@") else {
        return (name, value.maskingCredentials)
      }
      return (name, (start.contains("@") ? "" : start) + String.mask)
    }
  }
}

extension APIPath: CustomReflectable {
  /// The path without its query.
  public var customMirror: Mirror {
    Mirror(self, children: ["path": redacted], displayStyle: .struct)
  }
}

extension APIRequest: CustomReflectable {
  /// The request without its body and the values of its query.
  public var customMirror: Mirror {
    Mirror(
      self,
      children: [
        "method": method, "path": path.redacted, "query": query.map(\.name), "headers": headers,
      ],
      displayStyle: .struct)
  }
}

extension TransportRequest: CustomReflectable {
  /// The request without its body and its query.
  public var customMirror: Mirror {
    Mirror(
      self, children: ["method": method, "url": url.redacted, "headers": headers],
      displayStyle: .struct)
  }
}

extension APIResponse: CustomReflectable {
  /// The response without its bytes and its query.
  public var customMirror: Mirror {
    Mirror(
      self,
      children: [
        "value": value, "status": status, "headers": headers, "issues": issues, "url": url.redacted,
      ],
      displayStyle: .struct)
  }
}

extension OpenResponse: CustomReflectable {
  /// The head of the response, without the query.
  public var customMirror: Mirror {
    Mirror(
      self, children: ["status": status, "headers": headers, "url": url.redacted],
      displayStyle: .struct)
  }
}

extension HTTPStatusError: CustomReflectable {
  /// The error without its body.
  public var customMirror: Mirror {
    Mirror(self, children: ["status": status, "headers": headers], displayStyle: .struct)
  }
}

extension ProblemDetails: CustomStringConvertible, CustomReflectable {
  /// The JSON, with credentials masked.
  public var description: String { KnownCredentials().masking(json.description, from: json) }

  /// An empty mirror, so that `dump` shows only the masked description.
  public var customMirror: Mirror { Mirror(self, children: [:]) }
}

extension APIPages.AsyncIterator: CustomReflectable {
  /// An empty mirror, since the link to the next page may hold a credential.
  public var customMirror: Mirror { Mirror(self, children: [:]) }
}

extension APIClient: CustomReflectable {
  /// The client without its interceptors and the query of its base URL.
  public var customMirror: Mirror {
    Mirror(
      self, children: ["baseURL": baseURL?.redacted as Any, "headers": headers],
      displayStyle: .struct)
  }
}

extension BearerAuthenticator: CustomReflectable {
  /// An empty mirror, so that `dump` does not show the token.
  public nonisolated var customMirror: Mirror { Mirror(self, children: [:]) }
}
