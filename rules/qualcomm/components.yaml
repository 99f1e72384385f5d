accelerator: hexagon

components:
  - id: qnn
    name: QNN's backend
    match: '(Qnn\w*\]?:?|QNN\b.*|\[ *ERROR *\]|onnxruntime.*\]) +<E> +(?P<message>.*)'
    starts: '(QnnDsp )?<[EWIV]> '
    codes: [qnn]
  # The backend's default logger prints no name. Other text has <E> too, so it must begin a message that tells of a fault.
  - id: qnn-default-logger
    name: QNN's backend
    match: "(^|[\\]:|>\\d] )\\s*<E> +(?P<message>.*(?i:fail|error|\\berr\\b|unable|invalid|\\b(can|could|is|does|do) ?n.?t\\b|\
      unsupported|not (support|found)|mismatch|exceed|qnn|htp|dsp|skel|stub|graph|tensor|context|backend|vtcm).*)"
    codes: [qnn]
  - id: qnn-tool
    name: QNN
    match: '(ms \[ ERROR \]|\[ERROR\] \[Qnn[\w ]*\]:?|ERROR: \[Qnn[\w ]*\]| E \[Qnn[\w ]*\]:) +(?P<message>.*)'
    starts: '\d+\.\dms \['
    codes: [qnn]
  - {id: qnn-caller, name: QNN, codes: [qnn], match: '(?P<message>.*\bQNN_[A-Z]+(_[A-Z]+)?_ERROR_[A-Z].*)'}
  # ONNX Runtime's provider passes on the backend's code.
  - id: qnn-provider
    name: QNN
    match: '\bqnn_\w+\.cc:\d+ (?P<function>\w+) (?P<message>.*Error code: \d.*)'
    codes: [qnn]
  - id: snpe
    name: SNPE
    match: 'error_code=\d+; error_message=(?P<message>[^;]*)(;|\.?;) *error_component='
    codes: [snpe, qnn]
  # A pasted line may end before error_component.
  - id: snpe-cut
    name: SNPE
    match: 'error_code=\d+; error_message=(?P<message>[^;]*(?i:snpe|qnn|\bdlc?\b|tensor|layer|\b(dsp|gpu|htp)\b)[^;]*)'
    codes: [snpe, qnn]
  - id: fastrpc
    name: FastRPC
    # Windows has codes that begin with 0x8000 too, but not in the range that the DSP uses.
    match: '(?i:error):? (0x)?80000[4-6][0-9a-f]{2}\b:? *(?P<message>.*)'
    codes: [aee]
  - id: fastrpc-library
    name: FastRPC
    match: '(?P<function>fastrpc_apps_user|fastrpc_mem|rpcmem_\w+|dspqueue_cpu)\.c:\d+:+ ?Error:? (?P<message>.*)'
    codes: [aee, errno]
  - {id: qnn-named, name: QNN, names: 'QNN|QAIRT|context (from )?binary|Qnn[A-Z]\w+|Genie[A-Z]\w+|libQnn\w+\.so', codes: [qnn]}
  - {id: snpe-named, name: SNPE, names: 'SNPE\w*|Snpe_\w+', codes: [snpe]}
  - {id: fastrpc-named, name: FastRPC, names: 'FastRPC|remote_handle(64)?_(open|invoke)', codes: [aee]}

tables:
  # The code says more than the general message in which it stands.
  - id: log-kind
    extends: true
    rows:
      # The backend answers a binary of a later release than its own with "invalid argument".
      - when: {code: QNN_CONTEXT_ERROR_INVALID_ARGUMENT, qualcomm.log-context-binary.seen: true}
        rule: qualcomm.context-too-new
      - {when: {code: QNN_CONTEXT_ERROR_BINARY_VERSION}, rule: qualcomm.context-too-new}
      - when: {code: [QNN_CONTEXT_ERROR_CREATE_FROM_BINARY, QNN_CONTEXT_ERROR_BINARY_CONFIGURATION,
                      QNN_CONTEXT_ERROR_BINARY_SUBOPTIMAL]}
        rule: qualcomm.context-other-soc
      - when: {code: [QNN_SYSTEM_CONTEXT_ERROR_OPERATION_FAILED, QNN_SYSTEM_CONTEXT_ERROR_MALFORMED_BINARY]}
        rule: qualcomm.context-not-inspected
      - {when: {code: QNN_COMMON_ERROR_LOADING_BINARIES}, rule: qualcomm.binaries-not-loaded}
      - {when: {code: AEE_ESTUBSKELVERMISMATCH}, rule: qualcomm.skel-other-sdk}
      - {when: {code: [QNN_COMMON_ERROR_MEM_ALLOC, AEE_ENOMEMORY, AEE_ENORPCMEMORY]}, rule: qualcomm.out-of-memory}
      - {when: {code: QNN_MEM_ERROR_MAPPING}, rule: qualcomm.cannot-map}
      - {when: {code: {like: "QNN_COMMON_ERROR_SYSTEM_COMMUNICATION*"}}, rule: qualcomm.dsp-crashed}
      - {when: {code: QNN_COMMON_ERROR_PLATFORM_NOT_SUPPORTED}, rule: qualcomm.soc-unknown-to-sdk}
      - {when: {code: QNN_OP_PACKAGE_ERROR_VALIDATION_FAILURE}, rule: qualcomm.operation-refused}
      - {when: {code: {like: "QNN_BACKEND_ERROR_OP_PACKAGE_*"}}, rule: qualcomm.op-package}

  - id: log-advice
    extends: true
    rows:
      - when: {component: {like: "fastrpc*|qnn*|snpe*"}, stage: [loading, opening the device], qualcomm.log-android.seen: true}
        area: library
        check: >-
          Check that the app's manifest has uses-native-library for libcdsprpc.so, and that it packs the stub and skel of
          this DSP in jniLibs, where ADSP_LIBRARY_PATH leads.
      - when: {component: {like: "fastrpc*|qnn*|snpe*"}, stage: opening the device, not: &gpu {given.backend: gpu}}
        area: firmware
        check: >-
          Check that the CDSP runs, that this account may open /dev/fastrpc-cdsp*, and that FastRPC finds the
          fastrpc_shell of this board's DSP firmware (hexagon-dsp-binaries).
      - when: {component: {like: "fastrpc*|qnn*|snpe*"}, stage: loading, not: *gpu}
        area: library
        check: >-
          Check that the stub and skel for this DSP[[, a Hexagon v{soc.hexagon},]] are of the backend's SDK, and that
          ADSP_LIBRARY_PATH leads to the skel.

rules:
  - id: qualcomm.context-not-inspected
    area: model
    confidence: likely
    title: libQnnSystem.so cannot read the context binary
    explanation: >-
      It fails before the DSP is involved. The file is cut short or is no context binary, or a newer SDK than this
      library's wrote it.
    fixes:
      - where: board
        text: >-
          Compare the file's size and checksum with the original's, and copy or download it again. If it is whole,
          upgrade libQnnSystem.so and the backend to the release that compiled it.
    verify: npu-doctor check --model MODEL
    sources: [&codes https://docs.qualcomm.com/doc/80-63442-10/topic/api_error_codes.html]
  - id: qualcomm.binaries-not-loaded
    area: version
    confidence: likely
    title: QNN's libraries clash with ones that the process has loaded already
    explanation: >-
      The code means that the backend was to load a library that the process already holds. That happens with two copies
      or releases of the backend, stub or skel.
    fixes:
      - where: board
        text: >-
          Use the backend, stub and skel of one SDK release, the same that compiled the model, and let LD_LIBRARY_PATH
          and ADSP_LIBRARY_PATH lead only there. Load the backend once in each process.
    verify: npu-doctor run -- COMMAND
    sources: [*codes]

signatures:
  - {id: qualcomm.log-context-binary, kind: context, match: '(?i)context (from binary|blob|binary)|from ?binary'}
  - {kind: context, match: 'lib(Qnn|Snpe)(Htp|Dsp)V(?P<soc_hexagon>\d\d)(Stub|Skel)'}
