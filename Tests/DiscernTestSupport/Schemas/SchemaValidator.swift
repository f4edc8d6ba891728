import DiscernJSON

/// Python's `jsonschema`, a judge of schemas that we did not write.
///
/// `DISCERN_PYTHON` is the path of a Python that has it. Tests that need it are skipped without it.
public enum SchemaValidator {
  /// That a schema is valid, and which documents fit it.
  public struct Claim: Encodable {
    let name: String
    let schema: JSONValue
    let fits: [JSONValue]
    let misfits: [JSONValue]

    /// Creates a claim.
    public init(_ name: String, _ schema: JSONValue, fits: [JSONValue], misfits: [JSONValue] = []) {
      (self.name, self.schema, self.fits, self.misfits) = (name, schema, fits, misfits)
    }
  }

  private static let python: String? = ProcessInfo.processInfo.environment["DISCERN_PYTHON"]

  private static let program: String = """
    import json, sys
    from jsonschema import Draft202012Validator as Validator
    objections = []
    for claim in json.load(open(sys.argv[1], encoding="utf-8")):
        name, schema = claim["name"], claim["schema"]
        objections += [f"{name}: {error.message}" for error in Validator(Validator.META_SCHEMA).iter_errors(schema)]
        for verdict, key in ((True, "fits"), (False, "misfits")):
            objections += [f"{name}: {json.dumps(document)} is not among the {key} of {json.dumps(schema)}"
                           for document in claim[key] if Validator(schema).is_valid(document) != verdict]
    print(json.dumps(objections))
    """

  /// Whether it can be run.
  public static var isAvailable: Bool { python != nil }

  /// What is wrong with the claims.
  public static func objections(to claims: [Claim]) throws -> [String] {
    #if os(macOS) || os(Linux)
      let file: URL = FileManager.default.temporaryDirectory.appendingPathComponent(
        "\(UUID()).json")
      try DiscernEncoder().encode(claims).write(to: file)
      defer { try? FileManager.default.removeItem(at: file) }
      let (process, output) = (Process(), Pipe())
      process.executableURL = URL(fileURLWithPath: python ?? "")
      (process.arguments, process.standardOutput) = (["-c", program, file.path], output)
      try process.run()
      let answer: Data = try output.fileHandleForReading.readToEnd() ?? Data()
      process.waitUntilExit()
      return try DiscernDecoder().decode([String].self, from: answer)
    #else
      throw CocoaError(.featureUnsupported)
    #endif
  }
}
