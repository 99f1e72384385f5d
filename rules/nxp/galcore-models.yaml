# What the VX delegate and TIM-VX accept. The rules that hold for every NXP NPU are in models.yaml.
accelerator: galcore

checks:
  - id: galcore.model-target
    title: NPU that the model is for
    stage: Model
    when: &for-npu
      model.status: pass
      given.backend: {not: cpu}
      add-in-model.for_card: false
    expect:
      model.format: [tflite, onnx]
      model.custom_operators: {not: [ethos-u, NeutronGraph, NeutronOp, edgetpu-custom-op]}
    detail: "{model.path|base} is a {model.format} model[[ with the custom operator {model.custom_operators}]]"
  - id: galcore.model-shapes
    title: Model's shapes
    stage: Model
    when: {all: [*for-npu], model.format: tflite}
    expect: {model.control_flow: false}
    detail: "{model.path|base} has control flow (WHILE or IF): {model.control_flow}"
  - id: galcore.model-precision
    title: Model's precision
    stage: Model
    role: advice
    when:
      all: [*for-npu]
      # The GPU is the right place for a float model.
      not: {model.precision: float, any: [{given.backend: gpu}, {env.USE_GPU_INFERENCE: "1"}]}
    expect: {model.precision: {not: [float, hybrid]}}
    detail: "{model.path|base} is {model.precision}"
    needs: [galcore.model-target, galcore.model-shapes]

rules:
  - id: galcore.model-dynamic
    on: {check: galcore.model-shapes}
    area: model
    confidence: likely
    subject: "{given.model}"
    title: "{given.model|base|or:The model} has dynamic shapes, which the VX delegate cannot take"
    explanation: >-
      The NPU needs every tensor's size in advance. Control flow (WHILE or IF) and outputs whose size depends on the
      data make sizes dynamic, and TensorFlow Lite then refuses the delegate for the whole model.
    fixes:
      - where: pc
        text: >-
          Export it again with fixed (static) shapes and no control flow. Unroll loops, or move them into the
          application.
    verify: npu-doctor check --model {given.model}
    sources: [https://github.com/tensorflow/tensorflow/issues/59630]

  - id: galcore.cached-graph-stale
    area: model
    title: The cached graph does not fit this model
    explanation: >-
      A compiled graph (a .nb file) from an earlier run has other inputs or outputs than this model. The delegate's own
      cache can also swap the outputs of a model that has several.
    fixes:
      - where: board
        text: >-
          Delete the delegate's cache_file_path, or the .nb files in
          {env.VIV_VX_CACHE_BINARY_GRAPH_DIR|or:VIV_VX_CACHE_BINARY_GRAPH_DIR}. Keep a cache for each model.
      - where: board
        text: Or turn caching off, also in the delegate's option allowed_cache_mode.
        commands: [unset VIV_VX_ENABLE_CACHE_GRAPH_BINARY]
    sources:
      - https://github.com/nxp-imx/tflite-vx-delegate-imx/pull/3
      - "nxp-imx/nxp-nnstreamer-examples: common/common_utils.sh"

  - id: galcore.graph-rejected
    area: model
    confidence: unknown
    title: The driver could not compile or run the model's graph
    explanation: >-
      The delegate took the model, and OpenVX then failed on it. This message gives no reason. Common reasons are float
      layers, unusual tensor shapes, and a dynamic batch size from which the model computes shapes at run time.
    fixes:
      - {where: pc, text: "If the model has SHAPE operators, export it again with a fixed batch size."}
      - where: board
        text: Run it again with the logs of TIM-VX and the driver on; the first error names the layer.
        commands: [export VSI_NN_LOG_LEVEL=5 VIV_VX_DEBUG_LEVEL=1]
      - {where: board, text: "Try a fully int8-quantized model that is known to work, to rule out the board."}
    sources:
      - &delegate https://github.com/nxp-imx/tflite-vx-delegate-imx/blob/HEAD/delegate_main.cc
      - https://github.com/VeriSilicon/TIM-VX/issues/121

  - id: galcore.layer-rejected
    area: model
    subject: "{layer}"
    title: TIM-VX cannot build one of the model's layers[[ ({layer})]]
    explanation: >-
      The delegate took the layer, but TIM-VX does not support its data types, shape or axes. That stops the whole
      graph; it does not fall back to the CPU.
    fixes:
      - where: board
        text: Run it again with TIM-VX's log on. The lines before the error list the layer's tensors.
        commands: [export VSI_NN_LOG_LEVEL=5]
      - where: pc
        text: >-
          Replace or remove that layer. Use 8-bit NHWC tensors of at most four dimensions. A later BSP release
          supports more.
    sources: [https://github.com/VeriSilicon/TIM-VX/blob/main/src/tim/vx/internal/src/vsi_nn_graph.c]

  - id: galcore.stack-crashed
    area: library
    confidence: unknown
    subject: libtim-vx.so
    title: The program crashed while it used the VX delegate or TIM-VX
    explanation: >-
      The delegate, TIM-VX, the Vivante libraries and TensorFlow Lite must be of one BSP release. If only some models
      crash, it is usually a bug in one layer. The fault may also be the program's own.
    fixes:
      - where: board
        text: Try a sample model with the BSP's benchmark_model. If it crashes too, reinstall all four from one release.
      - where: board
        text: If the sample runs, run your model with the log on; its last lines name the layer.
        commands: [export VSI_NN_LOG_LEVEL=5]
    sources:
      - https://github.com/VeriSilicon/tflite-vx-delegate/issues/119
      - https://github.com/VeriSilicon/TIM-VX/issues/551

  - id: galcore.operators-on-cpu
    area: model
    severity: info
    title: Some of the model's operators run on the CPU
    explanation: >-
      The delegate hands back what it cannot map to the NPU, sometimes with the word ERROR. Results stay right, but each
      switch between NPU and CPU costs time.
    sources: [*delegate]

signatures:
  - match: 'hybrid data type is not supported in \w+|Does not support hybrid quantization'
    severity: warning
    candidates: [nxp.model-hybrid]
  - match: 'delegate that only supports static-sized tensors'
    when: &vivante {any: [{galcore.present: true}, {galcore.delegate-line.seen: true}]}
    candidates: [galcore.model-dynamic]
  - match: 'unresolved custom op: (?P<operator>ethos-u|NeutronGraph|NeutronOp|edgetpu-custom-op)'
    when: {any: [*vivante, {etnaviv.present: true}], add-in-model.for_card: false}
    candidates: [nxp.model-for-other-npu]
  - match: 'vxoBinaryGraph_CheckInputOutputParametes|Failed to initialize Kernel "ovx_load_NBG"'
    candidates: [galcore.cached-graph-stale]
  - match: '\](Check|Setup) node\[\d+\] (?P<layer>\w+) fail|MapAxis:\d+\]Map axis failed'
    candidates: [galcore.layer-rejected]
  - match: "(ERROR: |^)Failed to (verify|run) graph|\\(Vx Delegate\\) failed to (invoke|prepare)|\
      \\]Create node\\[\\d+\\] \\w+ fail|vsi_nn_(Setup|Verify)Graph (Returned|return with ret =) -\\d|\
      Pre-run subgraph\\(\\d+\\) on TIMVX failed"
    kind: generic
    candidates: [galcore.graph-rejected, galcore.run-time-library-missing]
    checks: [galcore.builds, galcore.model-precision]
  - id: galcore.frame-line
    match: 'libtim-vx\.so!|#\d+ .*( (tim::(vx|transform)|vx::delegate)::|lib(tim-vx|vx_delegate|ovxlib)\.so)'
    kind: generic
    candidates: [galcore.stack-crashed]
    checks: [galcore.builds]
  - {id: galcore.option-line, match: 'external_delegate_path=\S*libvx_delegate\.so', kind: context}
  - match: 'Segmentation fault|signal SIGSEGV'
    kind: generic
    when: {any: [{galcore.frame-line.seen: true}, {galcore.delegate-line.seen: true}, {galcore.option-line.seen: true}]}
    candidates: [galcore.stack-crashed]
    checks: [galcore.builds]
  - match: 'NNAPI accelerators available: \[vsi-npu'
    followed_by: refused by NNAPI delegate
    severity: info
    candidates: [galcore.operators-on-cpu]
  - match: 'Fallback unsupported op 32 to TfLite'
    kind: harmless
    meaning: A custom operator, usually a detector's post-processing, runs on the CPU. The rest is on the NPU.
  - {match: 'Fallback unsupported op \d+ to TfLite|vx-del[ae]gate (doesn.t|only) support',
     severity: info, candidates: [galcore.operators-on-cpu]}
  - match: '(Int\d\d|Bool type|String) (input|output) is not supported|[Dd]ynamic [\w ]+ not support(ed)? in \w+'
    when: *vivante
    severity: info
    candidates: [galcore.operators-on-cpu]
  - match: '\[HandleLayoutInfer:\d+\]Op \d+: default layout inference pass'
    kind: harmless
    meaning: TIM-VX has no special layout rule for this operator, and uses its default one.
  - match: 'ERROR: compile to binary failed'
    kind: generic
    candidates: [galcore.graph-rejected]
    checks: [galcore.builds, galcore.model-precision]
  - match: 'gcSHADER_WriteBufferToFile: Failed to open the file'
    kind: harmless
    meaning: The shader compiler cannot save a cache file in the working directory, and goes on without it.
