// swift-tools-version: 6.2

import CompilerPluginSupport
import PackageDescription

let package: Package = Package(
  name: "Discern",
  platforms: [.iOS(.v16), .macOS(.v13), .tvOS(.v16), .watchOS(.v9), .visionOS(.v1)],
  products: [
    .library(name: "Discern", targets: ["Discern"]),
    .library(name: "DiscernMacros", targets: ["DiscernMacros"]),
    .library(name: "DiscernSchema", targets: ["DiscernSchema"]),
    .library(name: "DiscernHTTP", targets: ["DiscernHTTP"]),
    .library(name: "DiscernModels", targets: ["DiscernModels"]),
    .library(name: "DiscernJSON", targets: ["DiscernJSON"]),
    .executable(name: "discern-cli", targets: ["DiscernCLI"]),
    .plugin(name: "DiscernGenerate", targets: ["DiscernGenerate"]),
  ],
  targets: [
    .target(
      name: "Discern",
      dependencies: [
        "DiscernMacros", "DiscernSchema", "DiscernHTTP", "DiscernModels", "DiscernJSON",
      ]),
    .target(name: "DiscernMacros", dependencies: ["DiscernModels", "DiscernPlugin"]),
    .target(name: "DiscernSchema", dependencies: ["DiscernModels"]),
    .target(name: "DiscernHTTP", dependencies: ["DiscernModels", "DiscernJSON"]),
    .target(name: "DiscernModels", dependencies: ["DiscernJSON"]),
    .target(name: "DiscernJSON"),
    .macro(name: "DiscernPlugin"),
    .target(name: "DiscernCodegen", dependencies: ["DiscernJSON"]),
    .target(name: "DiscernInference", dependencies: ["DiscernCodegen", "DiscernJSON"]),
    .target(name: "DiscernOpenAPI", dependencies: ["DiscernCodegen", "DiscernJSON"]),
    .executableTarget(
      name: "DiscernCLI", dependencies: ["DiscernInference", "DiscernOpenAPI", "DiscernHTTP"]),
    .plugin(
      name: "DiscernGenerate",
      capability: .command(
        intent: .custom(verb: "discern-generate", description: "Generate a client from a spec"),
        permissions: [.writeToPackageDirectory(reason: "It writes the generated source there.")]),
      dependencies: ["DiscernCLI"]),

    .executableTarget(
      name: "github-events", dependencies: ["Discern"], path: "Examples/GitHubEvents"),
    .executableTarget(
      name: "recipe-stream", dependencies: ["Discern"], path: "Examples/RecipeStream"),
    .executableTarget(
      name: "benchmarks", dependencies: ["Discern", "DiscernTestSupport"], path: "Benchmarks"),

    .target(
      name: "DiscernTestSupport", dependencies: ["DiscernJSON"], path: "Tests/DiscernTestSupport"),
    .testTarget(name: "DiscernJSONTests", dependencies: ["DiscernJSON", "DiscernTestSupport"]),
    .testTarget(name: "DiscernModelsTests", dependencies: ["DiscernModels", "DiscernTestSupport"]),
    .testTarget(name: "DiscernPluginTests", dependencies: ["DiscernPlugin"]),
    .testTarget(
      name: "DiscernMacrosTests",
      dependencies: ["DiscernMacros", "DiscernSchema", "DiscernTestSupport"]),
    .testTarget(
      name: "DiscernSchemaTests",
      dependencies: ["DiscernMacros", "DiscernSchema", "DiscernTestSupport"]),
    .testTarget(
      name: "DiscernMainActorTests", dependencies: ["Discern", "DiscernTestSupport"],
      swiftSettings: [.defaultIsolation(MainActor.self)]),
    .testTarget(name: "DiscernHTTPTests", dependencies: ["DiscernHTTP", "DiscernTestSupport"]),
    .testTarget(
      name: "DiscernInferenceTests", dependencies: ["DiscernInference", "DiscernTestSupport"]),
    .testTarget(
      name: "DiscernCLITests", dependencies: ["DiscernCLI", "DiscernOpenAPI", "DiscernTestSupport"]),
    .testTarget(name: "DiscernGeneratedTests", dependencies: ["Discern", "DiscernTestSupport"]),
    .testTarget(
      name: "DiscernTests",
      dependencies: ["Discern", "github-events", "recipe-stream", "DiscernTestSupport"]),
  ],
  swiftLanguageModes: [.v6]
)
