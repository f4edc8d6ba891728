import DiscernJSON

/// The new names that `--rename` gives to types. It comes last, so that it changes no other name.
package struct Renaming {
  package typealias Rule = (old: String, new: String)

  /// Why a rule cannot be followed.
  package struct Fault: LocalizedError {
    package let message: String

    package var errorDescription: String? { message }
  }

  private var newNames: [String: String] = [:]

  /// - Parameters:
  ///   - rules: The renames, which all happen at once.
  ///   - names: The names of the types.
  ///   - aliases: What else a rule may call a type.
  ///   - reserved: The names that no type may get.
  package init(
    _ rules: [Rule], among names: Set<String>, aliases: [String: String] = [:],
    reserved: Set<String>
  ) throws(Fault) {
    var all: Set<String> = names
    for (old, new) in rules {
      guard let name: String = all.remove(old) ?? aliases[old].flatMap({ all.remove($0) }) else {
        throw Fault(message: "--rename \(old.quotedForMessage()) names no type of the output")
      }
      newNames[name] = new
    }
    for (_, new) in rules where reserved.contains(new) || !all.insert(new).inserted {
      throw Fault(
        message: "--rename cannot give the name \(new.quotedForMessage()), which is taken")
    }
  }

  package subscript(name: String) -> String { newNames[name] ?? name }
}
