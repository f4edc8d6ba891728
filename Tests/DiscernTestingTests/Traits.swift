import DiscernOpenAPI
import Testing

extension Trait where Self == ConditionTrait {
  static var needsYAML: Self { .enabled(if: YAMLParser.isAvailable, "libyaml is not installed") }
}
