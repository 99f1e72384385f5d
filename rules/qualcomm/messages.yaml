# What QNN, SNPE and FastRPC print. The earliest specific line decides.
accelerator: hexagon
tables:
  # The GPU's own errors show the backend, unless the run tried the DSP too.
  - {id: qualcomm.gpu-alone, rows: [{when: {qualcomm.log-dsp.seen: false}, backend: gpu}, {}]}

signatures:
  # Which backend a run used. Programs that try several load the GPU's too.
  - {kind: context, match: '--use_gpu\b|--runtime_order[ =]gpu|--backend[ =]\S*libQnnGpu\.so|loaded \S*libQnnGpu\.so',
     unless_followed_by: '--use_dsp\b|libQnn(Htp|Dsp)\.so|QnnDsp <', facts: {backend: gpu}}
  - {kind: context, match: 'backend_type\W{1,4}(?i:gpu)\b|backend_path\W{1,4}\S*libQnnGpu\.so|\bGPU_ERROR_[A-Z]',
     facts: {backend: "{qualcomm.gpu-alone.backend}"}}
  - {id: qualcomm.log-dsp, kind: context,
     match: 'QnnDsp <|libQnn(Htp|Dsp)|backend_type\W{1,4}(?i:htp|dsp)\b|--use_dsp\b|_dom=cdsp|FastRPC session'}
  - {kind: context, match: '--use_dsp\b|--runtime_order[ =]dsp|--backend[ =]\S*libQnnDsp\.so', facts: {backend: dsp}}
  - {kind: context, match: '--backend[ =]\S*libQnnHtp\.so|backend_type[:=]htp',
     unless_followed_by: 'libQnnDsp\.so', facts: {backend: htp}}
  - {kind: context, match: '--backend[ =]\S*libQnnCpu\.so', unless_followed_by: 'libQnn(Htp|Dsp|Gpu)\.so',
     facts: {backend: cpu}}
  - {kind: context, event: libraries-loaded, facts: {backend: gpu},
     when: {libraries: {like: "*/libQnnGpu.so"}, not: {libraries: {like: "*/libQnnHtp.so|*/libQnnDsp.so"}}}}
  - {kind: context, event: libraries-loaded, facts: {backend: htp},
     when: {libraries: {like: "*/libQnnHtp.so"}, not: {libraries: {like: "*/libQnnDsp.so"}}}}

  # The libraries on the CPU
  - match: >-
      version .(?P<version>GLIBC\w*_[\d.]+). not found \(required by
      (?P<needed_by>\S*(libQnn|libSNPE|libSnpe|libGenie|qnn-|snpe-|genie-)[^/)]*)\)
    candidates: [qualcomm.sdk-too-new]
  - match: '(?i)(qnn|snpe|genie|load backend).*/lib[cm]\.so: invalid ELF header'
    facts: {problem: "it asks for Android's libc.so, and this system has glibc"}
    candidates: [qualcomm.sdk-other-system]
  - match: 'Unable to load model.* (?P<path>\S+\.bin): invalid ELF header'
    candidates: [qualcomm.context-as-model]
  - match: 'Failed in loading stub: .*?(?P<library>lib\w+Stub\.so)(" not found|: cannot open)'
    candidates: [qualcomm.stub-missing]
    checks: [qualcomm.stub]
  - match: 'Failed in loading stub: .*?(?P<library>libcdsprpc\.so[.\d]*)(" not found|: cannot open)'
    facts: {purpose: The stub reaches the DSP through this library.}
    candidates: [library.missing, library.link-missing]
    checks: [qualcomm.stub]
  - match: 'Failed to resolve symbol .(?P<symbol>stubLoad\w+)'
    candidates: [qualcomm.stub-incompatible]
    checks: [qualcomm.stub-version]
  - match: '(?P<part>Stub|Skel|Prepare) lib id mismatch: expected \((?P<right>[^)]*)\),? detected \((?P<left>[^)]*)\)'
    facts: {left_of: "the {part|lower} library"}
    candidates: [qualcomm.builds-differ]
  - {match: 'Unable to find a valid (system )?interface', candidates: [qualcomm.backend-too-old]}
  # ExecuTorch only warns of this, and goes on.
  - {match: '(?i)warn.* library version \S+ is mismatched', severity: warning, candidates: [qualcomm.backend-too-old]}
  - {match: '(?i)qnn.* library version \S+ is (mismatched|not supported)', candidates: [qualcomm.backend-too-old]}
  - {match: Cannot establish more than one connection to QNN, candidates: [qualcomm.two-backends]}
  - match: QNN execution provider is not supported in this build
    facts: {provider: QNNExecutionProvider}
    candidates: [onnxruntime.provider-missing]
  - match: 'Invalid dsp arch\. Cannot determine stub|Unknown config socModel|Unsupported HTP Arch \d+\s*$'
    candidates: [qualcomm.device-config, qualcomm.soc-unknown-to-sdk]
  - match: 'No Snapdragon SOC detected|SoC model \(SnapdragonModel\) is unknown'
    candidates: [qualcomm.soc-unknown-to-sdk, qualcomm.soc-id-hidden]
    checks: [qualcomm.has-cdsp]
  # QNN numbered the chips without an HTP below 30, and the QRB4210 is 49.
  - match: 'Unsupported (SoC model \()?SnapdragonModel(\s*=|\):)\s*([12]?[1-9]|[12]0|49)\b'
    candidates: [qualcomm.no-htp, qualcomm.soc-unknown-to-sdk]
    checks: [qualcomm.backend, qualcomm.has-cdsp]
  - match: 'Unsupported (SoC model \()?SnapdragonModel|HtpRuntimeStub: Unsupported SoC'
    candidates: [qualcomm.soc-unknown-to-sdk, qualcomm.no-htp]
    checks: [qualcomm.has-cdsp]

  # FastRPC. An Android app may be refused the node or the shell, and then gets them through a system service.
  - match: 'open_device_node failed for domain ID 3\b.*errno 13\b|does not have access to fastrpc device of domain 3'
    unless_followed_by: &started 'Created user PD on domain|Successfully opened handle'
    facts: &node {path: /dev/fastrpc-cdsp}
    candidates: [qualcomm.device-refused]
    checks: [qualcomm.device]
  - match: 'open_device_node failed for domain ID 3\b.*errno 2\b'
    unless_followed_by: *started
    facts: *node
    candidates: [qualcomm.no-device, device.not-passed-in]
    checks: [qualcomm.device, qualcomm.client-fits, qualcomm.has-cdsp]
  - match: >-
      (?i)0x72: Unable to create FastRPC session|open_device_node failed for domain( ID)? 3\b|qnn_open
      failed, 0x0*72\b|failed to open session \d+ : error 0x72\b|fastRPC device driver is disabled
    unless_followed_by: *started
    facts: *node
    candidates: [qualcomm.no-device, qualcomm.device-refused, device.not-passed-in]
    checks: [qualcomm.device, qualcomm.client-fits, qualcomm.has-cdsp]
  # As a warning it is followed by a try with a signed process, which may work.
  - match: '(<E>|ERROR).*createUnsignedPD unsigned PD .*not supported'
    when: {not: {line: {matches: <W>}}}
    candidates: &unsigned [qualcomm.no-unsigned-process, qualcomm.device-refused, qualcomm.no-device]
    checks: &reach [qualcomm.device, qualcomm.cdsp, qualcomm.vendor-cdsp, qualcomm.client-fits, qualcomm.has-cdsp]
  - match: 'createUnsignedPD unsigned PD .*not supported'
    followed_by: '(createUnsignedPD|qnn_open|openSession\w*) failed|Failed to load skel'
    candidates: *unsigned
    checks: *reach
  - match: 'No DSP library path found for machine \[(?P<machine>[^\]]+)\] in any configuration file'
    followed_by: &lost 'open_shell failed|0x80000600|0x80000406|0x80000442|dynamic loading failed'
    within: 200
    unless_followed_by: 'Created user PD on domain'
    candidates: [dsp.no-board-folder]
    checks: [qualcomm.shell, qualcomm.shell-version, qualcomm.skel]
  - match: 'apps_std_fopen_fd:? done for /[^\s:;]*:/\S*Skel\.so'
    followed_by: *lost
    within: 200
    candidates: [dsp.colon-separated]
    checks: [qualcomm.skel]
  - match: 'open_shell failed for domain 3\b'
    when: {not: {line: {matches: 'Error 0xd: '}}}
    unless_followed_by: *started
    candidates: [qualcomm.shell-missing, dsp.machine-unknown]
  - match: 'cannot open (\S*/)?(?P<name>libc\+\+(abi)?\.so\.1), errno 2\b'
    candidates: [qualcomm.dsp-library-missing]
    checks: [qualcomm.shell]
  - match: 'cannot open (\S*/)?(?P<name>lib(Qnn|Snpe)\w*Skel\.so), errno 2\b'
    candidates: [qualcomm.skel-missing, qualcomm.skel-off-path, qualcomm.android-packed]
  # These codes name the fault only when FastRPC's own line, which may come later, does not.
  - match: 'open session (\d+ )?: error 0x80000406'
    unless_followed_by: &named >-
      cannot open \S*(libc\+\+(abi)?\.so\.1|Skel\.so), errno 2\b|(dlerror|dlopen error).*(undefined|CRC segment)
    candidates: [qualcomm.own-skel-missing, qualcomm.skel-off-path, qualcomm.dsp-library-missing,
                 qualcomm.android-packed]
    checks: [qualcomm.shell-version]
  - match: 'qnn_open failed, 0x80000406|(IDspTransport: Unable to load lib|Unable to load Skel Library).*(80000406|2147482618)'
    unless_followed_by: *named
    candidates: [qualcomm.skel-missing, qualcomm.skel-off-path, qualcomm.dsp-library-missing, qualcomm.android-packed]
    checks: [qualcomm.skel-version, qualcomm.shell-version]
  - match: 'IDspTransport: Unable to load lib|Unable to load Skel Library'
    kind: generic
    unless_followed_by: *named
    candidates: [qualcomm.skel-missing, qualcomm.skel-off-path, qualcomm.dsp-library-missing, qualcomm.android-packed]
    checks: [qualcomm.skel-version, qualcomm.shell-version]
  - match: '(?i)(qnn_open failed,|error:?|err) 0x80000600\b'
    candidates: [qualcomm.no-process, qualcomm.shell-other-build, qualcomm.shell-missing, qualcomm.skel-off-path,
                 qualcomm.boot-firmware-old]
    checks: [qualcomm.skel-version]
  - match: 'Error 0x8000054f\b|CDSP0: Error .*(fastrpc_spawn|adsp_process_group_create\w*) failed'
    candidates: [qualcomm.shell-other-build, qualcomm.shell-missing]
  - match: '(?i)(qnn_open failed,|error:?|err) 0x80000481\b|_dom=cdsp.*dlerror signature verify \w+ failed'
    unless_followed_by: 'Successfully opened handle \S+ .*(?i:skel)\w*\.so'
    candidates: [qualcomm.signed-process]
  - match: '(?i)(qnn_open failed,|error:?|err) 0x80000594\b'
    candidates: [qualcomm.skel-other-sdk]
    checks: [qualcomm.skel-version]
  # The backend goes on to try a further DSP process, so only its giving up counts.
  - match: &unmapped >-
      fastrpc memory map for fd.* failed|Failed to map (weights buffer|shared weights|buffer of size|the spill-fill)
    followed_by: "Failed to find available PD|(not|'t|to) create context from binary|qnn_open failed"
    within: 100
    candidates: [qualcomm.cannot-map]
  - match: 'Failed to find available PD|graph requires estimated allocation|supported size is less than 2GB'
    candidates: [qualcomm.cannot-map]
  - match: 'NPU crashed\. SSR detected|<[EW]> (SSR [Dd]etected|CDSP crashed)|SSR Detected - |SSR failed to recover'
    unless_followed_by: SSR recovery succeeded
    candidates: [qualcomm.dsp-crashed]
    checks: [qualcomm.cdsp, qualcomm.vendor-cdsp]
  # Later releases warn instead, and go on without the heap.
  - match: 'Error \d+: Unable to open /dev/dma_heap/system$'
    candidates: [qualcomm.heap-required]
    checks: [qualcomm.heap]
  - match: 'Unable to allocate memory (dmaheap|fastrpc) fd|Error 0x68: \w+ failed'
    candidates: [qualcomm.out-of-memory]
    checks: [qualcomm.heap, qualcomm.ion, qualcomm.device]

  # Models. "Library cannot be found" is how QNX words it.
  - match: 'HtpPrepare load failed:? Library cannot be found'
    candidates: [qualcomm.qnx-cannot-prepare]
    checks: [qualcomm.prepare]
  - match: "HtpPrepare load failed|HTP Prepare backend (missing|loading failed)|PrepareLibLoader Failed loading|\
      cannot prepare graph as PrepreLib is not loaded|HexNN graph create, PrepreLib not loaded"
    candidates: [qualcomm.prepare-missing, qualcomm.qnx-cannot-prepare]
    checks: [qualcomm.prepare-version]
  - match: >-
      Using newer context binary on old SDK|Can't read future blob|Unsupported context binary version|Context binary
      \S+ is newer than the current SDK|QNN_CONTEXT_ERROR_BINARY_VERSION|blob version check failed
    candidates: [qualcomm.context-too-new]
  - {match: 'Malformed context blob|Context blob is too small|malformed QNN binary blob', candidates: [model.corrupt]}
  - match: 'Operator named (?P<operation>\S+) .*not sufficiently tiled to fit in TCM'
    candidates: [qualcomm.operation-too-large]
  - match: '("(?P<operation>[^"]+)".*)?[Rr]equires \w+ bytes of TCM, which is greater'
    candidates: [qualcomm.operation-too-large]
  - {match: 'ERROR:could not create op: (?P<operation>\S+)', candidates: [qualcomm.operation-refused]}
  - {match: 'QnnModel::addNode\(\) validating node (?P<operation>\S+) failed', candidates: [qualcomm.operation-refused]}
  - match: "(Failed to validate op |QNN\\.backendValidateOpConfig\\(\\) failed.* of type `)(?P<operation>[^\\s`]+)`? with error|\
      QNN\\.backendValidateOpConfig\\(\\) failed|Dynamic shape is not supported yet"
    severity: warning
    unless_followed_by: 'QnnModel::addNode|Failed in composeGraphs|Graph Compose failure|error_code=\d'
    candidates: [qualcomm.operation-on-cpu]
  - match: '(Request feature arch with value|Unsupported HTP arch) v?(?P<architecture>\d+)'
    facts: {right: "v{architecture}"}
    candidates: [qualcomm.context-other-soc]
  - {match: 'QNN_CONTEXT_ERROR_BINARY_CONFIGURATION', candidates: [qualcomm.context-other-soc]}
  - match: 'Request feature vtcm size with value (?P<bytes>\d+) unsupported|VTCM size \d+ not supported'
    facts: {right: "{bytes} bytes"}
    candidates: [qualcomm.context-too-much-vtcm]
    checks: [qualcomm.context-architecture]
  - match: 'has incorrect Value (?P<architecture>6[689]|7[35]), expected >= (?P<wanted>6[89]|7[359]|8\d)\b'
    candidates: [qualcomm.operation-too-new]
  - {match: 'does not support A16W16 for dsp arch v(?P<architecture>\d+)', facts: {wanted: 73},
     candidates: [qualcomm.operation-too-new]}
  - {match: 'Weight Sharing is not supported on v(?P<architecture>\d+) target', candidates: [qualcomm.weight-sharing]}
  - {match: "The SocModel doesn't support FP16", facts: {backend: htp}, candidates: [qualcomm.float-on-htp]}
  - match: 'Failed to create input tensor: (?P<tensor>\S+) for Op: (?P<layer>\S+) error: 1002\b'
    facts: {backend: gpu}
    candidates: [qualcomm.gpu-layer-too-large, qualcomm.out-of-memory]

  # SNPE's messages go by their words. Only the codes that public reports show are named: 201, 1002 and 7005.
  - match: 'error_code=\d+;.*Open[Cc][Ll]'
    facts: {backend: gpu}
    candidates: [qualcomm.opencl-missing, qualcomm.out-of-memory]
    checks: [qualcomm.opencl, qualcomm.gpu-device, qualcomm.gpu-limits]
  - match: 'error_code=(?P<code>\d+);.*( in GPU\b|error_component=GPU)'
    candidates: [qualcomm.gpu-failed]
    checks: [qualcomm.gpu-limits]
  - match: 'error_code=(?P<code>\d+);.*(?i:(not|n.t) find (the )?(name|layer|tensor))'
    candidates: [qualcomm.name-unknown]
  - {match: 'error_code=\d+; error_message=Layer .* in DSP\b', candidates: [qualcomm.operation-refused]}
  - match: 'error_code=7005;(.*failed for layer: (?P<operation>[^;]+))?'
    candidates: [qualcomm.operation-refused]
  - {match: 'error_code=(?P<code>\d+);.*(?i:\bdlc? container)', candidates: [qualcomm.dlc-unreadable], checks: [model]}
  - {match: 'error_code=\d+;.*\b[Ss]tub (is )?not ', candidates: [qualcomm.stub-missing], checks: [qualcomm.stub]}
  - match: 'error_code=\d+;.*\bDSP\b.* crash'
    candidates: [qualcomm.dsp-crashed]
    checks: [qualcomm.cdsp, qualcomm.vendor-cdsp]

  # These follow nearly every fault, and name none.
  - kind: generic
    match: '[Tt]arget runtime is not available|The selected runtime is not available on this platform'
    when: {given.backend: gpu}
    candidates: [qualcomm.opencl-missing]
    checks: [qualcomm.gpu-device]
  # With the GPU backend, a line counts against the DSP only if it names the DSP.
  - kind: generic
    match: *unmapped
    when: &on-dsp {any: [{given.backend: {not: gpu}}, {line: {matches: 'QnnDsp|[Ss]kel|HTP|[Ff]ast(rpc|RPC)|cdsp'}}]}
    candidates: [qualcomm.cannot-map]
  # Any program's skel. FastRPC also looks for optional ones, so these lines prove nothing by themselves.
  - kind: generic
    match: &skel-absent >-
      (cannot open|fopen fail(ed for)?|fopen_with_env failed with \w+ for)
      (\./)?(?P<name>lib\w*[Ss]kel\w*\.so|libggml-htp-v\d+\.so),? (errno 2\b|\(?[Nn]o such file)
    when: {name: {like: "libQnn*|libSnpe*"}}
    unless_followed_by: &opened 'Successfully opened (file|handle) .*([Ss]kel|ggml-htp)'
    candidates: [qualcomm.skel-missing, qualcomm.skel-off-path, qualcomm.android-packed]
  - kind: generic
    match: *skel-absent
    when: {not: {name: {like: "libdspqueue*|libsysmon*|libQnn*|libSnpe*"}}}
    unless_followed_by: *opened
    candidates: [qualcomm.own-skel-missing, qualcomm.skel-off-path, qualcomm.android-packed]
  - kind: generic
    match: 'Error (?P<code>0x\w+): (apps_dev_init|remote_init|(open_dev|domain_init) \S+) failed for domain 3\b'
    unless_followed_by: *started
    candidates: [qualcomm.no-session, qualcomm.shell-other-build, qualcomm.shell-missing, qualcomm.device-refused]
    checks: [qualcomm.device, qualcomm.cdsp, qualcomm.vendor-cdsp, qualcomm.vendor-shell, qualcomm.shell-version-advice]
  - kind: generic
    match: 'QNN_TRANSPORT_CONFIG crc(32 failed| error).*'
    candidates: [qualcomm.skel-off-path, qualcomm.skel-other-sdk, qualcomm.skel-missing]
    checks: [qualcomm.skel-version, qualcomm.shell, qualcomm.shell-version, qualcomm.device]
  - kind: generic
    match: '(?i)op package registration failed|(Could not|Failed to) register op ?package'
    candidates: [qualcomm.op-package]
    checks: [qualcomm.skel]
  - kind: generic
    match: '(?i:qnn).*(<E>|ERROR).*([:,]|err) (?P<code>0x8000041[46]|100[36-9]|4000|14001)\b'
    when: *on-dsp
    candidates: &broken [qualcomm.no-session, qualcomm.skel-off-path, qualcomm.skel-missing, qualcomm.skel-other-sdk,
                         qualcomm.stub-missing, qualcomm.android-undeclared, qualcomm.device-refused,
                         qualcomm.device-config]
    checks: &links [qualcomm.device, qualcomm.backend, qualcomm.stub-version, qualcomm.skel-version, qualcomm.shell,
                    qualcomm.vendor-shell, qualcomm.shell-version, qualcomm.shell-version-advice, qualcomm.vendor-cdsp,
                    qualcomm.heap, qualcomm.ion, qualcomm.client-fits, qualcomm.backend-fits]
  - kind: generic
    match: >-
      Failed to load skel|Trans?port layer setup failed|Failed to create transport (instance|for device)|Failed in
      loading stub|Failed to (parse|load) (default )?platform (config|info)|Device Creation failure|qnn_open failed|QNN
      SetupBackend failed|remote_handle(64)?_open failed for \S*lib(Qnn|Snpe)|error_component=DSP|[Tt]arget runtime is
      not available|The selected runtime is not available on this platform|Please use testsig if using unsigned
      images|Failed to create (device: (1008|14001)|(device|backend)_handle for Backend ID [56])|DeviceCreate\(\)
      failed|Unable to load Remote symbols|ggml-hex:.* failed to (open session|enable unsigned PD)|0x80000406:
      .*_dom=cdsp|QNN_DEVICE_ERROR_INVALID_CONFIG|QNN_COMMON_ERROR_(INCOMPATIBLE|LOADING)_BINARIES|Qnn
      initializeBackend FAILED
    when: *on-dsp
    candidates: *broken
    checks: *links
  - kind: generic
    match: "(?i)(not|'t|Failed to) create context from binary|Create From Binary FAIL|qnn.* err(or)?:? 500[045]|\
      Failed to get context binary info|QNN: Failed to validate binary"
    when: *on-dsp
    candidates: [qualcomm.context-unreadable, qualcomm.context-other-soc, qualcomm.context-too-new,
                 qualcomm.context-too-much-vtcm, qualcomm.cannot-map]
    checks: [model, qualcomm.context-vtcm, qualcomm.system]
  - kind: generic
    match: "Failed in composeGraphs|Graph (Prepare|Finalize) failure|Failed to finalize (QNN |Qnn )?[Gg]raph|\
      error_code=1002;.*error_component|error_component=Model Validation"
    when: *on-dsp
    candidates: [qualcomm.graph-not-built, qualcomm.operation-refused, qualcomm.operation-too-large, qualcomm.out-of-memory]
    checks: [qualcomm.prepare, qualcomm.qnx-prepare, qualcomm.precision]
  - kind: generic
    match: 'NHWC format as requested by QNN\w*, but was not selected'
    when: *on-dsp
    candidates: [qualcomm.prepare-missing, qualcomm.operation-refused, qualcomm.no-session]
    checks: *links
  - {kind: generic, match: No backend could validate Op, when: *on-dsp, candidates: [qualcomm.operation-refused]}
  - {kind: generic, match: 'error_code=201;.*(?i:tensor|error_component)|(?i:qnn).*\b(err|error):? 1002\b', candidates: [qualcomm.out-of-memory]}
  - {kind: generic, match: '(?i:qnn).*\b(err|error):? 1000\b', candidates: [qualcomm.operation-refused]}
  - {kind: generic, match: 'error_code=[1-9]\d*; error_message='}

  # A run that succeeds prints these too.
  - {kind: harmless, match: 'QnnContextCustomProtocol expected magic number|no access to default device of domain',
     meaning: "The runtime tries one way and then another, and the run goes on."}
  - {kind: harmless, match: 'libdspqueue_rpc_skel', meaning: This is a test for a feature; no such file exists.}
  - {kind: harmless, match: 'DSP_LIBRARY_PATH not found for machine .* in configuration file',
     meaning: FastRPC says this of each file that is for another board.}
  - kind: harmless
    match: '(?i)(find file|fail|error|cannot).*(\.farf|\.debugconfig|oemconfig\.so|testsig(-\w+)?\.so)'
    when: {not: {line: {matches: dynamic loading failed}}}
    meaning: The file is optional.
  - {kind: harmless, match: 'fastrpc_enable_kernel_optimizations failed|This META does not have Alloc2 Support',
     meaning: "An optional feature is absent, and the run goes on."}
  - {kind: harmless, match: 'apps_std_fopen_fd:? done for [^\s:]+ .*error_code 0x2\b',
     meaning: This is one step of FastRPC's search through its folders.}
  - kind: harmless
    match: "dummy call to rpcmem_(de)?init|Initializing HtpProvider|Cost Based unsupported|PrepareLib isn't loaded"
    meaning: The runtime prints this routinely.
  - {kind: harmless, match: 'Warning 0x\w+: (get_lib_name failed for uri|fastrpc_get_cap failed to get attribute)',
     meaning: FastRPC goes on without this information.}
  - {kind: harmless, match: 'Initialization Time Acceleration is not possible|API version is not set, found empty',
     meaning: "The context binary is from another SDK release, so it takes longer to load."}
  - {kind: harmless, match: '(?i)0x6c: remote_session_control failed',
     meaning: "An optional request is not supported, and the run goes on."}
  - {kind: harmless, match: 'Unable to open /dev/dma_heap/system, falling back',
     meaning: FastRPC allocates through its own device node instead.}
  - {kind: harmless, match: 'openat\(.*"/dev/(fastrpc-\w+|adsprpc-smd)-secure".* = -1 E(ACCES|NOENT)',
     meaning: "FastRPC tries the secure node first, and then the plain one."}
  - {kind: harmless, match: 'openat\(.*"/dev/dma_heap/(qcom,)?system".* = -1 ENOENT', when: {hexagon.present: true},
     meaning: FastRPC can allocate without this heap.}
  - {kind: harmless, event: open-failed, meaning: "FastRPC tries the secure node first, and then the plain one.",
     when: {path: {like: "/dev/fastrpc-*-secure|/dev/adsprpc-smd-secure"}, error: [EACCES, ENOENT]}}
  - {kind: harmless, event: open-failed, meaning: FastRPC can allocate without this heap.,
     when: {path: [/dev/dma_heap/system, "/dev/dma_heap/qcom,system"], error: ENOENT, hexagon.present: true}}
