# Faults of the program above FastRPC or QNN: its own DSP code, and how it was built and packaged.
accelerator: hexagon
rules:
  - id: qualcomm.skel-symbol
    area: version
    subject: "{symbol}"
    title: "The DSP's firmware lacks {symbol}, which a library on the DSP needs"
    explanation: >-
      The DSP's loader found the file, but takes its imports from the firmware's shell and C++ library. It was built
      with a Hexagon SDK newer than that firmware, or calls a function that the DSP does not have.
    fixes:
      - where: board
        text: >-
          Build it with a Hexagon SDK as old as the firmware, or link that function into it. For a library of QAIRT,
          use the release that the board's BSP names, or update the firmware. Remove older copies from the search path.
    sources: [https://github.com/halide/Halide/pull/1614, https://github.com/apache/tvm/issues/11237]

  - id: qualcomm.skel-unsealed
    area: library
    title: The DSP's firmware refuses a library that has no CRC section
    explanation: The safety firmware of automotive SoCs checks each library against a CRC that linking does not add.
    fixes:
      - where: board
        text: >-
          Add the section to each library that you build for the DSP, with swiv_build_utility.py, for which you may
          have to ask the vendor. Signing does not add one.
    sources: [https://github.com/qualcomm/hexagon-mlir/issues/87,
              "Public bring-up notes for the SA8650P and for Hexagon v81 safety devices"]

  - id: qualcomm.two-clients
    area: library
    title: The program has loaded FastRPC twice
    explanation: FastRPC ends a process that holds a second copy of its library, such as a bundled and a system one.
    fixes:
      - {where: board, text: "Keep the system's libcdsprpc.so, and make every other name for it a link to that file."}
    verify: "find / -name 'libcdsprpc.so*' -type f 2>/dev/null  # must list one file"
    sources: [https://github.com/qualcomm/fastrpc/blob/v1.0.5/src/fastrpc_apps_user.c]

  - id: qualcomm.client-too-old
    on: {check: qualcomm.stub, reason: symbol-undefined}
    when: {symbol: {like: "rpcmem_*|dspqueue_*|fastrpc_*|remote_*"}}
    area: version
    subject: libcdsprpc.so
    title: "libcdsprpc.so is too old: it lacks {symbol|first}"
    explanation: FastRPC has gained functions over time, and {needed_by|base|or:the program} was built for a later one.
    fixes:
      - where: board
        text: >-
          Update FastRPC, which on a vendor kernel comes with the system image, and remove older copies from
          LD_LIBRARY_PATH. Otherwise use an older SDK release.
    verify: ["grep -q {symbol|first} {qualcomm.client.path}", "grep -q {symbol|first} PATH/libcdsprpc.so"]
    sources: [https://github.com/ggml-org/llama.cpp/issues/16911]

  - id: qualcomm.not-built-in
    area: usage
    title: The program was built without ExecuTorch's QNN backend
    explanation: The model was exported for QNN, but no backend of that name has registered itself in this program.
    fixes:
      - {where: board, text: "Build with -DEXECUTORCH_BUILD_QNN=ON, and link libqnn_executorch_backend.so into it."}
    sources: [https://github.com/pytorch/executorch/issues/6820]

  - id: qualcomm.litert-dispatch
    area: library
    confidence: likely
    title: LiteRT has no working dispatch library for the NPU
    explanation: >-
      A model that was compiled for an NPU holds DISPATCH_OP, which LiteRT hands to a vendor's dispatch library. That
      library is absent, is another vendor's, is not of this LiteRT release, or could not start its backend.
    fixes:
      - where: board
        text: >-
          On a Qualcomm SoC, put libLiteRtDispatch_Qualcomm.so of the same LiteRT release into the dispatch library
          folder, with QNN's libraries and with no other vendor's dispatch library.
    sources: [https://github.com/google-ai-edge/LiteRT/blob/main/litert/runtime/dispatch/litert_dispatch.cc,
              https://github.com/jegly/Box/issues/81]

  - id: qualcomm.execute-failed
    area: model
    confidence: unknown
    title: "The graph was loaded, but failed when it ran[[ (error {code})]]"
    explanation: >-
      The runtime and the DSP's files are fine.[[ The code stands for {qualcomm.codes.meaning}.]] The graph may be
      too large for the DSP, alone or beside others that are loaded, or its tensors were not set up as it expects.
    fixes:
      - where: board
        text: >-
          Run it alone, with qnn-net-run --log_level verbose if it is a QNN model. If it fails there too, split it or
          try a newer SDK. The kernel's log shows whether the DSP crashed.
        commands: ["dmesg | grep -iE 'cdsp|fastrpc|adsprpc'"]
    sources: [https://github.com/microsoft/onnxruntime/issues/25335,
              https://github.com/microsoft/onnxruntime/issues/22645]

signatures:
  # The DSP's loader. Its own log also names imports that it goes on to find.
  - match: '(dlerror|dlopen error).*undefined (PLT symbol|symbol( PLT)? +#\d+) (?P<symbol>\w+)'
    candidates: [qualcomm.skel-symbol]
  - match: 'undefined symbol( PLT)? +#\d+ (?P<symbol>\w+) in '
    followed_by: relocation failure|dlopen_ex failed
    candidates: [qualcomm.skel-symbol]
  - {match: section header for CRC segment not found, candidates: [qualcomm.skel-unsealed]}
  - {match: 'aborting due to \d+ instances of libxdsprpc', candidates: [qualcomm.two-clients]}
  - match: 'cannot locate symbol "(?P<symbol>(rpcmem|dspqueue|fastrpc)_\w+|remote_(handle|session|register)\w+)"'
    candidates: [qualcomm.client-too-old]

  - match: '(?i:qnn|load backend).*library "(?P<library>libQnn(Htp|System|TFLiteDelegate)\.so)" not found'
    unless_followed_by: 'QnnDsp <|Initializing HtpProvider'
    candidates: [library.missing, library.off-path]
    checks: [qualcomm.backend]
  - match: '(?P<file>[\w./+-]*?(?P<library>lib(Qnn|Snpe)\w+\.so))" is 32-bit instead of 64-bit'
    facts: {problem: "it is 32-bit, as the files for the DSP are"}
    candidates: [qualcomm.sdk-other-system]
  - {match: Backend QnnBackend is not registered, candidates: [qualcomm.not-built-in]}
  - match: 'unresolved custom op: DISPATCH_OP|Unsupported dispatch runtime version'
    candidates: [qualcomm.litert-dispatch, qualcomm.no-session]
  - match: "the file size should match the tensor extent|Size of (raw |nv21 )?input (file )?does not match|\
      Incorrect amount of Input files"
    candidates: [model.input-mismatch]

  - {kind: generic, match: No usable Dispatch runtime found,
     candidates: [qualcomm.litert-dispatch, qualcomm.no-session]}
  - kind: generic
    match: "QNN graph execute error\\. Error code: (?P<code>\\d+)|Graph Execution failure|\
      [Ee]xecution failed on (the )?skel side|ggml-hex: dspqueue_(read|write) failed"
    when: {given.backend: {not: gpu}}
    candidates: [qualcomm.execute-failed, qualcomm.dsp-crashed, qualcomm.cannot-map]
