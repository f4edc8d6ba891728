@_exported import DiscernHTTP
@_exported import DiscernSchema
