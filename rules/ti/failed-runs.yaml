# Faults of a run on the board, which mostly a log shows.
accelerator: tidl
rules:
  - id: ti.network-failed
    area: model
    confidence: unknown
    title: TIDL could not run the network
    explanation: >-
      This line only sums up an earlier failure. The model, TIDL's libraries and the C7x firmware must all be from one
      release. After any hang or crash, later runs can also fail until a reboot.
    fixes:
      - where: board
        text: Reboot, then run it as root with TIDL_RT_DEBUG=1, without which SDK 11 prints no reason.
      - {where: pc, text: "If a model from /opt/model_zoo works, compile yours again with the tools of this SDK."}
    verify: &judge npu-doctor check --model {given.model|or:MODEL_FOLDER}
    sources:
      - "TexasInstruments/ProcessorSDK: c7x-mma-tidl/arm-tidl/rt/src/tidl_rt_ovx.c"
      - &notes https://github.com/inhandnet/mo-62a/blob/HEAD/doc/AM62A_AI_Stack_ZH.md
  - id: ti.libraries-disagree
    area: version
    confidence: likely
    title: libvx_tidl_rt.so and libtivision_apps.so are from different TIDL releases
    explanation: >-
      They share structures whose size changes between releases, even where the files' names stay the same. This
      follows a partial update, or an old copy earlier in the loader's path.
    fixes:
      - where: board
        text: Install all of TIDL's libraries and the C7x firmware from one release, remove other copies, and reboot.
        commands: ["find / -xdev -name 'libtivision_apps.so*' -o -name 'libvx_tidl_rt.so*'"]
    sources: ["TexasInstruments/ProcessorSDK: c7x-mma-tidl/arm-tidl/tiovx_kernels/tidl/host/vx_tidl_host.c", *notes]
  - id: ti.network-unfinished
    area: model
    confidence: likely
    title: The C7x cannot set up this network, which the compiler may not have finished
    explanation: >-
      With fewer images than calibration_frames, the compiler reports no error but writes no final network.
      The one in tempDir does not run. A network too large for the C7x's heap fails in the same place.
    fixes:
      - where: pc
        text: >-
          Compile with at least advanced_options:calibration_frames images. Its log must not say "TIDLRT_invoke
          failed". Do not copy files from tempDir.
    sources: [*notes]
  - id: ti.layer-refused
    area: model
    confidence: likely
    title: The model has a layer that this C7x firmware cannot run
    explanation: The compiler and the emulation on the PC accept some layers that one SoC or firmware release does not.
    fixes:
      - where: board
        text: Run with debug_level 2 while this command shows the C7x's log.
        commands: [/opt/vision_apps/vx_app_arm_remote_log.out]
      - {where: pc, text: "Find the log's last layer in *.layer_info.txt, and compile with that in deny_list."}
    verify: *judge
    sources: [&debugging "TexasInstruments/edgeai-tidl-tools: docs/tidl_osr_debug.md", *notes]
  - id: ti.subgraph-unnamed
    on: {check: ti.model-names}
    area: model
    confidence: likely
    title: The artifacts are from older tools than the runtime, or are incomplete
    explanation: >-
      ONNX Runtime takes each subgraph's name from onnxrtMetaData.txt. If the name is missing, it asks for a file called
      _tidl_net.bin, which does not exist.
    fixes:
      - {where: pc, text: Compile the model again with the tools of the board's SDK. Copy the whole folder.}
    verify: *judge
    sources:
      - &provider "TexasInstruments/ProcessorSDK: c7x-mma-tidl/arm-tidl/onnxrt_ep/src/onnxrt_ep.cpp"
      - https://github.com/TexasInstruments/edgeai-benchmark/issues/6
  - id: ti.graph-differs
    area: model
    confidence: likely
    title: The graph that ONNX Runtime runs is not the one that was compiled
    explanation: >-
      The artifacts name nodes by their number and tensors by their name. Those change with the .onnx file, and with
      the session's graph optimisation level.
    fixes:
      - where: board
        text: >-
          Use exactly the .onnx file that was compiled, and set graph_optimization_level to ORT_DISABLE_ALL both when
          compiling and when running.
    sources: [*debugging, &upgrade "inhandnet/mo-62a: doc/TIDL_11_02_17_00_*.md"]
  - id: ti.provider-refused
    area: usage
    confidence: unknown
    subject: artifacts_folder
    title: The TIDL provider refused its options
    explanation: >-
      It stops here when artifacts_folder is unset or not a folder, when priority is outside 0 to 7, or when
      libvx_tidl_rt.so does not load. It prints the reason on stdout, but an abort can discard that.
    fixes:
      - where: board
        text: >-
          Give the artifacts' full path; in C++, call OrtSessionsOptionsSetDefault_Tidl first. This shows the reason.
        commands: [stdbuf -o0 COMMAND]
      - {where: pc, text: "To compile, artifacts_folder must exist and be empty, and tidl_tools_path must be set."}
    sources:
      - *provider
      - "TexasInstruments/onnxruntime: onnxruntime/core/providers/tidl/tidl_execution_provider.cc"
    subsumes: [app.crashed]
  - id: ti.validation-on
    area: usage
    confidence: likely
    title: ONNX Runtime's check of inputs and outputs rejects TIDL's tensors
    explanation: TI's onnxruntime 1.23 needs that check switched off, which programs written for 1.15 do not do.
    fixes:
      - where: board
        text: >-
          With add_session_config_entry, set session.disable_input_validation and session.disable_output_validation to
          "1" in the session's options.
    sources: [*upgrade]
  - id: ti.tflite-upstream
    area: library
    subject: tflite_runtime
    title: This tflite_runtime is not TI's build
    explanation: TI's scripts call get_TI_benchmark_data, which only TI's wheel has. pip's package has the same name.
    fixes:
      - where: board
        text: >-
          Uninstall tflite_runtime, and install the wheel of TI's SDK. It is for one version of Python, so use that one.
    sources: [https://github.com/TexasInstruments/edgeai-tidl-tools/issues/31]
  - id: ti.core-heap-full
    area: memory
    title: The C7x has no room for the network[[ ({size} bytes in one block)]]
    explanation: >-
      Weights and scratch buffers come from the firmware's own heaps, which have a fixed size and serve all loaded
      models. Free memory in Linux does not help.
    fixes:
      - {where: board, text: "Reboot, to free what other programs left behind."}
      - {where: pc, text: "If the model fails by itself too, make it or its input smaller, or use 8 bits in place of 16."}
      - {where: image, text: "Enlarge the C7x's heaps in the memory map, and rebuild the firmware and the overlay."}
    sources: [https://github.com/TexasInstruments/tiovx/blob/HEAD/kernels/ivision/common/tivx_alg_vision.c]
