# The Adreno GPU, judged only when it is chosen or required.
accelerator: hexagon
checks:
  - id: qualcomm.gpu-backend
    title: QNN GPU backend
    runtime: [qnn-gpu]
    probe: library
    with: {name: libQnnGpu.so, exports: [QnnInterface_getProviders], also_in: "[[{qualcomm.places.folders}]]"}
  - {id: qualcomm.gpu-snpe, title: SNPE library, runtime: [snpe-gpu], probe: library, with: {name: libSNPE.so}}
  - id: qualcomm.opencl
    title: OpenCL driver
    runtime: [qnn-gpu, snpe-gpu]
    probe: library
    with: {name: [libOpenCL.so, libOpenCL.so.1, "libOpenCL_adreno.so*"],
           also_in: [/usr/lib, /usr/lib64, /lib64, /usr/local/lib64]}
  - id: qualcomm.gpu-device
    title: GPU device node
    stage: Device node
    role: advice
    runtime: [qnn-gpu, snpe-gpu]
    when: {platform.os: {not: qnx}}
    probe: device-node
    with: {any_of: [/dev/kgsl-3d0]}
    needs: [qualcomm.opencl]
    facts: {purpose: "Qualcomm's OpenCL driver reaches the GPU through this node, and Mesa does not take its place."}
  # The manual gives 16384 for the last GPUs that it lists, Adreno 430 and 530.
  - id: qualcomm.gpu-limits
    title: Layers within the GPU's limits
    stage: Model
    when: {model.status: pass, model.format: dlc, given.backend: {not: [htp, dsp, cpu]}}
    probe: texture-limits
    with: {model: "{model.path}", limit: 16384}

rules:
  - id: qualcomm.opencl-missing
    on: {check: qualcomm.opencl, reason: missing}
    area: library
    subject: libOpenCL.so
    title: The GPU runtime finds no working libOpenCL.so
    explanation: QNN and SNPE reach the Adreno GPU through Qualcomm's OpenCL driver, which is not part of the SDK.
    fixes:
      - where: board
        when: {qualcomm.os.android: false}
        text: Install the Adreno OpenCL libraries from the board's BSP, with the link libOpenCL.so.
      - where: image
        when: {qualcomm.os.android: true}
        text: In an app, add this inside <application> in AndroidManifest.xml.
        commands: ['<uses-native-library android:name="libOpenCL.so" android:required="false"/>']
      - where: container
        when: {qualcomm.os.android: false}
        text: Mount the host's Adreno libraries, and add --device /dev/kgsl-3d0.
    verify: npu-doctor check --backend gpu
    sources: [https://github.com/qualcomm/ai-hub-apps/issues/54,
              https://github.com/qualcomm-linux/meta-qcom/blob/master/recipes-graphics/adreno/qcom-adreno_1.877.3.bb]

  - id: qualcomm.gpu-layer-too-large
    on: {check: qualcomm.gpu-limits}
    when: {any: [{given.backend: gpu}, {hexagon.runtimes: snpe-gpu}]}
    area: model
    subject: "{layer}"
    title: The layer [[{layer} ]]is too large for the GPU runtime
    explanation: >-
      [[It has {size} {what}. ]]SNPE keeps tensors in GPU images, so a fully connected layer may have at most 16384
      inputs or outputs.[[ Error 1002 on {tensor} is a failed allocation.]] The platform validator cannot see this.
    fixes: &elsewhere
      - where: board
        text: Run the model on the DSP (--use_dsp, after quantizing it) or on the CPU.
      - {where: pc, text: "To stay on the GPU, split that layer or shrink its input, and convert again."}
    verify: ["npu-doctor check --backend gpu --model {path}", npu-doctor check --backend gpu --model MODEL]
    sources: [&limits https://docs.qualcomm.com/doc/80-63442-10/topic/limitations.html,
              "ModalAI forum: VGG-16 runs on the VOXL2 CPU but not on its GPU, SNPE 2.15.4"]

  - id: qualcomm.gpu-layer-note
    on: {check: qualcomm.gpu-limits}
    area: model
    severity: info
    subject: "{layer}"
    title: The layer {layer} would not fit the GPU runtime
    explanation: It has {size} {what}, and the limit is {limit}. The DSP and the CPU do not have this limit.
    fixes: *elsewhere
    sources: [*limits]

  - id: qualcomm.gpu-failed
    area: model
    confidence: unknown
    title: SNPE's GPU runtime refused the model (error {code})
    explanation: It does not support one of the layers, or its parameters or size. The message says which.
    fixes:
      - {where: board, text: Check the layers' sizes., commands: [npu-doctor check --backend gpu --model MODEL]}
      - {where: board, text: "Let the CPU take that layer (--runtime_order gpu,cpu), or run the model on the DSP."}
    sources: [*limits]

  - id: qualcomm.gpu-took-nothing
    area: model
    title: QNN's GPU backend took none of the model's operators
    explanation: The GPU backend is for float models, and the NPU for quantized ones. The whole model ran on the CPU.
    fixes:
      - where: board
        text: For a quantized model, set backend_type to {qualcomm.dsp.backend|or:htp}. For the GPU, use a float model.
    sources: [&support https://docs.qualcomm.com/doc/80-63442-10/topic/support.html]

  - id: qualcomm.gpu-backend-failed
    area: library
    confidence: unknown
    title: QNN's GPU backend did not start, or could not run the model
    explanation: It needs Qualcomm's OpenCL driver, and a float model. The DSP and its files play no part.
    fixes:
      - where: board
        text: Check the GPU's libraries and the model. A context binary must have been made for the GPU backend.
        commands: [npu-doctor check --backend gpu --model MODEL]
    sources: [*support]

signatures:
  - match: 'GPU_ERROR_FAILED_CREATION\S* - Invalid OpenCL driver path'
    facts: {backend: gpu, library: libOpenCL.so}
    candidates: [qualcomm.opencl-missing, qualcomm.android-undeclared]
    checks: [qualcomm.opencl]
  - kind: generic
    match: 'QnnDelegate delegate: 0 nodes delegated out of [1-9]|number of nodes supported by QNN: 0\b'
    when: {given.backend: gpu, not: {qualcomm.log-delegated.seen: true}}
    candidates: [qualcomm.gpu-took-nothing]
  # Every backend prints most of these.
  - kind: generic
    match: "\\bGPU_ERROR_[A-Z]|Device Creation failure|QNN SetupBackend failed|Qnn initializeBackend FAILED|\
      Failed in composeGraphs|Graph (Prepare|Finalize|Execution) failure|Failed to finalize (QNN |Qnn )?[Gg]raph|\
      QNN graph execute error|No backend could validate Op|NHWC format as requested by QNN|\
      (?i:(not|'t|Failed to) create context from binary)|(?i:qnn).*(<E>|ERROR).*([:,]|err) (100[36-9]|4000|14001)\\b"
    when: {given.backend: gpu, not: {line: {matches: QnnDsp}}}
    candidates: [qualcomm.gpu-backend-failed]
    checks: [qualcomm.gpu-backend, qualcomm.opencl, qualcomm.gpu-device, qualcomm.gpu-limits]
