# Faults of TIDL's compiler and its set-up on the PC, which only a log shows.
accelerator: tidl
rules:
  - id: ti.compiler-not-found
    area: environment
    title: TIDL's compiler {library} was not found
    explanation: >-
      It is loaded from the folder in the option tidl_tools_path, which TI's scripts take from TIDL_TOOLS_PATH. It
      exists for an x86-64 PC only.
    fixes:
      - where: pc
        text: >-
          Set SOC and source the setup.sh of edgeai-tidl-tools, which downloads tidl_tools and sets the
          variable. Pass its value as tidl_tools_path.
    verify: test -e "$TIDL_TOOLS_PATH"/{library}
    sources:
      - https://github.com/TexasInstruments/edgeai-tidl-tools/issues/4
      - https://github.com/TexasInstruments/edgeai-tidl-tools/issues/13
  - id: ti.compiler-shared-memory
    area: container
    confidence: likely
    subject: /dev/shm
    title: TIDL's compiler ran out of room in /dev/shm
    explanation: On the PC it keeps its buffers there, and Docker gives a container only 64 MB.
    fixes:
      - {where: container, text: Start it with more., commands: [docker run --shm-size=4g IMAGE]}
    verify: "df -h /dev/shm  # must show gigabytes, not 64M"
    sources:
      - &skills "saeedahmadicp/ti-edgeai-skills: skills/ti-edgeai-dev/references/troubleshooting.md"
      - "F4Corsair/bbai64-tidl-port: summary/02-troubleshooting-en.md"
  - id: ti.model-shape-open
    area: model
    title: The model has tensors of unknown shape[[ at {operator}]], which TIDL cannot take
    explanation: >-
      The compiler needs every dimension as a number. It leaves a layer with a dynamic shape to the CPU, or
      stops.[[ {reasons|join: }]]
    fixes:
      - where: pc
        text: Export the model with fixed input sizes, run ONNX shape inference or onnxsim on it, and compile again.
      - {where: pc, text: "It also refuses {others} for another reason.[[ {changes|join: }]]"}
    sources: [*skills]
  - id: ti.model-outputs-unknown
    area: model
    confidence: unknown
    title: TIDL could not work out the model's outputs
    explanation: This is reported for detection models that are compiled without a description of their head.
    fixes:
      - where: pc
        text: Compile with object_detection:meta_arch_type and object_detection:meta_layers_names_list set.
    sources: ["inhandnet/mo-62a: doc/TIDL_11_02_17_00_*.md"]
  - id: ti.tools-off-path
    area: environment
    confidence: likely
    subject: LD_LIBRARY_PATH
    title: On the PC, the loader does not find {library} of tidl_tools
    explanation: >-
      The compiler is opened by its path, but opens the emulation's libraries by name. setup.sh puts their folder into
      LD_LIBRARY_PATH only for the shell that sources it.
    fixes:
      - where: pc
        text: Set the path. If that does not help, ldd shows what the library itself lacks.
        commands: ['export LD_LIBRARY_PATH="$TIDL_TOOLS_PATH${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"']
    verify: python3 -c 'import ctypes; ctypes.CDLL("{library}")'
    sources: [https://github.com/TexasInstruments/edgeai-tidl-tools/issues/16]
  - id: ti.head-description-refused
    area: model
    title: TIDL's compiler cannot read the detection head's .prototxt
    explanation: >-
      It has a syntax error, or a field or value that these tools do not know. Each release adds kinds of head; YOLOv5's
      came with SDK 8.0.
    fixes:
      - where: pc
        text: Correct the line that the message names, or move the tools and the board to an SDK that knows this head.
    sources: [https://github.com/TexasInstruments/edgeai-yolov5/issues/2]
  - id: ti.import-failed
    area: model
    confidence: unknown
    title: TIDL's compiler failed on this model
    explanation: >-
      It often stops or crashes without a reason on an ONNX model without inferred shapes, on a layer that it cannot
      take, or on a .prototxt that names tensors which the model does not have.
    fixes:
      - {where: pc, text: "Run onnx.shape_inference.infer_shapes_path on an ONNX model, and compile the result."}
      - where: pc
        text: >-
          Use the .prototxt of the same export. Compile with debug_level 2 and ORT_DISABLE_ALL, and put the last layer
          named into deny_list.
    sources:
      - "TexasInstruments/edgeai-tidl-tools: docs/tidl_osr_debug.md"
      - https://github.com/TexasInstruments/edgeai-tidl-tools/issues/3
      - https://github.com/mathmanu/edgeai-torchvision/issues/7
    subsumes: [app.crashed]
  - id: ti.tools-variable-unset
    area: environment
    subject: "{variable}"
    title: TI's model tools need the variable {variable}
    explanation: Their scripts read it from the environment, so it is gone in a new shell or container, and under sudo.
    fixes:
      - where: pc
        when: {variable: SOC}
        text: Export SOC as am62a, am67a, am68a, am69a, or am68pa for TDA4VM. On the board the examples need it too.
      - {where: pc, when: {variable: DEVICE}, text: "For TDA4VM, export DEVICE=j7."}
      - where: pc
        when: {variable: {not: [SOC, DEVICE]}}
        text: Export the folder into which the setup script of edgeai-tidl-tools unpacked that tool.
    verify: "printenv {variable}  # must print a value"
    sources:
      - https://github.com/TexasInstruments/edgeai-tidl-tools/issues/44
      - &tvm https://software-dl.ti.com/codegen/docs/tvm/tvm_tidl_users_guide/troubleshooting.html
  - id: ti.wheel-other-python
    area: version
    subject: onnxruntime_tidl
    title: TI's wheel is for {tag} on {machine}, and this Python is another
    explanation: >-
      TI builds each wheel for one Python: on the PC 3.6 up to tools 8.6, and 3.10 from 9.0. PyPI's onnxruntime is no
      substitute, since it has no TIDL provider.
    fixes:
      - {where: pc, text: "Use a virtual environment of that Python on that processor, or TI's container."}
    verify: "python3 --version; uname -m  # must fit {tag} and {machine}"
    sources:
      - https://github.com/TexasInstruments/edgeai-tidl-tools/issues/27
      - "TexasInstruments/edgeai-tidl-tools: setup.sh"
  - id: ti.tvm-upstream
    area: library
    confidence: likely
    subject: tvm
    title: This TVM is not TI's build, and has no TIDL backend
    explanation: TI's fork has the same package name as Apache's, so pip or PYTHONPATH can put one before the other.
    fixes:
      - {where: pc, text: "Uninstall tvm, and install the wheel that the setup script of edgeai-tidl-tools names."}
    verify: "python3 -m pip show tvm  # must be the version that the setup script names"
    sources: [https://github.com/TexasInstruments/edgeai-tidl-tools/issues/54]
  - id: ti.compiler-cpu-too-old
    area: environment
    confidence: likely
    title: The PC's processor lacks instructions that TIDL's calibration uses
    explanation: >-
      The emulation of the C7x is built with AVX, which an old processor lacks and a virtual machine can hide. No model
      then gets its ranges, and what the compiler leaves does not run on the board.
    fixes:
      - {where: pc, text: "Pass the processor's features to the virtual machine, or compile on a newer PC."}
    verify: grep -qw avx /proc/cpuinfo
    sources:
      - https://github.com/TexasInstruments/edgeai-tidl-tools/issues/64
      - https://github.com/WasabiFan/tidl-yolov5-custom-model-demo/issues/7
    subsumes: [app.illegal-instruction]
  - id: ti.calibration-failed
    area: model
    confidence: unknown
    title: TIDL's calibration failed, so the model will not run on the board
    explanation: >-
      The compiler starts an emulator from tidl_tools to measure each layer's range. It did not finish, though files
      may have been written.
    fixes:
      - where: pc
        text: >-
          Compile with debug_level 1 for the reason. If TI's examples fail too, see that the programs in tidl_tools are
          executable and find their libraries.
    sources: [&importer "TexasInstruments/ProcessorSDK: c7x-mma-tidl/ti_dl/utils/tidlModelImport/tidl_import_core.cpp"]
  - id: ti.memory-plan-failed
    area: model
    title: TIDL made no memory plan for the model, so it runs in emulation only
    explanation: >-
      ti_cnnperfsim.out lays the network out in the C7x's memories, as the last step. It failed, or was not run.
    fixes:
      - where: pc
        text: >-
          See that tidl_tools has an executable ti_cnnperfsim.out and your SoC's device_config.cfg. Else use a smaller
          input, or put the largest layers into deny_list.
    sources: [*importer]
    subsumes: [app.crashed]
  - id: ti.layer-does-not-fit
    area: model
    subject: "{layer}"
    title: TIDL cannot lay out the layer {layer} on this SoC
    explanation: The operator is supported, but its buffers do not meet the accelerator's constraints.
    fixes:
      - {where: pc, text: "Compile again with deny_list:layer_name set to {layer}, so that it runs on the CPU."}
    sources: [*importer]
  - id: ti.artifacts-folder-unfit
    area: usage
    subject: artifacts_folder
    title: TIDL's compiler needs an artifacts folder that exists and is empty
    explanation: It neither makes the folder nor overwrites an earlier run. ONNX Runtime may then go on without TIDL.
    fixes:
      - {where: pc, text: "Make a new folder, or empty the old one including tempDir, before each compilation."}
    sources:
      - "TexasInstruments/ProcessorSDK: c7x-mma-tidl/ti_dl/utils/tidlModelImport/tidl_runtimes_import_common.cpp"
      - *tvm
  - id: ti.compiler-option-refused
    area: usage
    title: TIDL's compiler refuses the value of {option}
    explanation: >-
      The allowed values depend on the release, and on the SoC that tidl_tools was downloaded for. Inference modes 1 and
      2 need several C7x cores.
    fixes:
      - where: pc
        text: Use a value that the message allows. If the board has more cores, set SOC and run the setup script again.
    sources: [*importer]
  - id: ti.head-description-differs
    area: model
    title: The detection head's .prototxt is missing, or does not describe this model
    explanation: It names the tensors that feed the head, and the outputs. Those names change with each export.
    fixes:
      - where: pc
        text: >-
          Point object_detection:meta_layers_names_list at the .prototxt that was written with this .onnx file, or
          correct its names.
    sources:
      - "TexasInstruments/ProcessorSDK: c7x-mma-tidl/ti_dl/utils/tidlModelImport/tidl_import_common.cpp"
      - https://github.com/TexasInstruments/edgeai-tidl-tools/issues/3
    subsumes: [app.crashed]
  - id: ti.opset-too-new
    area: model
    severity: info
    title: Some layers stay on the CPU because of the model's opset, {opset}
    explanation: >-
      These tools take those operators only from older opsets. Each such layer splits the network, which costs time, so
      export the model with a lower opset.
    sources: [https://github.com/TexasInstruments/edgeai-benchmark/issues/11]
