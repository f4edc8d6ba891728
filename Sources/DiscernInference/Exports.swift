@_exported import DiscernCodegen
