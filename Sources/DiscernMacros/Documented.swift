/// Makes the doc comments of a record or a union the descriptions in its JSON Schema.
///
/// ```swift
/// @Documented @Record struct Recipe {
///   /// The dish's name.
///   let title: String
/// }
/// ```
///
/// Without it, no comment gets into the program or is sent anywhere.
@attached(peer)
public macro Documented() = #externalMacro(module: "DiscernPlugin", type: "DocumentedMacro")
