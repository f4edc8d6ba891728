@_exported import DiscernJSON
