// swift-tools-version: 6.2

import CompilerPluginSupport
import PackageDescription

// A module with all that it re-exports. SwiftPM rebuilds a target only when a module that it names has
// changed, so a program that named just the first would keep the old layouts of the others after an update.
let json: [String] = ["DiscernJSON"]
let models: [String] = ["DiscernModels"] + json
let macros: [String] = ["DiscernMacros"] + models
let schema: [String] = ["DiscernSchema"] + models
let http: [String] = ["DiscernHTTP"] + models
let everything: [String] = ["Discern", "DiscernMacros", "DiscernSchema"] + http
let codegen: [String] = ["DiscernCodegen"] + json
let support: [String] = ["DiscernTestSupport"]

func modules(_ lists: [String]...) -> [Target.Dependency] {
  Set(lists.joined()).sorted().map { .target(name: $0) }
}

let package: Package = Package(
  name: "Discern",
  platforms: [.iOS(.v16), .macOS(.v13), .tvOS(.v16), .watchOS(.v9), .visionOS(.v1)],
  products: [
    .library(name: "Discern", targets: everything),
    .library(name: "DiscernMacros", targets: macros),
    .library(name: "DiscernSchema", targets: schema),
    .library(name: "DiscernHTTP", targets: http),
    .library(name: "DiscernModels", targets: models),
    .library(name: "DiscernJSON", targets: json),
    .executable(name: "discern-cli", targets: ["DiscernCLI"]),
    .plugin(name: "DiscernGenerate", targets: ["DiscernGenerate"]),
  ],
  targets: [
    .target(
      name: "Discern",
      dependencies: modules(macros, schema, http)),
    .target(name: "DiscernMacros", dependencies: modules(models) + ["DiscernPlugin"]),
    .target(name: "DiscernSchema", dependencies: modules(models)),
    .target(name: "DiscernHTTP", dependencies: modules(models)),
    .target(name: "DiscernModels", dependencies: ["DiscernJSON"]),
    .target(name: "DiscernJSON"),
    .macro(name: "DiscernPlugin"),
    .target(name: "DiscernCodegen", dependencies: ["DiscernJSON"]),
    .target(name: "DiscernInference", dependencies: modules(codegen)),
    .target(name: "DiscernOpenAPI", dependencies: modules(codegen)),
    .executableTarget(
      name: "DiscernCLI",
      dependencies: modules(["DiscernInference", "DiscernOpenAPI"], codegen, http)),
    .plugin(
      name: "DiscernGenerate",
      capability: .command(
        intent: .custom(verb: "discern-generate", description: "Generate a client from a spec"),
        permissions: [.writeToPackageDirectory(reason: "It writes the generated source there.")]),
      dependencies: ["DiscernCLI"]),

    .executableTarget(
      name: "github-events", dependencies: modules(everything), path: "Examples/GitHubEvents"),
    .executableTarget(
      name: "recipe-stream", dependencies: modules(everything), path: "Examples/RecipeStream"),
    .executableTarget(
      name: "benchmarks", dependencies: modules(everything, support), path: "Benchmarks"),

    .target(
      name: "DiscernTestSupport", dependencies: ["DiscernJSON"], path: "Tests/DiscernTestSupport"),
    .testTarget(name: "DiscernJSONTests", dependencies: modules(json, support)),
    .testTarget(name: "DiscernModelsTests", dependencies: modules(models, support)),
    .testTarget(name: "DiscernPluginTests", dependencies: ["DiscernPlugin"]),
    .testTarget(
      name: "DiscernMacrosTests",
      dependencies: modules(macros, schema, support)),
    .testTarget(
      name: "DiscernSchemaTests",
      dependencies: modules(macros, schema, support)),
    .testTarget(
      name: "DiscernMainActorTests", dependencies: modules(everything, support),
      swiftSettings: [.defaultIsolation(MainActor.self)]),
    .testTarget(name: "DiscernHTTPTests", dependencies: modules(http, support)),
    .testTarget(
      name: "DiscernInferenceTests", dependencies: modules(["DiscernInference"], codegen, support)),
    .testTarget(
      name: "DiscernCLITests",
      dependencies: modules(["DiscernCLI", "DiscernOpenAPI"], codegen, support)),
    .testTarget(name: "DiscernGeneratedTests", dependencies: modules(everything, support)),
    .testTarget(
      name: "DiscernTests",
      dependencies: modules(["github-events", "recipe-stream"], everything, support)),
  ],
  swiftLanguageModes: [.v6]
)

// `--filter` builds every test. This leaves out the test targets that are not named.
if let names: String = Context.environment["DISCERN_TEST_TARGETS"] {
  package.targets.removeAll { $0.isTest && !names.split(separator: " ").contains($0.name[...]) }
}
