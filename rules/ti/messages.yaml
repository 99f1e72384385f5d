# appInit() prints each failure and carries on, so the first error is the cause and the rest are generic.
accelerator: tidl
signatures:
  - match: 'ERROR: Unable to open /dev/mem'
    facts: {path: /dev/mem}
    candidates: [ti.needs-root, ti.container-unprivileged, devmem.compiled-out, devmem.locked-down]
    checks: [ti.dev-mem]
  - match: 'ERROR: Unable to map memory @ (?P<address>0x[89a-f][0-9a-f]{7}) of size'
    candidates: [ti.memory-map-missing]
    checks: [ti.dev-mem]
  - match: 'ERROR: Unable to map memory @ (?P<address>0x0*(?:a90000|30e00000|2a000000)) of size'
    kind: generic
    candidates: [ti.registers-refused]
    checks: [ti.dev-mem]
  - match: 'MEM: ERROR: Failed to initialize DMA HEAP \[(?P<path>[^\]]+)\]'
    facts: {option: CONFIG_DMABUF_HEAPS_CARVEOUT}
    candidates: [ti.memory-map-missing, ti.heap-missing, ti.heap-named-otherwise, device.denied]
  - match: 'MEM: ERROR: (?P<path>/dev/(?:remoteproc\d+|dma-buf-phys)) open failed'
    candidates: [ti.translation-missing, device.denied]
  - {match: 'MEM: ERROR: appMemDmaHeapGetPhys failed', candidates: [ti.translation-refused], checks: [ti.translation]}
  - {match: 'MEM: ERROR: (?:A|memory a)lloc .*failed with status = -?12\b', candidates: [ti.heap-full]}
  - {match: 'MEM: ERROR: (?:A|memory a)lloc .*failed with status = -?24\b', candidates: [ti.too-many-buffers]}
  - match: '(?P<core>[0-9a-f]+\.(?:dsp|r5f))?\S* (?:device )?is (?:either not probed or not|mostly yet to be created)'
    candidates: [ti.core-not-started]
    checks: [ti.core-running]
  - match: '(?P<core>[0-9a-f]+\.(?:dsp|r5f))?\S* does not have any virtio devices'
    candidates: [ti.core-not-started]
    checks: [ti.core-running, ti.endpoint]
  - match: 'could not find the matching rpmsg_ctrl device for virtio\d+\.rpmsg_chrdev\.-1\.13\b'
    candidates: [ti.core-silent, ti.firmware-echo]
    checks: [ti.rpmsg-node, ti.rpmsg-driver]
  # Inference can work without the other endpoints.
  - match: 'could not find the matching rpmsg_ctrl device for virtio\d+\.rpmsg_chrdev\.-1\.(?P<number>14|21)\b'
    severity: warning
    candidates: [ti.core-silent]
  - match: 'could not open rpmsg_ctrl dev node'
    facts: {path: /dev/rpmsg_ctrl0}
    candidates: [device.denied, ti.container-unprivileged]
    checks: [ti.rpmsg-node]
  - match: 'failed to open eptdev (?P<path>/dev/rpmsg\d+)'
    candidates: [ti.container-unprivileged, device.denied]
  - match: '(?:(?:remoteproc|virtio) framework|rpmsg bus driver) is not enabled/installed'
    candidates: [ti.core-not-started]
    checks: [ti.core-running, ti.virtio]
  - match: "rpmsg_chrdev driver is not enabled/installed|rpmsg directory doesn't exist under virtio"
    facts: {module: rpmsg_char, config: CONFIG_RPMSG_CHAR, option: CONFIG_RPMSG_CHAR}
    candidates: [module.not-loaded, module.blacklisted, ti.kernel-lacks-options]
    checks: [ti.rpmsg-driver, ti.rpmsg-node]
  - match: 'Unable to create TX channels for CPU \[(?P<item>\w+)\]'
    candidates: [ti.core-silent, ti.core-not-started, ti.firmware-echo]
    checks: [ti.core-running, ti.rpmsg-node, ti.rpmsg-driver]

  - match: 'Config file size \((?P<found>\d+) bytes\) does not match size of sTIDL_IOBufDesc_t \((?P<wanted>\d+) bytes'
    candidates: [ti.model-descriptor-size]
    checks: [ti.model-stamp]
  - match: 'Network version - (?P<found>0x[0-9A-Fa-f]+), Expected version - (?P<wanted>0x[0-9A-Fa-f]+)'
    candidates: [ti.model-other-sdk]
  - match: 'Failed to Allocate memory record \d+ @ space = \d+ and size = (?P<size>\d+)'
    candidates: [ti.core-heap-full]
    checks: [ti.model-stamp, ti.model-header, ti.model-soc]
  - {match: 'ialg\.algAlloc failed', kind: generic, checks: [ti.model-stamp, ti.model-header, ti.model-soc],
     candidates: [ti.network-unfinished, ti.layer-refused, ti.model-other-sdk, ti.core-heap-full]}
  - match: TIDL_ERROR_COMMON_UNSUPPORTED_LAYER
    candidates: [ti.network-unfinished, ti.layer-refused]
    checks: &model [ti.model-stamp, ti.model-header, ti.model-soc]
  - {match: Output Transpose is not supported on this device, candidates: [ti.layer-refused], checks: *model}
  - match: 'ialg\.algInit failed|WorkloadUnitExec_Init.* Failed'
    kind: generic
    candidates: [ti.layer-refused, ti.model-other-sdk]
    checks: *model
  - {match: 'should be (?:a )?user_data_object.*(?:tivxTIDL|TIDL_)', candidates: [ti.libraries-disagree]}
  - match: 'should be a user_data_object of (?:type|name):'
    followed_by: 'tivxTIDL|TIDL_(?:network|CreateParams|inArgs|outArgs)'
    within: 1
    candidates: [ti.libraries-disagree]
  - match: 'NODE_CREATE failed for node TIDL|TIDL .*Graph verify failed|Verify(?: OpenVX|ing TIDL) graph .*[Ff]ailed'
    kind: generic
    candidates: [ti.model-refused]
    checks: [ti.model-stamp, ti.model-io-size, ti.model-soc]
  - {match: 'Unable to open network file \S*/_tidl_net\.bin', candidates: [ti.subgraph-unnamed], checks: [model]}
  - match: "Could not open \\S*allowedNode\\.txt|ERROR: Unable to open (?:network|IO config) file|\
      artifacts_folder (?:not a directory|must be provided)|Please provide artifacts folders path"
    candidates: [ti.artifacts-not-found]
    checks: [model]
  - match: 'Offloaded Nodes - 0\b|Number of subgraphs: ?0 ?, 0 nodes delegated'
    candidates: [ti.model-nothing-offloaded, ti.artifacts-not-found]
    checks: [model]

  - {match: 'Unknown input dimension, not supported by TIDL', when: {log.refusals.seen: false}, candidates: [ti.model-shape-open]}
  - {match: 'DIM Error - For Tensor', candidates: [ti.model-shape-open]}
  - match: 'Onnx graph have dynamic/unknown input shape|Dynamic shape/network not supported by TVM\+TIDL'
    candidates: [ti.model-shape-open]
  - {match: 'Populate OnnxRT Output Params Failed', kind: generic, candidates: [ti.model-outputs-unknown, ti.graph-differs]}
  - {match: "Couldn't find corresponding ioBuf tensor for onnx", severity: warning, candidates: [ti.graph-differs]}
  - match: 'Final number of subgraphs created'
    kind: generic
    followed_by: 'Segmentation fault|SIGSEGV'
    within: 2
    unless_followed_by: 'APP: Init|ERROR'
    when: {ti.importing.seen: false}
    candidates: [ti.graph-differs, ti.onnxruntime-mismatch, ti.model-other-sdk]
  - {id: ti.offloading, kind: context, match: 'libtidl_onnxrt_EP loaded|Final number of subgraphs created'}
  - {match: 'GetElementType is not implemented', when: {ti.offloading.seen: true}, candidates: [ti.validation-on]}
  - {match: 'SOC env var not specified', severity: warning, candidates: [ti.soc-variable-unset]}
  - {match: 'in pull_tensor', followed_by: buffer is too small for requested array, candidates: [ti.soc-variable-unset]}
  - {match: 'node_index < nodes_\.size\(\) was false', when: {ti.offloading.seen: true}, candidates: [ti.graph-differs]}
  - {match: "'Interpreter' object has no attribute 'get_TI_", candidates: [ti.tflite-upstream]}
  - {match: 'kernel com\.ti\.hwa\.(?P<block>\w+) \.\.\. failed', kind: generic, candidates: [ti.vision-block-failed]}
  - {match: 'Multiscaler does not support (?:upscaling|downscaling by a factor)', candidates: [ti.scaler-range]}
  - {match: "could not link .* (?P<element>tiovx\\w+) can't handle caps", candidates: [ti.caps-refused]}
  - match: 'Unable to create \w+ image template of size (?P<size>\d*[13579] x \d+|\d+ x \d*[13579])!'
    candidates: [ti.frame-size-odd]
  - match: 'VX_ZONE_ERROR.*(?:May need to increase the value of|Increase) (?P<limit>TIVX_\w+)'
    candidates: [ti.openvx-limit]
  - match: 'VX_ZONE_WARNING.*May need to increase the value of (?P<limit>TIVX_\w+)'
    followed_by: 'VX_ZONE_ERROR: ?\['
    within: 2
    candidates: [ti.openvx-limit]
  # One of TI's examples adds "Setting default" to these, and goes on.
  - match: 'ERROR.*(?:(?:Mean value|Scale value|Data layout) specification|Input tensor details) missing\.\s*$'
    candidates: [ti.model-settings-incomplete]
  - {match: Unable to init TIOVX module, kind: generic, candidates: [ti.vision-block-failed], checks: [ti.heap]}
  - {match: '(?:No such element or plugin|no element) .tiovx', kind: generic, candidates: [ti.gstreamer-plugin-missing]}

  - match: &compiler '(?P<library>tidl_model_import\w*\.so): cannot open shared object file'
    when: {given.board: true, tidl.present: true}
    candidates: [ti.compiling-on-board]
  - {match: *compiler, candidates: [ti.compiler-not-found, ti.compiling-on-board]}
  - match: 'Compilation of models is only supported on x86 machine'
    facts: {library: tidl_model_import}
    candidates: [ti.compiling-on-board]
  - match: 'ERROR.*(?:tidl_tools_path (?:must be provided|directory does not exist)|Please provide TIDL tools path)'
    facts: {library: tidl_model_import_onnx.so}
    candidates: [ti.compiler-not-found]
  - {match: '\b(?P<variable>SOC|DEVICE) not defined\. Run either of below', candidates: [ti.tools-variable-unset]}
  - {match: 'Please export (?P<variable>SOC) var to proceed', candidates: [ti.tools-variable-unset]}
  - match: '\b(?P<variable>TIDL_TOOLS_PATH|ARM64_GCC_PATH) is not set!?\s*$'
    when: {not: {line: {matches: '(?i)warn|skip'}}}
    candidates: [ti.tools-variable-unset]
  - {match: 'Set environment variable (?P<variable>CGT7X_ROOT) to location', candidates: [ti.tools-variable-unset]}
  - match: 'os\.environ\[.(?P<variable>SOC|TIDL_TOOLS_PATH).\]'
    followed_by: "KeyError: '(?:SOC|TIDL_TOOLS_PATH)'"
    within: 5
    candidates: [ti.tools-variable-unset]
  - match: 'onnxruntime_tidl-\S+?-(?P<tag>cp\d+)-\w+-linux_(?P<machine>\w+)\.whl is not a supported wheel'
    candidates: [ti.wheel-other-python]
  - {match: "ImportError: cannot import name 'tidl'(?: from 'tvm|\\s*$)", candidates: [ti.tvm-upstream]}
  - {match: "artifacts_folder'? (?:is not empty|directory does not exist)", candidates: [ti.artifacts-folder-unfit]}
  - match: "ERROR: (?:Unsupported|Invalid) (?P<option>num_cores|numCores|inference mode|inferenceMode|accuracy_level|\
      quantization_scale_type)(?:\\(|, s| parameter\\()"
    candidates: [ti.compiler-option-refused]
  # The shell's status for SIGILL, as system() returns it.
  - match: 'Failed to run calibration pass, system command returned error: (?:4|132|33792)\b'
    candidates: [ti.compiler-cpu-too-old]
  - match: 'Processing config file .*qunat_stats_config\.txt'
    followed_by: Illegal instruction
    within: 3
    candidates: [ti.compiler-cpu-too-old]
  - match: 'Failed to run calibration pass|TIDL_E_QUANT_STATS_NOT_AVAILABLE\]'
    kind: generic
    candidates: [ti.calibration-failed]
  - {match: 'Network Compiler failed to execute - Memory planning failed', candidates: [ti.memory-plan-failed]}
  # Only the boxed form: tools 8.2 print TIDL_E_DATAFLOW_INFO_NULL in the float pass of a good compilation.
  - match: '\* +Network compiler returned with error or didn.t executed +\*'
    severity: warning
    candidates: [ti.memory-plan-failed]
  - match: 'Layer - (?P<layer>\S+) - is not supported on accelerator due to internal memory allocation'
    candidates: [ti.layer-does-not-fit]
  - match: "ERROR.*(?:File provided in meta_layers_names_list .*does not exist|\
      Could not find all the inputs of \\w+_output_layer|Number of output names provided in prototxt)"
    candidates: [ti.head-description-differs]
  - {match: 'layer : Unsupported onnxOpSetVersion (?P<opset>\d+)', severity: info, candidates: [ti.opset-too-new]}
  - {match: 'Error parsing text-format tidl_meta_arch', candidates: [ti.head-description-refused]}
  - match: '#\d+ .*tidl_model_import\w*\.so|Failed in function: (?i:tidl)|TIDL Compute Import Failed'
    kind: generic
    candidates: [ti.import-failed]
  - match: Size of odBackboneNodeIds
    kind: generic
    followed_by: 'Segmentation fault|free\(\): invalid|buffer overflow detected'
    within: 2
    candidates: [ti.import-failed]
  - {id: ti.on-pc, kind: context, match: 'X64 Architecture|tidl_model_import'}
  - match: '(?:could not load library|Error - ) *(?P<library>lib(?:vx_tidl_rt|tidl_\w+)\.so)'
    when: {given.board: false, ti.on-pc.seen: true}
    candidates: [ti.tools-off-path]
  # A board prints tivxInitLocal here.
  - match: '\[tivxInit:\d+\] Initialization Done'
    followed_by: 'Bus error|SIGBUS'
    within: 3
    candidates: [ti.compiler-shared-memory]
  - match: '(?P<library>lib(?:vx_tidl_rt|tidl_\w+|tivision_apps|ti_rpmsg_char)\.so[\d.]*): cannot open shared object'
    candidates: &library [ti.library-missing, ti.library-not-linked, ti.libraries-mixed, ti.link-missing]
    checks: [app]
  - {match: 'could not load library (?P<library>libvx_tidl_rt\.so)', candidates: *library}
  - {match: 'libtidl_onnxrt_EP loaded \(nil\)', facts: {library: libtidl_onnxrt_EP.so}, candidates: *library}
  - match: "Specified provider 'TIDL\\w+Provider' is not in available provider|Unknown Provider Type: TIDL|\
      'InferenceSession' object has no attribute 'get_TI_"
    facts: {item: python}
    candidates: [ti.onnxruntime-upstream]
  - {id: ti.compiling, kind: context, match: "(?:Specified provider '|Unknown Provider Type: )TIDLCompilationProvider"}
  - match: 'undefined symbol: OrtSessions?Options\w+_Tidl'
    facts: {item: library, copy: libonnxruntime.so}
    candidates: [ti.onnxruntime-upstream]
  - match: '#0 .*\bTIDL_getSupportedNodesInfer\b'
    facts: &version {version: "{ti.onnxruntime-frame.build}"}
    candidates: [ti.onnxruntime-mismatch]
  - match: 'Could not load function from share object file|[Tt]idl.*Version compatibility check failed'
    candidates: [ti.onnxruntime-mismatch]
  - match: 'TidlExecutionProviderInfo ?&\) status == true was false\.\s*$'
    kind: generic
    candidates: [ti.provider-refused]
    checks: [model, ti.tidl-rt]
  - match: 'libtidl_onnxrt_EP loaded 0x'
    kind: generic
    followed_by: 'Segmentation fault|SIGSEGV'
    within: 4
    unless_followed_by: 'Final number of subgraphs|APP: Init|ERROR|Error - |(?i:could not (?:open|load))'
    facts: *version
    candidates: [ti.onnxruntime-mismatch, ti.artifacts-not-found]
  - {id: ti.onnxruntime-frame, kind: context, match: 'libonnxruntime\.so\.(?P<build>\d+\.\d+\.\d+(?:\+\d+)?)'}

  - match: 'APP: ERROR: .* init failed|Unable to mmap gtc|\bin tivxPlatformSystemLock\b'
    kind: generic
    checks: [ti.dev-mem, ti.shared-memory, ti.heap, ti.core-running, ti.endpoint, ti.rpmsg-node]
  - {match: 'MEM: ERROR: Failed to translate dmaBufFd', kind: generic, checks: [ti.translation]}
  - {match: 'Shared mem ptr allocation failed', kind: generic, candidates: [ti.heap-full], checks: [ti.heap]}
  - match: 'TIDL Compute Invoke Failed|Running T(?:IDL|VM) graph \.\.\. Failed|Create state function failed\. Return'
    kind: generic
    when: &ti {any: [{given.board: false}, {tidl.present: true}]}
    candidates: [ti.network-failed, ti.needs-root, ti.libraries-disagree]

  - id: ti.sysfw
    kind: context
    from: kernel
    match: 'ti-sci .*ABI: .*firmware rev 0x[0-9a-f]+ .(?P<version>(?P<major>\d+)\.\d+\.\d+)'
  - id: ti.r5f-timeout
    kind: context
    from: kernel
    match: &late 'Timed out waiting for (?P<first>5\w00000)\.r5f core to power up'
  - {match: *late, when: {given.board: false}, candidates: [ti.cluster-timed-out]}
  # Only at the addresses of TI's carve-outs, since every remoteproc driver prints this.
  - match: 'bad phdr da (?P<segment>0x(?:99|a[1-9ad]|b[0-24-8])[1-9a-f][0-9a-f]{5})\b'
    from: kernel
    when: *ti
    candidates: [ti.firmware-misplaced, ti.firmware-echo]
    checks: [ti.core-running]
  - match: "Direct firmware load for (?P<name>(?:j7\\w*|am62a)-(?:c71|c66|main-r5f0)_\\d-fw|j784s4-main-r5f\\w+-fw|\
      \\S*vx_app_rtos_linux_(?:c[67]x|mcu2)_\\d\\.out) failed"
    from: kernel
    candidates: [ti.firmware-missing]

  - {match: 'VX_ZONE_(?:ERROR|WARNING):Enabled|Globally Enabled VX_ZONE_', kind: harmless,
     meaning: It only announces a log level.}
  - match: "Direct firmware load for (?:(?:j7|j721s2)-main-r5f1_\\d-fw|\
      (?:j7\\w*|am62a)-(?:mcu-r5f|wkup-r5f|(?:tx)?pru|rtu)\\w+-fw)"
    kind: harmless
    from: kernel
    meaning: TIDL does not load this core.
  - match: 'Direct firmware load for \S*vx_app_rtos_linux_\w+\.dontload'
    kind: harmless
    from: kernel
    meaning: BeagleBoard's device tree keeps this core from starting on purpose.
  - match: 'remoteproc\d+: unsupported resource 65538'
    kind: harmless
    from: kernel
    meaning: Linux skips the C7x firmware's trace entry, and the core starts all the same.
  - match: 'cma: Failed to reserve'
    kind: harmless
    from: kernel
    when: {tidl.present: true}
    meaning: TIDL takes its buffers from a carve-out heap, not from CMA.
  - {match: '"boot_rprocs" not defined', kind: harmless, meaning: This U-Boot leaves it to Linux to start the cores.}
  - match: "'meta_layers_names_list' is not provided - running OD post processing in ARM mode"
    kind: harmless
    meaning: No detection head was described, so if the model has one, its last layers run on the CPU.
  - {match: 'Could not find libdlr\.so in model artifact', kind: harmless, meaning: DLR uses its installed copy.}
  - match: 'MEM: ERROR: Failed to get dmaBufFd for virtPtr'
    kind: harmless
    meaning: SDK 11.2 prints this while inference works.
  - match: 'Expected shape from model of .* does not match actual shape of \{1,1,1?[\d,]+\}'
    kind: harmless
    when: *ti
    meaning: TIDL pads the shape of an output with leading ones.
