import DiscernJSON

/// What coders work out for a `@Flatten` property.
final class FlattenedPart {
  let field: _RecordDescription.Field
  let footprint: Footprint
  /// For an optional, how to tell whether it is there.
  let identifiers: IdentifyingKeys?
  private let caches: ThreadCaches

  private(set) lazy var decoder: PlanReference<_ValueDecoder>? = field.decodable.map {
    func lookUp<Value: Decodable>(_ type: Value.Type) -> _ValueDecoder {
      caches.decoder(of: type).takeUnretainedValue()
    }
    return PlanReference(lookUp($0))
  }

  private(set) lazy var encoder: PlanReference<_ValueEncoder>? = field.encodable.map {
    PlanReference(caches.encoder(ofAny: $0).takeUnretainedValue())
  }

  /// For an optional, a plan that lists its identifying keys. A nil value leaves it as its note, so
  /// that no other part writes those keys.
  private(set) lazy var keyRecord: RecordPlan? = identifiers.map { identifiers in
    let record = _RecordDescription()
    for (number, identifier) in identifiers.keys.enumerated() {
      let key = _Key(paths: [identifier.path], isWireName: identifier.isWireName)
      record.add(number, key, type: JSONValue.self, hasDefault: false)
    }
    return RecordPlan(record, caches)
  }

  private lazy var declaredShare: LeftoverShare = LeftoverShare(of: _Description(of: field.type))

  /// The plan of the type, or of the optional's value, if that is a union with tags.
  private lazy var union: PlanReference<UnionPlan>? = {
    var type: Any.Type = field.type
    if case .optional(let wrapped) = _Description(of: type) { type = wrapped }
    guard let described = type as? any _Described.Type, case .union = described._modelDescription
    else { return nil }
    let plan: PlanReference<UnionPlan> = UnionPlan.of(described, caches)
    return plan.value.isUntagged ? nil : plan
  }()

  init(_ field: _RecordDescription.Field, in record: _RecordDescription, _ caches: ThreadCaches) {
    (self.field, self.caches) = (field, caches)
    footprint = Footprint(of: _Description(of: field.type))
    identifiers =
      isOptional(field.type) ? IdentifyingKeys(ofFlattened: field.number, in: record) : nil
  }

  /// What the part will take of the keys that are left over in `object`. A union's tag decides that.
  func share(of object: _Input) throws -> LeftoverShare {
    guard field.isRead, footprint.takesLeftovers else { return .nothing }
    guard let union: UnionPlan = union?.value else { return declaredShare }
    let trial = Trial(object)
    defer {
      trial.rollBack()
      trial.end()
    }
    do {
      let number: Int = try union.selectCase(
        in: trial.input.with(trial.input.mode.quiet.deferringChecks)
      )
      .caseNumber
      let share: LeftoverShare = union.share(of: number)
      return identifiers == nil ? share : min(share, .possibly)
    } catch  where error.isBadOrUnfinishedValue {
      // Reading the part meets the same error, and says why.
      return .nothing
    }
  }
}

/// The priority of a part of a shared object for the keys that no other part names.
///
/// Parts are read from the lowest to the highest. The last one above `.possibly` gets all such keys.
enum LeftoverShare: Comparable {
  case nothing
  /// It depends on the document, as for an optional or an untagged union.
  case possibly
  /// It is the `JSONValue` of an `@Otherwise`.
  case asUnknownValue
  /// It has `@Extras`.
  case asExtras
  /// It is a dictionary or a `JSONValue`, which consists of nothing but such keys.
  case asItsValue

  var isSure: Bool { self > .possibly }

  init(of description: _Description, depth: Int = 0) {
    self = Footprint(of: description).takesLeftovers ? .possibly : .nothing
    switch description {
    case .dictionary, .anyValue: self = .asItsValue
    case .record(let record) where depth < 8:
      for field in record.flattened where field.isRead {
        self = max(self, LeftoverShare(of: _Description(of: field.type), depth: depth + 1))
      }
      if record.extras?.isRead == true { self = max(self, .asExtras) }
    default: break
    }
  }
}
