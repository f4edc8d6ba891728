import DiscernInference

/// The options of the commands that make models.
extension Invocation {
  static func typeName(_ name: String, after lead: String = "--name ") throws(UsageError) -> String
  {
    let usable: String = Model.typeName(from: name)
    guard usable == name else {
      throw UsageError("\(name.quotedArgument) cannot name the type; try '\(lead)\(usable)'")
    }
    return name
  }

  func access() throws(UsageError) -> Access {
    let level: String = self[.access].first ?? Access.internal.rawValue
    guard let access = Access(rawValue: level) else {
      let hint: String =
        Suggestion.hint(for: level, among: Access.allCases.map(\.rawValue))
        ?? "; use internal, package or public"
      throw UsageError("unknown access level \(level.quotedArgument)\(hint)")
    }
    return access
  }

  var steering: Steering {
    var steering = Steering()
    steering.tags = self[.tag].map(Locator.init(_:))
    steering.nonTags = self[.noTag].map(Locator.init(_:))
    steering.maps = self[.map].map(Locator.init(_:))
    steering.optionals = self[.optional].map(Locator.init(_:))
    (steering.isCautious, steering.makesEnums) = (has(.cautious), has(.enums))
    return steering
  }

  func renames() throws(UsageError) -> [(old: String, new: String)] {
    try self[.rename].map { text throws(UsageError) in
      guard let sign: String.Index = text.lastIndex(of: "="), sign > text.startIndex else {
        throw UsageError("'--rename' needs a value: --rename OLD=NEW")
      }
      let old = String(text[..<sign])
      return (
        old,
        try Self.typeName(
          String(text[sign...].dropFirst()), after: "--rename \(old.shortenedForMessage())=")
      )
    }
  }
}
