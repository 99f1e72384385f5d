# The application, its model, and the other files that it needs.
rules:
  - id: app.interpreter-missing
    on: {probe: program, reason: interpreter-missing}
    area: environment
    title: The interpreter [[{file} ]]of {path|base|or:the script} is not found
    explanation: >-
      The first line of a script names the program that runs it. This fails when a virtual environment was moved, or the
      line ends in a Windows carriage return.
    fixes:
      - {where: board, text: "Install the interpreter, or correct the #! line of {path|or:the script}."}
      - {where: image, text: Make the script's package depend on the interpreter.}
    verify: ["npu-doctor check --app {path}"]
    sources: [https://man7.org/linux/man-pages/man2/execve.2.html]

  - id: python.package-missing
    on: {probe: python-package, reason: missing}
    area: library
    title: Python does not find the package[[ {all.name}]]
    explanation: >-
      It is not installed for this interpreter[[ ({python})]]. A virtual environment hides the system's packages, and
      sudo hides the user's.[[ {purpose}]]
    fixes:
      - &apt
        where: board
        when: {platform.debian: true}
        text: On Debian or Ubuntu, install {apt}.
        commands: ["apt-get install --reinstall -y {apt}"]
      - where: board
        when: &of-a-runtime
          any:
            - comes_from: {exists: true}
            - name: {matches: '(?i)tflite|litert|onnxruntime|tidl|dlr|tvm|ethos|neutron|qnn|qai|snpe|rknn|hailo|coral|edgetpu'}
        text: >-
          Install the vendor's build[[, from {comes_from},]] with the Python that runs the program: the build on PyPI
          may lack NPU support. A virtual environment sees the system's copy only with --system-site-packages.
      - where: board
        when: {not: *of-a-runtime}
        text: >-
          Install it with the Python that runs the program. A virtual environment sees the system's copy only with
          --system-site-packages.
      - &yocto {where: image, text: "Install {yocto}.", commands: ['IMAGE_INSTALL:append = " {yocto}"']}
    verify: ["{python|or:python3} -c 'import {name}'"]
    sources: [https://github.com/python/cpython/blob/main/Lib/venv/__init__.py]

  - id: version.mismatch
    on: {probe: versions, reason: differ}
    area: version
    subject: "{left_of}"
    title: "{left_of|base|or:One part of the stack} and {right_of|base|or:another} are from different releases"
    explanation: >-
      They work only as a matched pair.[[ {left_of} is {left}, and {right_of} is {right}.]][[ {purpose}]]
    fixes:
      - {where: board, text: "Install both from the same release[[ of {comes_from}]]."}
      - {where: image, text: "Pin both to the same release, and deploy them together."}
      - {where: container, text: "Build the container's image for the release that the host runs."}
    verify: npu-doctor check
    sources: [&rules docs/writing-rules.md]

  - id: file.missing
    on: {probe: file, reason: missing}
    area: library
    title: "{all.path|or:A file that the runtime needs} {all.path|plural:is/are} missing"
    explanation: "{purpose|or:The NPU's runtime needs this file.}"
    fixes: &restore
      - *apt
      - {where: board, text: "Copy {path|or:it} from {comes_from|or:the release that the runtime came from}."}
      - *yocto
      - {where: container, text: "Add it to the container's image, or mount it from the host."}
    verify: npu-doctor check
    sources: [*rules]

  - id: file.content-missing
    on: {probe: content, reason: no-match}
    area: version
    title: "{path|base|or:A file} is not the one that the NPU needs"
    explanation: It lacks text that the right file has, so it is from another build or release.[[ {purpose}]]
    fixes: *restore
    verify: npu-doctor check
    sources: [*rules]

  - id: model.corrupt
    on: {probe: [model, placement], reason: corrupt}
    area: model
    title: The model [[{path|base} ]]is damaged, or is not a model
    explanation: >-
      The runtime cannot read it[[ ({problem})]]. Usual causes are a copy that was cut short, a Git LFS pointer, a
      downloaded web page, and a file in another runtime's format.
    fixes:
      - {where: board, text: "Copy it again, and compare the checksums.", commands: ["find -L {path} -type f -print0 | xargs -0 sha256sum"]}
    verify: &model ["npu-doctor check --model {path}"]
    sources: [https://github.com/microsoft/onnxruntime/issues/458]

  - id: model.incomplete
    on: {probe: model, reason: incomplete}
    area: model
    title: The compiled model lacks {missing|or:some of its files}
    explanation: >-
      The runtime needs everything that the compiler wrote[[ to {artifacts}]]. Otherwise it stops, or runs the whole
      model on the CPU.
    fixes:
      - {where: board, text: "Copy the whole artifacts folder again. If the original lacks them too, compile again."}
    verify: *model
    sources: [https://github.com/TexasInstruments/edgeai-tidl-tools/issues/81]

  - id: model.layer-too-large
    on: {probe: texture-limits, reason: too-large}
    area: model
    subject: "{layer}"
    title: The layer [[{layer} ]]is too large for the GPU runtime
    explanation: >-
      The runtime keeps tensors in images of limited width.[[ This layer has {size} {what}, and the limit is
      {limit}.]][[ {purpose}]]
    fixes:
      - {where: board, text: Run the model on the DSP or the CPU.}
      - {where: pc, text: "Or split or shrink that layer, and convert the model again."}
    verify: *model
    sources: [https://docs.qualcomm.com/bundle/publicresource/80-63442-10/topics/limitations.md]
