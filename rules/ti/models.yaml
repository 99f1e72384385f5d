# Compiled models. The firmware accepts only its own network format, and the library only its own descriptor size.
accelerator: tidl
checks:
  - id: ti.model-header
    title: Header of the network files
    stage: Model
    for_each: model.stamp
    expect: {item: {matches: '^0x20\d{6}$'}}
    detail: "a network file starts with {item}, not with a date"
  - id: ti.model-stamp
    title: SDK that the model is for
    stage: Model
    for_each: model.stamp
    when: {ti.used.status: pass, ti.sdk-of-model.known: true}
    expect:
      any:
        - {item: "{ti.sdk.stamp}"}
        - {ti.sdk.open: true, item: {at_least: "{ti.sdk.stamp|first}"}}
    detail: "the network is stamped {item}[[; the firmware's is {ti.sdk.stamp|join: or }]]"
    facts: {found: "{item}", wanted: "{ti.sdk.stamp}"}
    needs: [ti.model-header]
  - id: ti.model-io-size
    title: Size of the model's I/O descriptors
    stage: Model
    for_each: model.io_size
    when: {ti.used.status: pass, ti.io.size: {exists: true}}
    expect: {any: [{item: "{ti.io.size}"}, {ti.sdk.open: true, item: {at_least: "{ti.io.size}"}}]}
    detail: "the descriptor has {item} bytes; the runtime's has {ti.io.size}"
    facts: {found: "{item}", wanted: "{ti.io.size}"}
    needs: [ti.model-header, ti.model-stamp]
  - id: ti.model-soc
    title: SoC that the model is for
    stage: Model
    role: advice
    for_each: model.device
    when: {ti.used.status: pass, ti.chip.device: {exists: true}, item: [0, 1, 4]}
    expect: {item: "{ti.chip.device}"}
    detail: "the network is for {ti.model-device.name}"
    needs: [ti.model-header, ti.model-stamp, ti.model-io-size]
  - id: ti.model-names
    title: Names of the model's subgraphs
    stage: Model
    probe: file
    with: {any_of: "{model.artifacts}/onnxrtMetaData.txt"}
    when: {model.status: pass, model.session: onnxrt, ti.release.version: {at_least: 9}}
    needs: [ti.model-header, ti.model-stamp]
  - id: ti.model-library
    title: Processor that the TVM model is for
    stage: Model
    when: {model.format: tidl, model.architecture: {exists: true}}
    expect: {model.architecture: aarch64}
    detail: deploy_lib.so is for {model.architecture}
  - id: ti.model-runtime
    title: The model's runtime
    stage: Model
    when: {model.session: {like: "onnxrt|tflitert|tvm*"}}
    expect:
      any:
        - {model.session: onnxrt, tidl.runtimes: onnxruntime}
        - {model.session: tflitert, tidl.runtimes: tflite}
        - {model.session: {like: "tvm*"}, tidl.runtimes: [dlr, tvm]}
        # A virtual environment can have its own DLR, and a program can have TVM's runtime linked in.
        - {model.session: {like: "tvm*"}, any: [{ti.find-dlr-package.status: pass}, {app.script: false}]}
    detail: the model is for {model.session}
    needs: [ti.installed, ti.tidl-rt]
  - id: ti.model-compiled
    title: The model's format
    stage: Model
    role: advice
    when: {ti.used.status: pass, model.format: [onnx, tflite]}
    expect: {model.format: tidl}
    detail: "{model.path|base} is a plain {model.format} file"

tables:
  # With no row the stamp is reported as not checked. Those of 8.4 to 9.1 are not known, but are older than 9.2's.
  - id: ti.sdk-of-model
    rows:
      - {when: {ti.sdk.stamp: {exists: true}}, known: true}
      - {when: {ti.sdk.tools: {exists: true}, item: {at_least: "0x20240401"}}, known: true}
  # Up to 11.1 the size follows the number of cores that TIDL uses. `seen` marks sizes that are not inferred.
  - id: ti.io
    rows:
      - {when: {ti.sdk.tools: {exists: false}}}
      - {when: {ti.sdk.open: {exists: true}}, size: 378392, seen: true}
      - {when: {ti.release.version: {at_least: "11.1"}, soc.id: j784s4}, size: 378392, seen: true}
      - {when: {ti.release.version: {at_least: "11.1"}, soc.id: j722s}, size: 189208, seen: true}
      - {when: {soc.id: [j784s4, j722s]}}
      - {when: {ti.release.version: {at_least: 10}, soc.id: j721e}, size: 94616, seen: true}
      - {when: {ti.release.version: {at_least: 10}}, size: 94616}
      - {when: {ti.release.version: {at_least: "9.2"}, soc.id: j721e}, size: 93976, seen: true}
      - {when: {ti.release.version: {at_least: "9.2"}}, size: 93976}
      - {when: {ti.release.version: {at_least: "9.1"}}}
      - {when: {ti.release.version: {at_least: 9}, soc.id: am62a}, size: 37272, seen: true}
      - {when: {ti.release.version: {at_least: 9}}, size: 37272}
      - {when: {soc.id: [j721e, am62a]}, size: 37256, seen: true}
      - {size: 37256}
  - id: ti.model-device
    rows:
      - {when: {item: 0}, name: TDA4VM}
      - {when: {item: 1}, name: AM68A or AM69A}
      - {when: {item: 4}, name: AM62A or AM67A}
  - id: ti.model-origin
    rows:
      - {when: {found: "0x20211201"}, sdk: "8.2"}
      - {when: {found: "0x20240401"}, sdk: "9.2"}
      - {when: {found: "0x20240719"}, sdk: "10.0"}
      - {when: {found: "0x20241120"}, sdk: "10.1"}
      - {when: {found: "0x20250429"}, sdk: "11.0"}
      - {when: {found: "0x20250630"}, sdk: 11.1 or of the late 11.0 tools 11_00_08_00}
      - {when: {found: "0x20250821"}, sdk: "11.1"}
      - {when: {found: ["0x20251208", "0x20260423"]}, sdk: "11.2"}

rules:
  - id: ti.model-not-a-network
    on: {check: ti.model-header}
    area: model
    subject: "{given.model}"
    title: A *_tidl_net.bin of the model is not a TIDL network
    explanation: >-
      A network starts with the date of its format. This file is damaged, or is a pointer that a clone without Git LFS
      left in its place.
    fixes:
      - {where: board, text: "Copy the artifacts again. If they come from Git, run git lfs pull first."}
    verify: npu-doctor check --model {given.model|or:MODEL_FOLDER}
    sources: ["TexasInstruments/ProcessorSDK: itidl_ti.h"]
  - id: ti.model-for-direct-use
    on: {check: model, reason: incomplete}
    when:
      missing: allowedNode.txt
      not: {any: [{missing: {like: "*.bin"}}, {session: tflitert}]}
      any:
        - {given.required: {like: "*:tidlrt|*:openvx"}, not: {given.required: {like: "*:onnxruntime|*:tflite"}}}
        - app.libraries: {like: "libvx_tidl_rt*|libtivision_apps*"}
          not: {app.libraries: {like: "libonnxruntime*|libtensorflow*"}}
    area: model
    severity: info
    subject: "{given.model}"
    title: The artifacts lack allowedNode.txt, which only ONNX Runtime and TFLite need
    explanation: A program that calls TIDL-RT or OpenVX itself reads just the network and its I/O descriptor.
    sources: [https://github.com/TexasInstruments/edgeai-tidl-tools/issues/81]
  - id: ti.model-other-sdk
    on: {check: ti.model-stamp}
    area: model
    subject: "{given.model}"
    title: The model was compiled by the tools of another SDK than the firmware's
    explanation: >-
      Its network is stamped {found}[[, the format of SDK {ti.model-origin.sdk}]]. The C7x
      firmware[[ of SDK {ti.release.version}]][[, {ti.sdk.update},]] refuses every stamp but its
      own[[, {wanted|join: or }]].
    fixes:
      - &compile
        where: pc
        text: >-
          Compile it again on an x86-64 PC with edgeai-tidl-tools {ti.sdk.tools|or:of the board's SDK} and SOC set to
          {ti.chip.tools|or:the board's}. Copy all artifacts.
      - &zoo
        where: image
        text: For models from TI's zoo, pin EDGEAI_SDK_VERSION in edgeai-tidl-models to the firmware's release.
      - where: image
        when: {wanted: "0x20250429"}
        text: On SDK 11.0 that is the zoo 11_00_04_00. The one named 11_00_00 was compiled by later tools.
    verify: npu-doctor check --model {given.model|or:MODEL_FOLDER}
    sources:
      - "TexasInstruments/ProcessorSDK: c7x-mma-tidl/arm-tidl/tiovx_kernels/tidl/dsp/vx_tidl_target.c"
      - &table "TexasInstruments/edgeai-tidl-tools: docs/version_compatibility_table.md"
  - id: ti.model-descriptor-size
    on: {check: ti.model-io-size}
    when: {any: [{ti.io.seen: true}, {ti.model-soc.status: fail}]}
    area: model
    subject: "{given.model}"
    title: The model was compiled for another SDK or SoC than the runtime
    explanation: &size >-
      Its *_tidl_io_1.bin has {found} bytes, and libvx_tidl_rt.so takes only {wanted}. The file is a raw structure whose
      size changes with the release and with the number of C7x cores.
    fixes: [*compile, *zoo]
    verify: npu-doctor check --model {given.model|or:MODEL_FOLDER}
    sources: &issue [https://github.com/TexasInstruments/edgeai-tidl-tools/issues/66, *table]
  - id: ti.model-descriptor-suspect
    on: {check: ti.model-io-size}
    area: model
    severity: warning
    confidence: likely
    subject: "{given.model}"
    title: The model seems to be compiled for another SDK or SoC than the runtime
    explanation: *size
    fixes: [*compile]
    verify: npu-doctor check --model {given.model|or:MODEL_FOLDER}
    sources: *issue
  - id: ti.model-other-soc
    on: {check: ti.model-soc}
    area: model
    severity: warning
    subject: "{given.model}"
    title: "The model was compiled for {ti.model-device.name|or:another SoC}[[, not for {soc.title}]]"
    explanation: >-
      A network is laid out for the accelerator and on-chip memory of one SoC. In the tools, SOC=am68pa means TDA4VM
      and SOC=am68a means AM68A.
    fixes: [*compile]
    verify: npu-doctor check --model {given.model|or:MODEL_FOLDER}
    sources: ["TexasInstruments/ProcessorSDK: itidl_ti.h"]
  - id: ti.model-for-pc
    on: {check: ti.model-library}
    area: model
    subject: "{given.model}"
    title: "The model's deploy_lib.so is for {model.architecture}, not for the board"
    explanation: TVM compiles a model into a library, once for emulation on the PC and once for the board.
    fixes:
      - {where: pc, text: "Compile the model for the device, and copy that deploy_lib.so, not deploy_lib.so.pc."}
    verify: npu-doctor check --model {given.model|or:MODEL_FOLDER}
    sources: ["TexasInstruments/edgeai-tidl-tools: examples/osrt_python/tvm_dlr/tvm_compilation_onnx_example.py"]
  - id: ti.model-runtime-missing
    on: {check: ti.model-runtime}
    area: library
    subject: "{model.session}"
    title: "The model is for {model.session}, whose TIDL support is not installed"
    explanation: >-
      Artifacts work only with the runtime that compiled them: onnxrt needs libtidl_onnxrt_EP.so, tflitert needs
      libtidl_tfl_delegate.so, and tvmdlr needs libdlr.so.
    fixes:
      - {where: board, text: Copy that library and its links to /usr/lib from TI's Edge AI image of this SDK.}
      - where: image
        text: Install them from meta-edgeai, with the links in the -dev packages.
        commands: [IMAGE_INSTALL:append = " ti-tidl ti-tidl-dev ti-tidl-osrt ti-tidl-osrt-dev"]
      - {where: container, text: Link the plug-in from /host/usr/lib into /usr/lib.}
    verify: npu-doctor check --model {given.model|or:MODEL_FOLDER}
    sources:
      - &stack https://github.com/inhandnet/mo-62a/blob/HEAD/doc/AM62A_AI_Stack_ZH.md
      - "phytec/meta-edgeai-phytec (EDGEAI_CICD_20250324): recipes-core/images/tisdk-edgeai-image.bb"
  - id: ti.model-not-compiled
    on: {check: ti.model-compiled}
    area: model
    severity: info
    subject: "{given.model}"
    title: "{model.path|base} runs on the C7x only with its compiled artifacts"
    explanation: TIDL does not compile on the board. To have the artifacts checked, give --model their folder.
    sources: [*stack]
  - id: ti.artifacts-not-found
    area: model
    title: TIDL did not find the model's compiled artifacts
    explanation: >-
      The option artifacts_folder must name a folder with allowedNode.txt, *_tidl_net.bin and *_tidl_io_1.bin. Without
      allowedNode.txt, which the stand-alone importer does not write, the whole model runs on the CPU.
    fixes:
      - {where: board, text: Check artifacts_folder. A relative path starts at the working directory.}
      - *compile
    verify: npu-doctor check --model {given.model|or:MODEL_FOLDER}
    sources: [https://github.com/TexasInstruments/edgeai-tidl-tools/issues/81]
  - id: ti.model-nothing-offloaded
    area: model
    title: No layer of the model is given to the C7x
    explanation: >-
      allowedNode.txt lists no nodes, so everything runs on the CPU. The compiler found no layer that it supports, or
      the artifacts are those of a failed run.
    fixes:
      - {where: pc, text: Read the compiler's report for the layers that it refused. Inputs need fixed shapes.}
      - *compile
    verify: "head -1 {model.artifacts|or:artifacts}/allowedNode.txt  # must be more than 0"
    sources: ["TexasInstruments/ProcessorSDK: c7x-mma-tidl/arm-tidl/common/tidl_runtimes_infer_common.cpp"]
  - id: ti.model-refused
    area: model
    confidence: unknown
    title: The C7x refused the network
    explanation: >-
      The cores answer, so they have started. Most often the model was compiled by the tools of another SDK.
      Otherwise it has a layer that this firmware cannot run, or another program has used up the C7x's memory.
    fixes:
      - where: board
        text: Run the model again while this command shows the C7x's own log, which gives the reason.
        commands: [/opt/vision_apps/vx_app_arm_remote_log.out]
      - *compile
    verify: npu-doctor check --model {given.model|or:MODEL_FOLDER}
    sources: ["saeedahmadicp/ti-edgeai-skills: skills/ti-edgeai-dev/references/troubleshooting.md", *table]
