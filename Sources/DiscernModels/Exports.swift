@_exported import DiscernForms
@_exported import DiscernJSON
