#if os(Linux)
  import Foundation

  /// The functions of libcurl that the transport calls, found with `dlsym`.
  ///
  /// `curl_easy_setopt`, `curl_easy_getinfo` and `curl_multi_setopt` are variadic. On Linux, both
  /// x86-64 and arm64 pass a variadic integer or pointer in the same register as a named one, so
  /// they are declared with one word-sized argument. (On x86-64 the callee also reads `al`, but only
  /// to decide whether to save the vector registers.) On other processors nothing is loaded.
  struct CurlLibrary: Sendable {
    typealias Handle = OpaquePointer
    typealias Setter = @convention(c) (Handle, Int32, Int) -> Int32

    /// From the C library, which libcurl links. Swift does not import their headers.
    let epoll: Epoll.Calls
    let easyInit: @convention(c) () -> Handle?
    let easySetOption: Setter
    let easyGetInfo: @convention(c) (Handle, Int32, UnsafeMutablePointer<Int>) -> Int32
    let easyPause: @convention(c) (Handle, Int32) -> Int32
    let easyCleanUp: @convention(c) (Handle) -> Void
    let describeError: @convention(c) (Int32) -> UnsafePointer<CChar>
    let listAppend: @convention(c) (Handle?, UnsafePointer<CChar>) -> Handle?
    let listFree: @convention(c) (Handle?) -> Void
    let multiInit: @convention(c) () -> Handle?
    let multiSetOption: Setter
    let multiAdd: @convention(c) (Handle, Handle) -> Int32
    let multiRemove: @convention(c) (Handle, Handle) -> Int32
    let multiSocketAction:
      @convention(c) (Handle, Int32, Int32, UnsafeMutablePointer<Int32>) -> Int32
    let multiCleanUp: @convention(c) (Handle) -> Int32
    private let multiReadInfo:
      @convention(c) (Handle, UnsafeMutablePointer<Int32>) -> UnsafeRawPointer?

    /// Nil if the library or one of the functions is missing, or it fails to start.
    static func load() -> CurlLibrary? {
      #if arch(x86_64) || arch(arm64)
        guard let library = SharedLibrary("libcurl.so.4") else { return nil }
        do { return try CurlLibrary(library) } catch { return nil }
      #else
        return nil
      #endif
    }

    private init(_ library: SharedLibrary) throws {
      // Each property's type restates the prototype in curl.h, easy.h or multi.h.
      func find<Function>(_ name: String) throws -> Function { try library.find(name) }
      easyInit = try find("curl_easy_init")
      easySetOption = try find("curl_easy_setopt")
      easyGetInfo = try find("curl_easy_getinfo")
      easyPause = try find("curl_easy_pause")
      easyCleanUp = try find("curl_easy_cleanup")
      describeError = try find("curl_easy_strerror")
      listAppend = try find("curl_slist_append")
      listFree = try find("curl_slist_free_all")
      multiInit = try find("curl_multi_init")
      multiSetOption = try find("curl_multi_setopt")
      multiAdd = try find("curl_multi_add_handle")
      multiRemove = try find("curl_multi_remove_handle")
      multiSocketAction = try find("curl_multi_socket_action")
      multiCleanUp = try find("curl_multi_cleanup")
      multiReadInfo = try find("curl_multi_info_read")
      epoll = Epoll.Calls(
        create: try find("epoll_create1"), control: try find("epoll_ctl"),
        wait: try find("epoll_wait"),
        makeEvent: try find("eventfd"))
      let globalInit: @convention(c) (Int) -> Int32 = try find("curl_global_init")
      guard globalInit(Curl.globalDefault) == 0 else { throw SharedLibrary.MissingSymbol() }
    }

    /// The next transfer that has ended, and its result.
    func nextFinished(in multi: Handle) -> (easy: Handle, code: Int32)? {
      var queued: Int32 = 0
      // A `CURLMsg` is three words: its kind, the easy handle, and a union that starts with the code.
      let word: Int = MemoryLayout<Handle>.stride
      while let message: UnsafeRawPointer = multiReadInfo(multi, &queued) {
        guard message.load(as: Int32.self) == Curl.messageDone else { continue }
        return (
          message.load(fromByteOffset: word, as: Handle.self),
          message.load(fromByteOffset: 2 * word, as: Int32.self)
        )
      }
      return nil
    }
  }
#endif
