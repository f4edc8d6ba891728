import DiscernJSON

/// A compressed format, which the tool names but does not unpack.
enum Compression: String, CaseIterable {
  case gzip, zip, zstd, bzip2, xz

  /// The format that the first bytes of a file show, if any.
  init?(of start: Data) {
    guard let format: Self = Self.allCases.first(where: { start.starts(with: $0.signature) }) else {
      return nil
    }
    self = format
  }

  var advice: String {
    let command: String = self == .zip ? "unzip -p" : "\(rawValue) -dc"
    return "compressed with \(rawValue); unpack it, or pipe '\(command) FILE' to the input '-'"
  }

  private var signature: [UInt8] {
    switch self {
    case .gzip: [0x1F, 0x8B]
    case .zip: [0x50, 0x4B, 0x03, 0x04]
    case .zstd: [0x28, 0xB5, 0x2F, 0xFD]
    case .bzip2: [0x42, 0x5A, 0x68]
    case .xz: [0xFD, 0x37, 0x7A, 0x58, 0x5A]
    }
  }
}
