import Foundation

extension APIRequest {
  /// Adds a query parameter, unless the value is nil.
  ///
  /// The value is encoded at once, so the client's key strategy does not apply to it. The request
  /// throws an `EncodingError` if the server would misread the value: for a nested key that is
  /// empty or has a bracket, or an element that holds its list's delimiter.
  ///
  /// - Parameters:
  ///   - name: The parameter's name.
  ///   - value: A scalar, an array or an object.
  ///   - style: How an array or an object is spelled.
  ///   - explode: Whether each element or member is a parameter of its own. Nil is true for `.form`.
  ///   - allowReserved: Whether `/`, `:` and the like stay as they are.
  public mutating func addQuery(
    _ name: String, _ value: (some Encodable)?, style: ParameterStyle = .form, explode: Bool? = nil,
    allowReserved: Bool = false
  ) {
    add(
      name, value, .init(style: style, explode: explode, allowReserved: allowReserved), in: .query)
  }

  /// Adds a header with a value of any type, unless it is nil. An array is joined by commas.
  public mutating func addHeader(
    _ name: String, _ value: (some Encodable)?, style: ParameterStyle = .simple,
    explode: Bool = false
  ) {
    add(name, value, .init(style: style, explode: explode), in: .header)
  }

  /// Adds a cookie to those of the request and the client, unless the value is nil.
  public mutating func addCookie(
    _ name: String, _ value: (some Encodable)?, style: ParameterStyle = .form, explode: Bool? = nil
  ) {
    add(name, value, .init(style: style, explode: explode), in: .cookie)
  }

  /// Adds the properties of a value to the query, through the strategies of the client's encoder.
  ///
  /// Nil and empty arrays are left out, null is an empty value, and arrays of objects are indexed.
  /// Other parameters stay. The value replaces an earlier value of the same type, and earlier
  /// properties of the same name.
  public mutating func setParameters(_ value: some Encodable & Sendable) {
    parameters.set(propertiesOf: type(of: value)) { try .init(propertiesOf: value, context: $0) }
  }

  /// The overload for a value that is isolated to the main actor, and is encoded there.
  @MainActor public mutating func setParameters(_ value: some Encodable) {
    parameters.set(propertiesOf: type(of: value)) { @MainActor in
      try .init(propertiesOf: value, context: $0)
    }
  }

  /// Adds scalars to `query`. Dates, arrays and objects wait for the client's encoder.
  mutating func add(_ items: Query) {
    do {
      for parameter in try [Parameter](items) {
        if let text: String = parameter.value.text {
          query.append(URLQueryItem(name: parameter.name, value: text))
        } else {
          parameters.add(parameter, in: .query)
        }
      }
    } catch {
      parameters.fail(with: error)
    }
  }

  private mutating func add(
    _ name: String, _ value: (some Encodable)?, _ encoding: ParameterEncoding,
    in location: Parameter.Location
  ) {
    guard let value else { return }
    do {
      let parameter = Parameter(
        name: name, value: try ParameterEncoder().value(of: value), encoding: encoding)
      guard !parameter.value.isNull else { return }
      if location == .header, let text: String = try parameter.text(in: .header, context: .standard)
      {
        headers.add(name, text)
      }
      if location != .header || parameter.value.needsStrategies {
        parameters.add(parameter, in: location)
      }
    } catch {
      parameters.fail(with: error)
    }
  }
}

extension HTTPHeaders {
  /// Serializes a header from `addHeader` again with the client's strategies, unless the program
  /// has replaced that header since.
  mutating func reserialize(_ parameter: Parameter, context: EncodingContext) throws {
    let added: String? = try parameter.text(in: .header, context: .standard)
    let spelled: String = try parameter.text(in: .header, context: context) ?? ""
    let values: [String] = values(for: parameter.name)
    self[parameter.name] = nil
    for value in values { add(parameter.name, value == added ? spelled : value) }
  }
}
