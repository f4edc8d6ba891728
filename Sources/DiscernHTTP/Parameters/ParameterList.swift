import Foundation

/// The parameters of a request that are spelled when it is sent, in the order in which they were given.
struct ParameterList: Sendable {
  private typealias Properties = @Sendable (EncodingContext) async throws -> [Parameter]

  private enum Entry {
    case one(Parameter, in: Parameter.Location)
    /// The properties of a value, and its type. The type is nil for a dictionary or a `JSONValue`.
    case properties(Properties, of: ObjectIdentifier?)
  }

  private var entries: [Entry] = []
  /// Why a value cannot be sent. The request throws it, so that making a request never throws.
  private var failure: (any Error)?

  mutating func add(_ parameter: Parameter, in location: Parameter.Location) {
    entries.append(.one(parameter, in: location))
  }

  mutating func fail(with error: any Error) { failure = failure ?? error }

  /// Adds the properties of a value, in place of those of an earlier value of its type.
  mutating func set(
    propertiesOf type: Any.Type,
    _ properties: @escaping @Sendable (EncodingContext) async throws -> [Parameter]
  ) {
    var identifier: ObjectIdentifier? = ObjectIdentifier(type)
    switch _Description(of: type) {
    case .dictionary, .anyValue: identifier = nil
    default:
      entries.removeAll { if case .properties(_, identifier) = $0 { true } else { false } }
    }
    entries.append(.properties(properties, of: identifier))
  }

  /// The percent-encoded query. Of two values that have one property, the later one counts.
  func query(context: EncodingContext) async throws -> String {
    if let failure { throw failure }
    var groups: [[Parameter]] = []
    var laterNames: Set<String> = []
    for entry in entries.reversed() {
      switch entry {
      case .one(let parameter, in: .query): groups.append([parameter])
      case .one: break
      case .properties(let properties, _):
        groups.append(try await properties(context).filter { laterNames.insert($0.name).inserted })
      }
    }
    return try Array(groups.reversed().joined()).formEncoded(context: context)
  }

  /// The parameters that stand in headers, or in cookies.
  subscript(location: Parameter.Location) -> [Parameter] {
    entries.compactMap { if case .one(let parameter, location) = $0 { parameter } else { nil } }
  }
}
