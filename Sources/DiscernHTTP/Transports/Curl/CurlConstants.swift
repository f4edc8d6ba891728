#if os(Linux)
  import Foundation

  /// The numbers of libcurl's binary interface, which never change.
  enum Curl {
    static let globalDefault: Int = 3
    static let messageDone: Int32 = 1
    static let pauseWriting: Int = 0x1000_0001
    static let continueTransfer: Int32 = 0
    static let httpAndHTTPS: Int = 1 | 2
    static let http11: Int = 2
    static let multiPipelining: Int32 = 3
    static let multiMaxConnections: Int32 = 6
    static let multiSocketFunction: Int32 = 20_001
    static let multiSocketData: Int32 = 10_002
    static let multiTimerFunction: Int32 = 20_004
    static let multiTimerData: Int32 = 10_005
    static let noSocket: Int32 = -1
    static let abortReading: Int = 0x1000_0000
    static let sendError: Int32 = 55
    static let infoLocalPort: Int32 = 0x20_0000 + 42
    static let infoNewConnections: Int32 = 0x20_0000 + 26

    /// `CURLOPT_…`. Pointers start at 10,000, functions at 20,000 and file sizes at 30,000.
    enum Option: Int32 {
      case noProgress = 43
      case noBody = 44
      case post = 47
      case freshConnect = 74
      case forbidReuse = 75
      case connectTimeout = 78
      case httpVersion = 84
      case noSignal = 99
      case contentDecoding = 158
      case protocols = 181
      case tcpKeepAlive = 213
      case suppressConnectHeaders = 265
      case quickExit = 322
      case writeData = 10_001
      case url = 10_002
      case readData = 10_009
      case userAgent = 10_018
      case httpHeader = 10_023
      case headerData = 10_029
      case customRequest = 10_036
      case progressData = 10_057
      case caInfo = 10_065
      case caPath = 10_097
      case acceptEncoding = 10_102
      case socketOptionData = 10_149
      case copyPostFields = 10_165
      case seekData = 10_168
      case closeSocketData = 10_209
      case preRequestData = 10_313
      case writeFunction = 20_011
      case readFunction = 20_012
      case headerFunction = 20_079
      case socketOptionFunction = 20_148
      case seekFunction = 20_167
      case closeSocketFunction = 20_208
      case progressFunction = 20_219
      case preRequestFunction = 20_312
      case postFieldSize = 30_120
    }

    /// The `URLError` code for a `CURLE_…` code.
    static func errorCode(for code: Int32) -> URLError.Code {
      switch code {
      case 3: .badURL
      case 5, 6: .cannotFindHost  // The proxy, or the host.
      case 7, 97: .cannotConnectToHost  // The host, or a proxy's handshake.
      case 1, 8: .badServerResponse  // The scheme was checked, so 1 means an answer in HTTP/0.9.
      case 16, 18, 52, 55, 56, 65, 92, 95: .networkConnectionLost  // A cut, or a stream's reset.
      case 23, 61: .cannotDecodeContentData
      case 27, 63, 100: .dataLengthExceedsMaximum  // One of libcurl's own buffers is full.
      case 28: .timedOut
      case 35, 53, 54, 59, 66, 77, 80, 82: .secureConnectionFailed
      case 58: .clientCertificateRejected
      case 60, 83, 90, 91: .serverCertificateUntrusted
      case 98: .clientCertificateRequired
      default: .unknown
      }
    }
  }
#endif
