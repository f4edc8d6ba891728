#if os(Linux)
  import Foundation

  /// A C library that is loaded at run time, and stays loaded.
  struct SharedLibrary {
    struct MissingSymbol: Error {}

    private let handle: UnsafeMutableRawPointer

    init?(_ name: String) {
      guard let handle: UnsafeMutableRawPointer = dlopen(name, RTLD_NOW) else { return nil }
      self.handle = handle
    }

    /// The type must restate the prototype in the library's header.
    func find<Function>(_ name: String) throws -> Function {
      guard let symbol: UnsafeMutableRawPointer = dlsym(handle, name) else { throw MissingSymbol() }
      return unsafeBitCast(symbol, to: Function.self)
    }
  }
#endif
