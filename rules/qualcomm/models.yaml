# What a model asks of the DSP and of the SDK.
accelerator: hexagon
tables:
  # Only an ONNX file is read to its end for further contexts; the others can be gigabytes long.
  - {id: qualcomm.wrapper, rows: [{when: {given.model: {like: "*.onnx"}}, several: true}, {several: false}]}
  # A wrapper with contexts for several DSPs is not judged.
  - id: qualcomm.context
    rows:
      - {when: {model.status: pass, model.format: qnn-context}, architecture: "[[{model.architecture}]]",
         build: "[[{model.built_with}]]", path: "{model.path}"}
      - {when: {qualcomm.wrapped.status: pass, qualcomm.wrapped.architectures: 1},
         architecture: "{qualcomm.wrapped.architecture}", build: "[[{qualcomm.wrapped-build.build}]]",
         path: "{qualcomm.wrapped.path}"}
      - {}

checks:
  # ONNX Runtime, LiteRT and ExecuTorch keep a context binary inside a file of their own.
  - id: qualcomm.wrapped
    role: observation
    when: {any: [{model.custom_operators: {like: "*EPContext|DISPATCH_OP"}}, {given.model: {like: "*.pte|*.litertlm"}}]}
    probe: content
    with: {file: "{given.model}", match: ';min_arch=(?P<architecture>\d+);', every: "{qualcomm.wrapper.several}"}
    facts: {architectures: "{architecture|count}"}
  - {id: qualcomm.wrapped-build, role: observation, when: {qualcomm.wrapped.status: pass}, probe: content,
     with: {file: "{given.model}", match: 'Vr(?P<build>v\d+\.\d+\.\d+\.\d{12})'}}
  - id: qualcomm.backend-fits
    title: Chosen backend
    stage: Application
    when: {given.backend: htp, qualcomm.soc-kind.cdsp: true}
    expect: {qualcomm.dsp.backend: htp}
    detail: this SoC has Hexagon v{qualcomm.dsp.version}
  - id: qualcomm.context-architecture
    title: Context binary fits the DSP
    stage: Model
    when: {qualcomm.context.architecture: {exists: true}}
    probe: versions
    with: {left: "v{qualcomm.dsp.version}", left_of: the DSP, right: "v{qualcomm.context.architecture}",
           right_of: "{qualcomm.context.path}", relation: at-least}
  - id: qualcomm.context-sdk
    title: Context binary fits the runtime
    stage: Model
    runtime: [qnn-htp]
    for_each: qualcomm.stacks
    when: {item: qnn-htp, qualcomm.context.build: {exists: true}, qualcomm.backend-build.status: pass}
    probe: versions
    with: {left: "{qualcomm.backend-build.found}", left_of: "{qualcomm.backend.path}",
           right: "{qualcomm.context.build}", right_of: "{qualcomm.context.path}", fields: 2, relation: at-least}
  - id: qualcomm.context-vtcm
    title: VTCM of the context binary
    stage: Model
    role: advice
    when: {model.status: pass, model.vtcm_mb: {exists: true}, soc.vtcm_mb: {exists: true}}
    probe: versions
    with: {left: "{soc.vtcm_mb} MB", left_of: the DSP's VTCM, right: "{model.vtcm_mb} MB", right_of: "{model.path}",
           relation: at-least}
    needs: [qualcomm.context-architecture]
  - id: qualcomm.model-library
    title: Model library
    stage: Model
    when: {model.status: pass, model.format: qnn-library}
    probe: library
    with: {name: "{model.path}"}
  - id: qualcomm.qnx-prepare
    title: Graph compilation on QNX
    stage: Model
    when: {platform.os: qnx, model.status: pass, model.format: qnn-library, qualcomm.dsp.backend: htp,
           given.backend: {not: [cpu, gpu]}}
    expect: {qualcomm.prepare-file.status: pass}
    detail: "{model.path|base} has to be compiled on the target"
  # An ONNX model with an EPContext node only wraps a context binary.
  - id: qualcomm.prepare
    title: Prepare library
    stage: Model
    runtime: [qnn-htp]
    for_each: qualcomm.stacks
    when:
      item: qnn-htp
      platform.os: {not: qnx}
      model.status: pass
      any:
        - {model.format: qnn-library, given.backend: {not: [cpu, gpu]}}
        - {model.format: [tflite, onnx], given.backend: htp,
           not: {model.custom_operators: {like: "*EPContext|DISPATCH_OP"}}}
    probe: library
    with: {name: "{item.prepare}", opened_by: "{qualcomm.backend.path}"}
    needs: [qualcomm.backend, qualcomm.stub]
  # A wrapper's own tensors say nothing of the graph that is compiled into it.
  - id: qualcomm.precision
    title: Precision of the model
    stage: Model
    when: {model.status: pass, model.precision: {exists: true}, soc.fp16: false, given.backend: {not: [cpu, gpu]},
           not: {model.custom_operators: {like: "*EPContext|DISPATCH_OP"}}}
    expect: {model.precision: {not: float}}
    detail: "{model.path|base} computes in {model.precision}"

rules:
  - id: qualcomm.no-htp
    on: {check: qualcomm.backend-fits}
    area: usage
    title: The HTP backend was chosen, but this SoC has no HTP
    explanation: >-
      libQnnHtp.so needs Hexagon v68 or later[[, and this SoC has v{qualcomm.dsp.version}]]. Up to v66, as on the
      QRB5165, the backend for the DSP is libQnnDsp.so.
    fixes:
      - where: board
        text: >-
          Run a quantized model with --backend libQnnDsp.so, which needs libQnnDspV66Stub.so and libQnnDspV66Skel.so.
          For the TFLite delegate, set backend_type to dsp.
    verify: npu-doctor check --backend dsp
    sources: [&libraries https://docs.qualcomm.com/doc/80-63442-10/topic/qnn_libs.html]

  - id: qualcomm.context-other-soc
    on: {check: qualcomm.context-architecture}
    area: model
    subject: "{model.path}"
    title: "The model was compiled or configured for another DSP[[: Hexagon {right}]]"
    explanation: >-
      A context binary holds code for one Hexagon architecture, and does not run on an earlier one.[[ This SoC has
      v{qualcomm.dsp.version}.]]
    fixes:
      - &regenerate
        where: pc
        text: >-
          Compile the model again on the x86 host with qnn-context-binary-generator, for this SoC: in the HTP
          configuration set dsp_arch[[ to v{qualcomm.dsp.version}]] and soc_id[[ to {soc.soc_model}]], which is QNN's
          soc_model number and not the kernel's.[[ Keep vtcm_mb at {soc.vtcm_mb} or less.]]
    verify: &recheck ["npu-doctor check --model {model.path}", npu-doctor check --model MODEL]
    sources: [https://github.com/pytorch/executorch/issues/1176, https://github.com/pytorch/executorch/issues/4973]

  - id: qualcomm.context-too-much-vtcm
    on: {check: qualcomm.context-vtcm}
    area: model
    subject: "{model.path}"
    title: "The context binary asks for more VTCM than this DSP has[[: {right}]]"
    explanation: >-
      VTCM is the DSP's own fast memory, and its size is fixed when the graph is compiled.[[ This SoC is believed to
      have {soc.vtcm_mb} MB.]] The model was probably compiled for a larger chip.
    fixes:
      - where: pc
        text: >-
          Compile the model again with qnn-context-binary-generator, with vtcm_mb in the HTP configuration set to
          {soc.vtcm_mb|or:what this SoC has (2 on the QCS6490)}, and with this SoC's dsp_arch and soc_id.
    verify: *recheck
    sources: [https://github.com/pytorch/executorch/issues/9084]

  - id: qualcomm.context-too-new
    on: {check: qualcomm.context-sdk}
    area: version
    subject: "{model.path}"
    title: The context binary is from a newer SDK than the runtime
    explanation: >-
      [[{right_of|base} was compiled with {right}, and {left_of} is {left}. ]]A backend reads the context binaries of
      its own release and of older ones only.
    fixes:
      - where: board
        text: Upgrade the backend, stub and skel together to {right|or:the release that compiled the model} or later.
      - where: pc
        text: Or regenerate the binary with the qnn-context-binary-generator of {left|or:the installed release}.
      - {where: image, text: Pin the image's SDK and the one that compiles your models to one release.}
    verify: *recheck
    sources: [https://github.com/qualcomm/ai-hub-apps/issues/148]

  - id: qualcomm.qnx-cannot-prepare
    on: {check: qualcomm.qnx-prepare}
    area: usage
    subject: libQnnHtpPrepare.so
    title: QNN cannot prepare a graph on QNX
    explanation: >-
      A model library is compiled for the HTP on the target, by libQnnHtpPrepare.so. The SDK for QNX does not have that
      library, so flashing the board again does not help.
    fixes:
      - &offline
        where: pc
        text: Compile the graph on the x86 Linux host, from a model library built for the host.
        commands: [qnn-context-binary-generator --backend libQnnHtp.so --model libMODEL.so --binary_file model]
      - &run-compiled
        where: board
        text: Copy the result over, and run it.
        commands: [qnn-net-run --backend libQnnHtp.so --retrieve_context model.bin --input_list input_list.txt]
    verify: npu-doctor check --model /PATH/TO/model.bin
    sources: [&qnx "Qualcomm developer forum: Inception v3 on the HTP of an SA8540P, QNN 2.7 for QNX"]

  - id: qualcomm.prepare-missing
    on: {check: qualcomm.prepare, reason: missing}
    when: {platform.os: {not: qnx}}
    area: library
    title: The graph must be compiled here, and {library|or:the prepare library} is not found
    explanation: >-
      Only a context binary is ready to run. The backend compiles any other model on the target, with the prepare
      library that it expects beside itself.
    fixes:
      - where: board
        text: >-
          Copy libQnnHtpPrepare.so (for SNPE, libSnpeHtpPrepare.so) from the same SDK release and folder as the
          backend[[, to {qualcomm.backend.path|dir}]]. Or avoid the need for it, as follows.
      - *offline
      - *run-compiled
    verify: ["test -r {qualcomm.backend.path|dir}/libQnnHtpPrepare.so", npu-doctor check --model MODEL]
    sources: [*libraries, *qnx]

  - id: qualcomm.float-on-htp
    on: {check: qualcomm.precision}
    when: {given.backend: [htp, dsp]}
    area: model
    subject: "{model.path}"
    title: The model computes in floating point, which this DSP cannot do
    explanation: The HTP runs float models as FP16, but the HTP of {soc.title|or:this SoC} has integer arithmetic only.
    fixes: &quantize
      - where: pc
        text: >-
          Quantize the model to 8 bits on the host, with qairt-quantizer or the converter's --input_list, or run it on
          the GPU or the CPU.
    verify: *recheck
    sources: [&radxa https://github.com/radxa-docs/docs/blob/322f6acb4599/docs/common/ai/_qairt-usage.mdx,
              https://github.com/pytorch/executorch/issues/22542]

  - id: qualcomm.float-model
    on: {check: qualcomm.precision}
    area: model
    severity: info
    subject: "{model.path}"
    title: "{model.path|base} is a float model, which the DSP of {soc.title} cannot run"
    explanation: This HTP has no FP16. The model can still run on the GPU or the CPU.
    fixes: *quantize
    sources: [*radxa]

  - id: qualcomm.operation-too-new
    area: model
    title: "An operation of the model needs Hexagon v{wanted}, and the target is v{architecture}"
    explanation: >-
      The backend has this operation, with these data types, only for later DSPs. The usual case is 16-bit weights with
      16-bit activations, which need v73.
    fixes:
      - where: pc
        text: Quantize the weights, or the whole model, to 8 bits and compile again. Or leave that operation to the CPU.
    sources: [https://github.com/pytorch/executorch/issues/18280, https://github.com/microsoft/onnxruntime/issues/21848]

  - id: qualcomm.weight-sharing
    area: model
    title: "The model's graphs share their weights, which Hexagon v{architecture} does not support"
    explanation: The bundles of language models use this to hold one copy for several graphs. It needs a later DSP.
    fixes:
      - {where: pc, text: "Compile without weight sharing. Each graph then has its own copy, so take a small model."}
    sources: [https://github.com/qualcomm/ai-hub-models/issues/208,
              https://github.com/qualcomm/geniex-qairt-plugin/blob/HEAD/third-party/linux-gcc11.2/libQnnHtp.so]

  - id: qualcomm.graph-not-built
    area: model
    confidence: unknown
    title: The backend could not build the model's graph
    explanation: >-
      An operation may be beyond this runtime or too large for the DSP, or memory may have run out. At a higher log level
      the backend names the operation.
    fixes:
      - {where: board, text: "Run it with --log_level verbose, or the runtime's own option for that, and read the first error."}
      - where: pc
        text: See which operations the backend refuses. Replace or quantize them, and convert the model again.
        commands: ["npu-doctor model {log.model.path|or:MODEL} --stack qnn"]
    sources: [https://docs.qualcomm.com/doc/80-63442-10/topic/api_error_codes.html]
  - id: qualcomm.operation-refused
    area: model
    title: "The backend does not support an operation of the model[[: {operation}]]"
    explanation: This runtime does not support its type, data type or parameters. The log's first error names it.
    fixes:
      - where: pc
        text: >-
          Replace the operation and convert the model again, or let it run on the CPU (in SNPE, --runtime_order
          dsp,cpu). A newer SDK may support it.
      - {where: board, text: "For a float model on the HTP, set the precision to FP16, or quantize the model."}
    sources: [https://docs.qualcomm.com/doc/80-63442-10/topic/network_layers.html,
              https://github.com/qualcomm/qidk/issues/36,
              https://github.com/qualcomm/ai-hub-apps/issues/59,
              https://github.com/gesanqiu/Chinese_MobileBert_on_SNPE/issues/1]

  - id: qualcomm.operation-on-cpu
    area: model
    severity: warning
    title: "The backend refused an operation of the model[[: {operation}]]"
    explanation: >-
      This backend does not support its type, data type or shape. ONNX Runtime, ExecuTorch and the TFLite delegate then
      leave it to the CPU, which splits the graph and slows it down.
    fixes:
      - where: pc
        text: Give the model fixed shapes and 8-bit tensors, or replace that operation. A newer SDK may support it.
    sources: [https://github.com/pytorch/executorch/issues/19900, https://github.com/microsoft/onnxruntime/issues/22821]

  - id: qualcomm.operation-too-large
    area: model
    title: "An operation of the model does not fit the DSP's VTCM[[: {operation}]]"
    explanation: >-
      VTCM is the DSP's own fast memory, of a few MB. The compiler could not cut this operation into pieces that fit.
      Error 1002 follows, but more RAM does not help.
    fixes:
      - where: pc
        text: >-
          Make that operation's tensors smaller, with a smaller input or 8-bit types, or leave it to the CPU. If vtcm_mb
          is set below what the SoC has, raise it.
    sources: [https://github.com/microsoft/onnxruntime/issues/24876, https://github.com/pytorch/executorch/issues/1430]

  - id: qualcomm.dlc-unreadable
    area: model
    title: SNPE could not read the DLC file (error {code})
    explanation: The path is wrong, the file is damaged, or it was converted with an SDK that this runtime cannot read.
    fixes:
      - {where: board, text: See whether the file is complete., commands: [npu-doctor check --model MODEL]}
      - {where: pc, text: Convert the model again with the SDK release that the board's libSNPE.so is from.}
    sources: [https://github.com/qualcomm/qidk/issues/74]

  - id: qualcomm.name-unknown
    area: usage
    title: The program names a layer or tensor that the DLC does not have (error {code})
    explanation: SNPE has separate names for layers and for tensors, and converting a model can change both.
    fixes:
      - {where: board, text: "List the names on the host, and use those.", commands: [snpe-dlc-info -i MODEL]}
    sources: [https://github.com/nnstreamer/nnstreamer/pull/3729]

  - id: qualcomm.context-unreadable
    area: model
    confidence: unknown
    title: The backend could not create a context from the binary
    explanation: >-
      The file is damaged or is not a context binary, or it was compiled for another SoC or with another SDK release.
      The log does not say which.
    fixes:
      - {where: board, text: Check whether the file fits this board., commands: [npu-doctor check --model MODEL]}
      - *regenerate
    sources: [https://github.com/qualcomm/ai-hub-apps/issues/148, https://github.com/pytorch/executorch/issues/1176]

  - id: qualcomm.context-as-model
    area: usage
    title: "{path|base} was given as a model library, but is not one"
    explanation: --model takes a shared library that builds the graph. A compiled context binary has its own option.
    fixes:
      - {where: board, text: "Pass it with --retrieve_context {path}, in place of --model."}
    sources: [*radxa, *qnx]
