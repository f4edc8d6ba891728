@_exported import DiscernModels

#if canImport(FoundationNetworking)
  @_exported import FoundationNetworking
#endif
