import DiscernOpenAPI
import Foundation

/// An OpenAPI document or a JSON Schema, to test an app against.
///
///     let spec = try APISpec(contentsOf: file)
///     #expect(try spec.mismatches(of: Order.self, with: "Order").isEmpty)
///
/// Read a spec once and share it. Calls from several threads take turns.
public struct APISpec: Sendable {
  private let sampled: Locked<SampledSpec>
  private let file: URL

  /// Reads a spec in JSON or YAML, as `discern-cli generate` does.
  ///
  /// - Parameters:
  ///   - file: The spec. Nothing is fetched, so this is a file URL.
  ///   - overlays: Files that correct the spec, in the order in which they apply.
  ///   - root: The folder that references may not leave. Nil is the spec's own.
  /// - Throws: An error that names the file, the place and the cause, if a file cannot be read or is
  ///   no spec.
  public init(contentsOf file: URL, overlays: [URL] = [], root: URL? = nil) throws {
    self.file = file
    if let remote: URL = ([file] + overlays).first(where: { !$0.isFileURL }) {
      throw SpecError(
        description: "\(remote.redacted) is no file URL; save the file, and pass that")
    }
    do {
      let paths: [String] = overlays.map { $0.path(percentEncoded: false) }
      sampled = Locked(try SampledSpec(.file(file, root: root), overlays: paths))
    } catch {
      throw SpecError(error, in: file)
    }
  }

  /// Every way in which a model is at odds with a schema. The list is empty if the model is safe.
  ///
  /// It decodes documents that the spec allows: each optional key absent, each nullable value null,
  /// each value of an enum, each branch, and the edges of each number and format.
  ///
  /// - Parameters:
  ///   - type: Any `Decodable` type.
  ///   - name: The name of a schema, an `operationId`, or a JSON pointer such as `#/$defs/Order`.
  ///   - decoder: The app's decoder. Nil is the one that an `APIClient` has by default.
  /// - Returns: One mismatch for each cause, at the first place where it shows.
  /// - Throws: An error if the spec has no such name. `SchemaError` if the model reads a value
  ///   that cannot be made, such as a string with an intricate pattern and no example.
  public func mismatches<Value: Decodable>(
    of type: Value.Type, with name: String, using decoder: JSONDecoder? = nil
  ) throws -> [Mismatch] {
    let model = TracedModel(type, decoder: decoder ?? APIClient.shared.decoder)
    return try reading { spec in
      let checker = Checker(model, sampler: spec.sampler)
      for subject in try spec.subjects(named: name) {
        try checker.check(subject.schema, tag: subject.tag)
      }
      return checker.findings.mismatches
    }
  }

  package func reading<Result>(_ body: (SampledSpec) throws -> Result) throws -> Result {
    do {
      return try sampled.withValue { try body($0) }
    } catch let remark as Remark {
      throw SpecError(remark, in: file)
    }
  }
}

/// Why a spec cannot be read, or does not have what was asked for.
package struct SpecError: LocalizedError, CustomStringConvertible, Hashable, Sendable {
  /// The file, the place in it where that is known, and the cause.
  package let description: String

  /// The same as `description`.
  package var errorDescription: String? { description }
}

extension SpecError {
  fileprivate init(_ remark: Remark, in spec: URL) {
    let file: String = remark.file.isEmpty ? spec.lastPathComponent : remark.file
    let place: String = [remark.line, remark.column].compactMap { $0.map { ":\($0)" } }.joined()
    description = "\(file.escapingControlCharacters())\(place): \(remark.message)"
  }
}
