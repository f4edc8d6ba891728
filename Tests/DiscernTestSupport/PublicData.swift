import Foundation

/// The public sample files, which are not part of the repository.
///
/// `DISCERN_DATA` names their folder. Tests that need them are skipped without it.
public enum PublicData {
  /// The folder that `DISCERN_DATA` names, if it is set.
  public static let folder: URL? = ProcessInfo.processInfo.environment["DISCERN_DATA"]
    .flatMap { $0.isEmpty ? nil : URL(fileURLWithPath: $0, isDirectory: true) }

  /// Whether the files can be read.
  public static var isAvailable: Bool { folder != nil }

  /// The location of a file or folder, such as `real/notebook.ipynb`.
  public static func url(_ path: String) throws -> URL {
    guard let folder else { throw CocoaError(.fileNoSuchFile) }
    return folder.appendingPathComponent(path)
  }

  /// The bytes of a file.
  public static func contents(_ path: String) throws -> Data {
    try Data(contentsOf: url(path))
  }
}
