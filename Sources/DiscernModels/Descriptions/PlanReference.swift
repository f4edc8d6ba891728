import DiscernJSON

/// An unretained reference to a plan or a coder, so that passing it around costs no reference counting.
///
/// The thread's caches keep the object alive, so the reference must not go to another thread.
struct PlanReference<Plan: AnyObject> {
  private let unretained: Unmanaged<Plan>

  /// Refers to an object that something else keeps alive: the thread's caches, a plan or a writer.
  @inline(__always) init(_ plan: Plan) { unretained = .passUnretained(plan) }

  /// Takes back what `erased` gave, for the same class of plan.
  @inline(__always) init(erased: Unmanaged<AnyObject>) {
    unretained = .fromOpaque(erased.toOpaque())
  }

  @inline(__always) var erased: Unmanaged<AnyObject> { .fromOpaque(unretained.toOpaque()) }

  @inline(__always) var value: Plan { unretained.takeUnretainedValue() }

  /// Reads the plan without even the one retain that `value` costs.
  @inline(__always) func read<Result>(_ body: (Plan) throws -> Result) rethrows -> Result {
    try unretained._withUnsafeGuaranteedRef(body)
  }
}

extension ThreadCaches {
  /// This thread's plan for `type`, which lives as long as the thread's state. A type has plans of
  /// only one class.
  @inline(__always) func plan<Plan: AnyObject>(for type: Any.Type, making make: () -> Plan)
    -> PlanReference<Plan>
  {
    PlanReference(erased: plan(for: type) ?? keep(make(), for: type))
  }
}
