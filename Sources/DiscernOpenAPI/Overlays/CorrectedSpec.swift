/// A spec with its overlays applied.
struct CorrectedSpec {
  let files: SpecFiles
  private let overlays: [Overlay]

  /// - Parameter paths: The overlays, in the order in which they apply.
  init(_ source: SpecSource, overlays paths: [String]) throws(Remark) {
    var overlays: [Overlay] = try paths.map(Overlay.init)
    files = try SpecFiles(source) { root throws(Remark) in
      var root: Node = root
      for index in overlays.indices { root = try overlays[index].apply(to: root) }
      return root
    }
    self.overlays = overlays
  }

  /// Runs `read`. An error about something that an overlay has written points into that overlay.
  func reading<Value>(_ read: (SpecFiles) throws(Remark) -> Value) throws(Remark) -> Value {
    do {
      return try read(files)
    } catch {
      throw overlays.reversed().lazy.compactMap { $0.locating(error) }.first ?? error
    }
  }
}
