@_exported import DiscernModels
