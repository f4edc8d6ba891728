@_exported import DiscernCodegen
@_exported import DiscernJSON
