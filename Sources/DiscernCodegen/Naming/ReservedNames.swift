/// Names that generated declarations must not take.
package enum ReservedNames {
  /// Types that the models or their macros use, and words that cannot name a type.
  package static let essentialTypes: Set<String> = words(
    """
    Any AnyObject Array Bool Codable CodingKey CodingKeys Date Decimal Decodable Decoder
    DecodingError Dictionary Discern DiscernJSON DiscernMacros DiscernModels Double Encodable
    Encoder EncodingError Equatable Extras Flatten Foundation Hashable Hasher ISO8601 Indirect Int
    JSONValue Optional Otherwise Protocol Record Self Sendable StaticString String Swift Type UInt64
    URL Union Void When WireKey CalendarDay
    """)

  /// Types of the standard library, Foundation, SwiftUI and Discern that a model would hide.
  package static let libraryTypes: Set<String> = words(
    """
    Actor AnyClass AnyHashable ArraySlice AsyncSequence AsyncStream Atomic BinaryInteger
    CancellationError Character Clock ClosedRange Collection CommandLine Comparable Copyable
    Duration Error Escapable Executor Float Float16 Float32 Float64 FloatingPoint Identifiable
    Int8 Int16 Int32 Int64 Int128 Job KeyPath KeyValuePairs MainActor MemoryLayout Mirror Mutex
    Never Numeric ObjectIdentifier Observable Observation Observations OptionSet Range Regex
    Repeated Result Sequence Set Slice Span Strideable Substring Task TaskGroup TaskLocal
    TaskPriority UInt UInt8 UInt16 UInt32 Unicode Unmanaged UTF8 UTF16 UTF32

    AffineTransform AttributeContainer AttributedString BlockOperation Bundle Calendar CharacterSet
    CocoaError ComparisonResult Data DateComponents DateFormatter DateInterval Dimension Dispatch
    DispatchQueue Expression FileAttributeKey FileAttributeType FileHandle FileManager FileWrapper
    FormatStyle Formatter Host HTTPCookie HTTPURLResponse IndexPath IndexSet InputStream
    JSONDecoder JSONEncoder Locale LocalizedError Measurement Morphology NetService Notification
    NotificationCenter NotificationQueue NumberFormatter Operation OperationQueue OutputStream
    PersonNameComponents Pipe Port PortMessage Predicate Process ProcessInfo Progress
    QualityOfService RunLoop Scanner Selector SocketPort SortDescriptor SortOrder Stream Thread
    TimeInterval TimeZone Timer UndoManager Unit UnitArea UnitDuration UnitLength UnitMass
    UnitSpeed UnitVolume URLCache URLComponents URLCredential URLError URLProtocol URLQueryItem
    URLRequest URLResponse URLSession UserDefaults UUID ValueTransformer XMLDocument XMLElement
    XMLNode XMLParser

    ActionSheet Alert Alignment Anchor Angle Animatable Animation AnyView App AppStorage AsyncImage
    Axis Bindable Binding BlendMode Button ButtonRole ButtonStyle Cancellable Canvas Capsule Circle
    Color ColorPicker ColorScheme CommandGroup CommandMenu Commands ContentMode ContentTransition
    ContextMenu ControlGroup ControlSize CoordinateSpace DatePicker DisclosureGroup Divider
    DocumentGroup DropInfo Edge EdgeInsets EditMode Ellipse EmptyView Entry Environment
    EnvironmentKey EnvironmentObject EnvironmentValues EventModifiers FetchRequest FileDocument
    FillStyle FocusState Font ForEach Form Future Gauge GeometryProxy GeometryReader Gesture Glass
    Gradient GraphicsContext Grid GridItem GridRow Group GroupBox HorizontalAlignment Image Just
    KeyPress KeyboardShortcut Keyframes Label LabelStyle LabeledContent Layout LayoutDirection
    LinearGradient Link List ListStyle Material Menu MenuStyle Namespace NavigationLink
    NavigationPath NavigationStack NavigationView ObservableObject ObservedObject OutlineGroup
    Path Picker PreferenceKey Preview ProgressView Prominence Published Publisher RadialGradient
    Rectangle RoundedRectangle Scene ScenePhase Scheduler ScrollPosition ScrollView Section
    SecureField Settings Shader Shape ShapeStyle ShareLink Slider Spacer Spring State StateObject
    Stepper StrokeStyle Subject Subscriber Subscription Subview Tab TabView Table TableColumn
    TableRow Text TextAlignment TextEditor TextField TextSelection TimelineView Toggle ToolbarItem
    Transaction Transition UnitPoint VerticalAlignment View ViewModifier Visibility Widget Window
    WindowGroup

    APIClient APICursorPages APIPages APIPath APIRequest APIResponse APIResult APIResultError
    BearerAuthenticator Boxed CheckRule DecodedSequence DecodingFailure DecodingIssue
    DiscernDecoder DiscernEncoder DownloadProgress Embedded Envelope HTTPHeaders HTTPStatusError
    HTTPTransport ISO8601Day Ignored JSONLimits Lenient Lossy MultipartPart NameStyle NoContent
    OpenResponse Patch Polymorph PolymorphError Polymorphic ProblemDetails RawBody RecordForm
    RequestBody RequestInterceptor RetryPolicy ServerSentEvent StreamElement StreamFormat
    StreamedBody StringTypeExtractor StubTransport TransportRequest TransportResponse TypeExtractor
    URLSessionTransport UnionContent UnionForm UnionTag UnixMilliseconds UnixTime UnknownTagPolicy
    UploadProgress Validating WirePath MultipartFile ParameterStyle NumberOrString
    PartialDecoder SchemaDialect SchemaError SchemaProviding ToolDefinition LowercaseUUID WholeUnixTime
    APICredential APIItems CurlTransport ItemPage Paging ParameterEncoding ReportedError
    """)

  /// Keywords that can name a member between backticks.
  static let keywords: Set<String> = words(
    """
    as associatedtype await break case catch class continue default defer deinit do else enum
    extension fallthrough false fileprivate for func guard if import in inout internal is let nil
    operator precedencegroup private protocol public repeat rethrows return static struct subscript
    super switch throw throws true try typealias var where while
    """)

  /// Names that not even backticks make usable for a member.
  static let unusableMembers: Set<String> = ["self", "init", "hashValue", "encode"]

  private static func words(_ text: String) -> Set<String> {
    Set(text.split(whereSeparator: \.isWhitespace).map(String.init))
  }
}
