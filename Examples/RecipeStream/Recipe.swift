import Discern

/// A short recipe.
@Documented @Record
struct Recipe {
  /// The dish's name.
  @Check(.length(1...60)) let title: String
  @Check(.count(2...5)) let ingredients: [Ingredient]
  let method: Method?
  /// One sentence of advice.
  @Check(.length(...120)) let tip: String?
}

@Record
struct Ingredient {
  @Check(.length(1...30)) let name: String
  @Check(.range(1...1000)) let grams: Int
}

/// How the dish is cooked.
@Documented @Union(tag: "kind")
enum Method {
  /// In an oven.
  case bake(Oven)
  /// In a pan.
  case fry(Pan)
}

@Record
struct Oven {
  @Check(.range(50...300)) let celsius: Int
}

@Record
struct Pan {
  @Check(.range(1...60)) let minutes: Int
}
