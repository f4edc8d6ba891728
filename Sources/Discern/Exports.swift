@_exported import DiscernHTTP
@_exported import DiscernJSON
@_exported import DiscernMacros
@_exported import DiscernModels
@_exported import DiscernSchema
