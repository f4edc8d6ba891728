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

  /// The values of an option that has the form `LEFT=RIGHT`.
  private func pairs(of option: Option) throws(UsageError) -> [Renaming.Rule] {
    try self[option].map { text throws(UsageError) in
      guard let sign: String.Index = text.lastIndex(of: "="), sign > text.startIndex else {
        throw UsageError(
          "'\(option.rawValue)' needs a value: \(option.rawValue) \(option.placeholder ?? "")")
      }
      return (String(text[..<sign]), String(text[sign...].dropFirst()))
    }
  }

  /// A new name in lower case is an operation's.
  private func isForOperation(_ rule: Renaming.Rule) -> Bool {
    command == .generate && rule.new.canNameMember && rule.new.utf8.first?.isLowercase == true
  }

  func renames() throws(UsageError) -> [Renaming.Rule] {
    try pairs(of: .rename).filter { !isForOperation($0) }.map { old, new throws(UsageError) in
      (old, try Self.typeName(new, after: "--rename \(old.shortenedForMessage())="))
    }
  }

  func operationRenames() throws(UsageError) -> [Renaming.Rule] {
    try pairs(of: .rename).filter(isForOperation)
  }

  func formats() throws(UsageError) -> [String: ValueType] {
    var types: [String: ValueType] = [:]
    for (format, name) in try pairs(of: .format) {
      guard let type = ValueType(named: name) else {
        throw UsageError("'--format' needs the name of a type, and \(name.quotedArgument) is none")
      }
      guard types.updateValue(type, forKey: format) == nil else {
        throw UsageError("'--format' is given twice for \(format.quotedArgument)")
      }
    }
    return types
  }
}
