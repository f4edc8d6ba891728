import DiscernJSON

/// What the file system knows about a path.
struct FileStatus {
  private var status: stat = stat()

  /// Nil if there is nothing at `path`.
  init?(path: String, followingLinks: Bool = true) {
    guard (followingLinks ? stat(path, &status) : lstat(path, &status)) == 0 else { return nil }
  }

  var isFolder: Bool { status.st_mode & S_IFMT == S_IFDIR }
  var isRegular: Bool { status.st_mode & S_IFMT == S_IFREG }

  func isSameFile(as other: FileStatus) -> Bool {
    status.st_dev == other.status.st_dev && status.st_ino == other.status.st_ino
  }
}
