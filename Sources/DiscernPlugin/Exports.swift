@_exported import DiscernForms
