# How ONNX Runtime's QNN provider and the TFLite delegates are set up, and how much of a model they take.
accelerator: hexagon
rules:
  - id: qualcomm.provider-sees-no-npu
    area: version
    title: ONNX Runtime's QNN provider lists no NPU
    explanation: >-
      ONNX Runtime does not discover the DSP on Linux or Android, so the plug-in has to. Some builds do not look for it
      at all. Release 2.4.0 looks for /dev/fastrpc-cdsp*, but Android does not let an app list /dev.
    fixes:
      - {where: board, text: "Upgrade onnxruntime-qnn; on Android, to a release after 2.4.0."}
      - {where: container, when: {qualcomm.os.android: false}, text: Pass the node into the container.,
         commands: [docker run --device /dev/fastrpc-cdsp IMAGE]}
    verify: "npu-doctor run -- COMMAND  # the provider must list a device"
    sources: [https://github.com/onnxruntime/onnxruntime-qnn/pull/557,
              https://github.com/onnxruntime/onnxruntime-qnn/pull/683]

  - id: qualcomm.context-file-missing
    area: model
    title: "The context binary that the ONNX model refers to is not there[[: {path}]]"
    explanation: >-
      A model that was compiled with ep.context_embed_mode=0 only names its context binary, by a path relative to the
      .onnx file.
    fixes:
      - {where: board, text: "Copy the .bin file along with the .onnx file, and do not rename it."}
    sources: ["onnxruntime/onnxruntime-qnn: onnxruntime/core/providers/qnn/builder/onnx_ctx_model_helper.cc"]

  - id: qualcomm.context-not-embedded
    area: model
    title: An EPContext node of the ONNX model has no context binary
    explanation: >-
      The path in the message is empty. ONNX Runtime has been seen to write such a model when it embeds the binary and
      the graph has several partitions: only the first node gets it.
    fixes:
      - {where: pc, text: "Compile it again with ep.context_embed_mode=0, and keep the .bin file beside it."}
    sources: [https://github.com/microsoft/onnxruntime/issues/31977]

  - id: qualcomm.option-ignored
    area: usage
    severity: warning
    subject: "{option}"
    title: "The runtime ignores the option {option}[[ with the value {value}]]"
    explanation: It is misspelt, or newer than this release of the provider or delegate, which goes on with its default.
    fixes:
      - {where: board, text: "Correct it or take it out. If it is right, upgrade the provider or delegate."}
    sources: ["onnxruntime/onnxruntime-qnn: onnxruntime/core/providers/qnn/qnn_execution_provider.cc",
              https://github.com/microsoft/onnxruntime/pull/31638,
              https://docs.qualcomm.com/doc/80-63442-10/topic/options.html]

  - id: qualcomm.delegate-without-backend
    area: usage
    title: The QNN delegate was not told which backend to use
    explanation: Its option backend_type is required, and is one of htp, dsp and gpu.
    fixes:
      - where: board
        text: >-
          Set backend_type to {qualcomm.dsp.backend|or:htp}: in Python with the options of load_delegate, in
          benchmark_model with --external_delegate_options.
    sources: [https://docs.qualcomm.com/doc/80-63442-10/topic/options.html]

  - id: qualcomm.extensions-config
    area: usage
    severity: warning
    title: The backend's extensions could not read their configuration
    explanation: >-
      The JSON file with the HTP's settings is not found, is malformed or has a value of the wrong type[[ at {key}]]. A
      program that goes on does so without those settings.
    fixes:
      - where: board
        text: >-
          Give the file's full path (config_file_path, or extensions in Genie's configuration), and compare it with the
          schema in this SDK release's manual.
    sources: [https://github.com/radxa-docs/docs/blob/322f6acb4599/docs/common/ai/_qairt-usage.mdx,
              "qualcomm/geniex-qairt-plugin: third-party/linux-gcc11.2/libQnnHtpNetRunExtensions.so"]

  - id: qualcomm.hexagon-delegate
    area: library
    confidence: likely
    title: TFLite's Hexagon delegate has no libhexagon_nn_skel of its own version
    explanation: >-
      This older delegate does not use QNN. Its interface library asks the skel on the DSP for its version, and stops if
      the skel does not load or the versions differ.
    fixes:
      - where: board
        text: >-
          Put the libhexagon_nn_skel*.so files that go with this libhexagon_interface.so into the folder that the
          delegate is given (on Android, nativeLibraryDir). From Hexagon v68 on, use the QNN delegate.
    sources: [https://github.com/google-ai-edge/LiteRT/blob/main/tflite/delegates/hexagon/hexagon_delegate.cc]

signatures:
  - match: No QNN EP devices found
    facts: {path: /dev/fastrpc-cdsp}
    candidates: [qualcomm.provider-sees-no-npu, qualcomm.no-device, device.not-passed-in]
    checks: [qualcomm.device]
  - {match: 'Context binary does not exist:$', candidates: [qualcomm.context-not-embedded]}
  - match: 'Context binary does not exist: *(?P<path>\S+\.bin)|file path in ep_cache_context does not exist'
    candidates: [qualcomm.context-file-missing]
  - {match: 'Invalid HTP architecture: (?P<value>\w+)', severity: warning, facts: {option: htp_arch},
     candidates: [qualcomm.option-ignored]}
  - {match: 'Invalid backend type name: (?P<value>\w+)\. Allowed', severity: warning, facts: {option: backend_type},
     candidates: [qualcomm.option-ignored]}
  - {match: 'Qnn delegate: unknown argument: (?P<option>\w+)', severity: warning, candidates: [qualcomm.option-ignored]}
  - {match: Qnn delegate requires valid backend, candidates: [qualcomm.delegate-without-backend]}
  - match: "Input file does not adhere to schema, error in key: (?P<key>\\S+)|\
      Unable to load backend extensions interface config"
    severity: warning
    candidates: [qualcomm.extensions-config]
  - {match: 'Incompatible dispatch version\. Found LiteRT API', candidates: [qualcomm.litert-dispatch]}
  - {match: Incompatible versions between interface library and libhexagon_skel,
     candidates: [qualcomm.hexagon-delegate]}

  - {kind: generic, match: 'Failed to fetch Hexagon NN version.*',
     candidates: [qualcomm.hexagon-delegate, qualcomm.android-packed]}
  - kind: generic
    match: Failed to get HTP platform info
    candidates: [qualcomm.soc-unknown-to-sdk, qualcomm.no-htp, qualcomm.no-session]
    checks: [qualcomm.backend-fits, qualcomm.stub]
  # Each subgraph and each model has its own line, so a zero counts only if no other took a node.
  - {id: qualcomm.log-delegated, kind: context,
     match: 'QnnDelegate delegate: [1-9]\d* nodes delegated|number of nodes supported by QNN: [1-9]'}
  - kind: generic
    match: 'QnnDelegate delegate: 0 nodes delegated out of [1-9]|number of nodes supported by QNN: 0\b'
    when: {not: {qualcomm.log-delegated.seen: true}, given.backend: {not: gpu}}
    candidates: [runtime.cpu-only, qualcomm.operation-on-cpu]
    checks: [qualcomm.precision, model.placement]
