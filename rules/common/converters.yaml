# What the lines of a model's converter add up to. docs/converters.md describes it, and packs add their vendor's forms.
tables:
  - id: converters
    rows:
      - {when: {converter: onnx-quantiser}, name: The ONNX quantiser}
      - name: The converter

  # The first row that applies says why an operator was refused.
  - id: refusal-kind
    rows:
      - {when: {reason: {matches: '(?i)deny.?list|allow list'}}, kind: chosen}
      # One operator in floats is one that has no integer kernel. A convolution in floats shows a float model.
      - when:
          operator: &heavy [CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED]
          reason: {matches: '(?i)must have quanti[sz]ation parameters|type:? float|unsupported data ?type$'}
        kind: float-model
      - when: {reason: {matches: '(?i)\bdynamic|defined shape|unknown (input )?(dim|shape)|shapes? (is )?unknown'}}
        kind: dynamic-shape
      # These convert a model's inputs and outputs, or are its last step.
      - when: {operator: [QUANTIZE, DEQUANTIZE, NonMaxSuppression, NON_MAX_SUPPRESSION_V4, NON_MAX_SUPPRESSION_V5]}
        kind: edge
      # TensorFlow gives these names only to a model's outputs.
      - when:
          node: {matches: '^((Stateful)?PartitionedCall(_\d+)?:\d+|Identity(_\d+)?|TFLite_Detection_PostProcess.*)$'}
          not: {operator: *heavy}
        kind: edge
      - when:
          reason: {matches: '(?i)type (is )?not supported|unsupported (op ?type|\(import)|CPU only|^Operation not supported'}
        kind: type
      - kind: limit

rules:
  - id: converter.operator-stops
    area: model
    subject: "{operator}"
    title: "{converters.name} cannot convert {operator}"
    explanation: "The conversion stopped there, so it made no model.[[ {reasons|join: }]]"
    fixes:
      - &changes {where: pc, text: "{changes|join: } Then convert the model again."}
      - where: pc
        text: >-
          Replace {operator} with operators that the converter takes, or end the model before
          {operator|plural:it/them}. A later release of the converter may take more.
      - &offer {where: pc, text: "{converters.fix_operator}"}
    sources: [&manual docs/converters.md]

  - id: converter.operator-on-cpu
    area: model
    severity: warning
    subject: "{operator}"
    title: "{converters.name} leaves {operator} to the CPU"
    explanation: >-
      [[{reasons|join: } ]]In the middle of a model, each such operator cuts it, and the tensors are copied to the CPU
      and back.[[ The NPU would take {stranded}, but not after the cut.]]
    fixes:
      - *changes
      - where: pc
        text: >-
          Replace {operator} with operators that the NPU takes, or move {operator|plural:it/them} to the start or the
          end of the model. A later release of the converter may take more.
      - *offer
      - where: pc
        text: See where the model is cut, and how much of its work stays on the CPU.
        commands: [npu-doctor model MODEL]
    sources: [*manual]

  - id: converter.nothing-on-npu
    area: model
    subject: "{operator}"
    title: "{converters.name} put nothing on the NPU, and refuses {operator}"
    explanation: "[[{reasons|join: } ]]The converted model runs wholly on the CPU."
    fixes:
      - *changes
      - {where: pc, text: "Replace {operator} with operators that the NPU takes, and convert the model again."}
    sources: [*manual]

  - id: converter.cpu-at-edges
    area: model
    severity: info
    subject: "{operator}"
    title: "{converters.name} leaves only {operator} to the CPU"
    explanation: >-
      Such operators usually stand at the start or the end of a model, where they cost little, or the converter's
      options put them on the CPU. Nothing needs to change unless the model is too slow.
    sources: [*manual]

  - id: converter.dynamic-shape
    area: model
    subject: "{converter}"
    title: "{converters.name} needs fixed shapes, and the model has dynamic ones[[ at {operator}]]"
    explanation: >-
      An NPU's buffers are laid out during the conversion, so every dimension must be a number by then. An open batch
      size is the usual cause.[[ {reasons|join: }]]
    fixes:
      - {where: pc, text: "{converters.fix_shapes}"}
      - {where: pc, text: "Export the model again with a batch size of 1 and a fixed size for every input."}
      - {where: pc, text: "It also refuses {others} for another reason.[[ {changes|join: }]]"}
    sources: [*manual]

  - id: converter.float-model
    area: model
    subject: "{converter}"
    title: "{converters.name} needs an integer model, and this one computes[[ {operator}]] in floats"
    explanation: >-
      The NPU computes in integers only. A model stays in floats if it is not quantised, or if only its weights
      are.[[ {reasons|join: }]]
    fixes:
      - where: pc
        text: >-
          Quantise the model fully to int8, and convert that. For TensorFlow Lite, give the exporter a
          representative_dataset, and set supported_ops to TFLITE_BUILTINS_INT8.
    sources: [*manual]

  - id: converter.not-set-up
    area: environment
    subject: "{converter}"
    title: "{converters.name} is not installed, or this shell is not set up for it"
    explanation: >-
      The shell or Python does not find the converter itself. What a set-up script or a virtual environment sets is gone
      in a new shell or container, and under sudo.
    fixes: [&set-up {where: pc, text: "{converters.set_up|or:Install the converter as its manual says.}"}]
    sources: [*manual]

  - id: converter.package-missing
    area: environment
    subject: "{package|or:converter}"
    title: "{converters.name} cannot load {package|or:a package or library that it needs}"
    explanation: The converter's environment is incomplete. This says nothing about the model or the board.
    fixes:
      - {where: pc, when: &library {package: {like: "lib*.so*"}}, text: "Install the system's package that has {package}."}
      - where: pc
        when: {not: *library}
        text: Install the package that has {package}, with the Python that runs the converter.
      - *set-up
    sources: [*manual]

  - id: converter.other-version
    area: version
    confidence: likely
    subject: "{converter}"
    title: "{converters.name} does not fit the installed version of Python, or of a package"
    explanation: >-
      A converter works with certain releases of Python, NumPy, protobuf and ONNX, and installing something else often
      replaces one of them. Its error is "{message}".
    fixes:
      - where: pc
        text: Give the converter a virtual environment of its own, with the versions that it asks for.[[ {converters.set_up}]]
    sources: [*manual]

  - id: converter.option-refused
    area: usage
    subject: "{converter}"
    title: "{converters.name} refuses an option or a file that it was given"
    explanation: It says "{message}".
    fixes: [{where: pc, text: "Correct what the message names. The converter's --help lists its options."}]
    sources: [*manual]

  - id: converter.calibration-data
    area: usage
    confidence: likely
    subject: "{converter}"
    title: "{converters.name} cannot use the data for calibration"
    explanation: It runs the model on sample inputs to find the range of each tensor. It says "{message}".
    fixes:
      - where: pc
        text: >-
          Check that each file of the input list exists, and that it has the size, type and layout of the model's input.
    sources: [*manual]

  - id: converter.failed
    area: model
    confidence: unknown
    subject: "{converter}"
    title: "{converters.name} stopped with an error"
    explanation: It says "{message}". No rule knows this message.
    fixes:
      - where: pc
        text: >-
          Check that the model runs in its own framework and that its shapes are fixed. If the message names a node,
          replace that node or end the model before it.
      - where: pc
        text: Convert a sample model of the vendor's. If that fails too, set the converter up again.[[ {converters.set_up}]]
    sources: [*manual]

  - id: converter.out-of-memory
    area: memory
    confidence: likely
    subject: "{log.conversion.converter}"
    title: The conversion ran out of memory
    explanation: >-
      A converter holds several copies of the model, and of its tensors during calibration, in the RAM of the machine
      that runs it. When that is used up, an allocation fails or Linux kills the process.
    fixes:
      - where: pc
        text: >-
          Close other programs, add swap, or use a machine with more RAM. Docker and WSL have limits of their own, which
          can be raised.
      - {where: pc, text: "Calibrate with fewer or smaller samples, or convert the model in parts."}
    sources: [*manual]
    subsumes: [app.crashed]

signatures:
  - {id: log.conversion, kind: context, event: conversion}
  - {id: log.refusals, kind: context, event: operators-refused}
  - {converter: onnx-quantiser, match: '(onnxruntime[/\\]quantization|olive[/\\]passes)[/\\]\S+\.py'}

  - {event: operators-refused, when: {outcome: harmless}, severity: info, candidates: [converter.cpu-at-edges]}
  # Vela 3 can end in a failed assertion on a float model.
  - {event: operators-refused, when: {kind: float-model, outcome: on-cpu, failed: false}, severity: warning,
     candidates: [converter.float-model]}
  - {event: operators-refused, when: {kind: float-model}, candidates: [converter.float-model]}
  - {event: operators-refused, when: {kind: dynamic-shape, outcome: on-cpu}, severity: warning,
     candidates: [converter.dynamic-shape]}
  - {event: operators-refused, when: {kind: dynamic-shape}, candidates: [converter.dynamic-shape]}
  - {event: operators-refused, when: {outcome: stopped}, candidates: [converter.operator-stops]}
  - {event: operators-refused, when: {outcome: nothing-on-npu}, candidates: [converter.nothing-on-npu]}
  - {event: operators-refused, severity: warning, candidates: [converter.operator-on-cpu]}

  - event: converter-failed
    when: {message: {matches: "MemoryError|bad_alloc|bad allocation|Cannot allocate memory|not enough memory"}}
    candidates: [converter.out-of-memory]
  - event: converter-failed
    when: {message: {matches: "^[\\w-]+(: (command )?not found$|'? is not recognized as)|^No module named"}}
    candidates: [converter.not-set-up]
  - event: converter-failed
    when:
      message:
        matches: "module '(numpy|onnx|google|tensorflow|torch|scipy|collections|flatbuffers)[\\w.]*' has no attribute|\
          cannot import name .* from '(numpy|onnx|google|tensorflow|torch|scipy|collections)|cannot import name 'libPy|\
          No module named '(imp|distutils|numpy\\._?core\\S*)'|NumPy (C API|[12]\\.)|numpy\\.(dtype size|_?core)|_ARRAY_API|\
          Python integer -?\\d+ out of bounds|Descriptors can ?not be created|Protobuf Gencode|libpython3|\
          undefined symbol: _?Py|(?i:python version mismatch|unsupported python)"
    candidates: [converter.other-version]
  - event: converter-failed
    when: {message: {matches: "ModuleNotFoundError|ImportError|PackageNotFoundError|cannot open shared object"}}
    candidates: [converter.package-missing]
  - event: converter-failed
    when: {message: {matches: '(?i)(dynamic|unknown|symbolic) (input|shape|dim|size|batch)'}}
    candidates: [converter.dynamic-shape]
  - {event: converter-failed, when: {message: {matches: '(?i)model (is )?not quanti[sz]ed'}}, candidates: [converter.float-model]}
  - {event: converter-failed, when: {message: {matches: '(?i)input.?list|\.raw\b'}}, candidates: [converter.calibration-data]}
  - event: converter-failed
    when: {message: {matches: 'CLI option|Invalid configuration|No such file|file extension|\.ini\b|arguments are required'}}
    candidates: [converter.option-refused]
  - {event: converter-failed, kind: generic, candidates: [converter.failed]}

  - match: "std::bad_alloc|MemoryError(:|\\s*$)|[Oo]ut of memory: Kill|(^|[\\d:\\]>|] +)Killed($|  +\\S)|\
      (exit (code|status)|returned non-zero exit status) (137|-9)\\b|died with <Signals.SIGKILL"
    when: &converting {log.conversion.seen: true}
    candidates: [converter.out-of-memory]
  # These allocators take the machine's own RAM, and never the memory of an NPU.
  - match: &allocator "(BFCArena|bfc_arena).*Failed to allocate memory for requested buffer|\
      DefaultCPUAllocator: (can.t|not enough)|Unable to allocate [\\d.]+ [KMGT]iB for an array|\
      The paging file is too small|(Status Message|initialization): bad allocation"
    when: *converting
    candidates: [converter.out-of-memory]
  - {match: *allocator, candidates: [app.out-of-memory]}
