# libedgetpu, the TensorFlow Lite delegate, with its models and messages.
accelerator: coral

tables:
  - id: package
    extends: true
    rows:
      - {when: {library: {like: libedgetpu.so*}}, apt: libedgetpu1-std, repository: Coral's package repository,
         comes_from: a build of google-coral/libedgetpu}
      - {when: {library: libusb-1.0.so.0}, yocto: libusb1, apt: libusb-1.0-0, buildroot: BR2_PACKAGE_LIBUSB=y}

checks:
  - id: coral.any-library
    role: observation
    probe: find-library
    with: {name: [libedgetpu.so.1, libedgetpu.so*], also_in: [/usr/local/lib]}
  - id: coral.library
    title: Edge TPU delegate
    probe: library
    with:
      name: "{coral.any-library.path|or:libedgetpu.so.1}"
      exports: [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]
    when: {any: [{coral.runtimes: tflite}, {coral.load-line.seen: true}]}
  # A link that leads nowhere is a broken installation, not an absent one.
  - id: coral.library-link
    role: observation
    probe: library
    with: &link {name: libedgetpu.so.1}
    when: {coral.library.status: skip}
  - id: coral.library-link-target
    title: Target of the delegate's link
    role: advice
    probe: library
    with: *link
    when: {coral.library-link.dangling: {exists: true}}
  - id: coral.model-compiled
    title: Model compiled for the Edge TPU
    stage: Model
    when: {model.format: tflite, model.status: pass, given.backend: {not: cpu}}
    expect: {model.custom_operators: edgetpu-custom-op}
    detail: "custom operators in {model.path|base}: {model.custom_operators|or:none}"

rules:
  # Only a note, since the model may be meant for another accelerator of the board.
  - id: coral.model-not-compiled
    on: {check: coral.model-compiled}
    area: model
    severity: info
    subject: "{given.model}"
    title: &not-compiled "{given.model|base} has not been compiled for the Edge TPU"
    explanation: &on-cpu The delegate takes only the operator edgetpu-custom-op, and leaves all others to the CPU.
    fixes: &compile
      - where: pc
        text: Compile the int8-quantised model. Use the file that ends in _edgetpu.tflite.
        commands: ["edgetpu_compiler {given.model|base}"]
    sources: [&operator https://github.com/google-coral/libedgetpu/blob/master/tflite/public/edgetpu.h]
  - id: coral.model-runs-on-cpu
    on: {check: coral.model-compiled}
    when: {given.backend: [coral, edgetpu]}
    area: model
    subject: "{given.model}"
    title: *not-compiled
    explanation: *on-cpu
    fixes: *compile
    verify: npu-doctor check --model MODEL_edgetpu.tflite
    sources: [*operator]

  - id: coral.cannot-open
    area: device-node
    confidence: unknown
    subject: libedgetpu.so.1
    title: The Edge TPU delegate could not open a device
    explanation: >-
      The message gives no reason. The device may be absent, not accessible to this account, or in use by another
      process. One on USB may also have too little power.
    fixes:
      - where: board
        text: >-
          Stop other programs that use it. Check that the account is in the group apex (PCIe) or plugdev (USB). For USB,
          try another cable or a powered hub.
      - {where: container, text: "Pass /dev/apex_0 with --device, or all of /dev/bus/usb."}
    verify: &run npu-doctor run -- COMMAND
    sources:
      - https://github.com/google-coral/edgetpu/issues/629
      - https://github.com/blakeblackshear/frigate/blob/HEAD/docs/docs/troubleshooting/edgetpu.md

  - id: coral.delegate-not-used
    area: usage
    subject: libedgetpu.so.1
    title: The model is for the Edge TPU, but the program did not load its delegate
    explanation: Only libedgetpu has the operator edgetpu-custom-op, so the model cannot run without it.
    fixes:
      - where: board
        text: In Python, give the Interpreter experimental_delegates=[load_delegate("libedgetpu.so.1")].
    verify: *run
    sources: [https://github.com/google-coral/edgetpu/issues/159]

  - id: coral.model-too-new
    area: version
    subject: libedgetpu.so.1
    title: The model needs version {needed} of the Edge TPU runtime, but this is {installed}
    explanation: The compiler marks a model with the oldest runtime that can run it.
    fixes:
      - {where: board, text: Upgrade libedgetpu.}
      - where: pc
        text: Or compile the model again for this runtime.
        commands: ["edgetpu_compiler -m {installed} MODEL.tflite"]
    verify: *run
    sources:
      - https://github.com/google-coral/libedgetpu/blob/master/driver/package_registry.cc
      - https://github.com/google-coral/edgetpu/issues/435

  - id: coral.tflite-mismatch
    area: version
    confidence: likely
    subject: libedgetpu.so.1
    title: libedgetpu was built for another TensorFlow Lite than the program uses
    explanation: The two share data structures that change between releases, so a wrong pair misreads them or crashes.
    fixes:
      - where: board
        text: >-
          Install the TensorFlow Lite that libedgetpu was built against (2.5 for the package 15.0), or build libedgetpu
          against yours.
    verify: *run
    sources:
      - https://github.com/google-coral/libedgetpu/blob/master/tflite/custom_op.cc
      - https://github.com/google-coral/edgetpu/issues/259

signatures:
  - {id: coral.runtime-line, match: 'libedgetpu|pycoral', kind: context}
  # Generic, since the loader's reason, where there is one, says more.
  - id: coral.load-line
    match: 'Failed to load delegate from \S*libedgetpu'
    kind: generic
    candidates: [coral.cannot-open, coral.not-found]
    checks: [coral.module, coral.bound, coral.alive, coral.node, coral.usb-node, coral.library]
  # With no sign of a Coral, this is a model on the wrong board, which other rules explain.
  - match: 'unresolved custom op: edgetpu-custom-op'
    when: {any: [{coral.present: true}, {given.board: false, coral.runtime-line.seen: true}]}
    candidates: [coral.delegate-not-used]
    checks: [coral.device, coral.bound, coral.node, coral.usb-node, coral.library]
  - match: 'Package requires runtime version \((?P<needed>\d+)\), which is newer than .* version \((?P<installed>\d+)'
    candidates: [coral.model-too-new]
  - {match: Unsupported data type in custom op handler, candidates: [coral.tflite-mismatch]}
