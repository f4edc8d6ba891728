// swift-tools-version: 6.2

import CompilerPluginSupport
import PackageDescription

// A module with all that it re-exports. SwiftPM rebuilds a target only when a module that it names has
// changed, so a program that named just the first would keep the old layouts of the others after an update.
let json: [String] = ["DiscernJSON"]
let forms: [String] = ["DiscernForms"]
let models: [String] = ["DiscernModels"] + forms + json
let macros: [String] = ["DiscernMacros"] + models
let schema: [String] = ["DiscernSchema"] + models
let http: [String] = ["DiscernHTTP"] + models
let everything: [String] = ["Discern", "DiscernMacros", "DiscernSchema"] + http
let codegen: [String] = ["DiscernCodegen"] + forms + json
let openAPI: [String] = ["DiscernOpenAPI"] + codegen + schema
let testing: [String] = ["DiscernTesting"] + openAPI + http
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
    .library(name: "DiscernTesting", targets: testing),
    .executable(name: "discern-cli", targets: ["discern-cli"]),
    .plugin(name: "DiscernGenerate", targets: ["DiscernGenerate"]),
  ],
  targets: [
    .target(
      name: "Discern",
      dependencies: modules(macros, schema, http)),
    .target(name: "DiscernMacros", dependencies: modules(models) + ["DiscernPlugin"]),
    .target(name: "DiscernSchema", dependencies: modules(models)),
    .target(
      name: "DiscernHTTP", dependencies: modules(models),
      resources: [.copy("PrivacyInfo.xcprivacy")]),
    .target(name: "DiscernModels", dependencies: modules(forms, json)),
    .target(name: "DiscernJSON"),
    .target(name: "DiscernForms"),
    .macro(name: "DiscernPlugin", dependencies: modules(forms)),
    .target(name: "DiscernCodegen", dependencies: modules(forms, json)),
    .target(name: "DiscernInference", dependencies: modules(codegen)),
    .target(name: "DiscernOpenAPI", dependencies: modules(codegen, schema)),
    .target(name: "DiscernTesting", dependencies: modules(openAPI, http)),
    // The target has its product's name, or the plugin would not find it inside this package.
    .executableTarget(
      name: "discern-cli",
      dependencies: modules(["DiscernInference"], openAPI, http),
      path: "Sources/DiscernCLI"),
    .plugin(
      name: "DiscernGenerate",
      capability: .command(
        intent: .custom(verb: "discern-generate", description: "Generate a client from a spec"),
        permissions: [.writeToPackageDirectory(reason: "It writes the generated source there.")]),
      dependencies: ["discern-cli"]),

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
    .testTarget(name: "DiscernPluginTests", dependencies: modules(["DiscernPlugin"], forms)),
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
      dependencies: modules(["discern-cli"], openAPI, support)),
    .testTarget(name: "DiscernTestingTests", dependencies: modules(testing, everything, support)),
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
