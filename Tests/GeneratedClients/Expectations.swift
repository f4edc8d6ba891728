import Foundation

/// Prints the outcome of one step of a program that uses a real server, and ends it if the step failed.
func expect<Value: Equatable>(_ step: String, _ found: Value, _ expected: Value) {
  guard found == expected else {
    print("FAILED \(step): expected \(expected), found \(found)")
    exit(1)
  }
  print("ok \(step)")
}
