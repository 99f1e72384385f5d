# The output of the converters, the quantiser and the context generator of QAIRT, QNN and SNPE. Their source is not
# public, so these forms follow Qualcomm's manual and logs that were published. None of them can leave an operator to
# the CPU.
accelerator: hexagon
tables:
  - id: converters
    extends: true
    rows:
      - when: {converter: [qairt, qnn-backend]}
        name: Qualcomm's converter
        operator_tables: [qnn-onnx, qnn-tflite]
        set_up: >-
          Activate a virtual environment of the Python that the SDK names (3.10 on Ubuntu 22.04). From the SDK's bin
          folder, source envsetup.sh, and run check-linux-dependency.sh and check-python-dependency.
        fix_shapes: >-
          Give each input a fixed shape on the command line, as in --source_model_input_shape NAME 1,3,224,224 for
          qairt-converter, or --input_dim for the converters of QNN and SNPE.
        fix_operator: Convert an ONNX model with --dry_run to list all that the converter refuses.
        source: [https://docs.qualcomm.com/bundle/publicresource/80-70029-15B/topics/qairt-setup.md,
                 https://docs.qualcomm.com/bundle/publicresource/80-63442-10/topics/qairt_converter.md]

signatures:
  - {converter: qairt, match: "Converter does not support .?'(?P<operator>[\\w.:]+).?' op type", facts: &stops {stopped: true}}
  - {converter: qairt, match: 'No translation registered for op type (onnx_)?(?P<operator>\w+)', facts: *stops}
  - {converter: qairt, match: '_OP_NOT_SUPPORTED: Operation (?P<operator>\w+) (?i:not supported)', facts: *stops}
  - converter: qairt
    match: 'Operation \((?P<node>\S+)\) not consumed by converter: (?P<operator>\w+)'
    when: {qualcomm.graph-not-resolved.seen: true}
    facts: *stops
  - {id: qualcomm.graph-not-resolved, kind: context, match: ERROR_TF_OPERATION_NOT_MAPPED_TO_LAYER}
  # TVM reads TensorFlow Lite and PyTorch models for it, and other programs use TVM too.
  - converter: qairt
    match: "The following operators are not (implemented|supported in frontend \\w+): (?P<operator>[\\[']['\\w:., ]+)"
    when: {qualcomm.converter-frame.seen: true}
    facts: *stops

  - {converter: qairt, match: '(?P<message>Missing command line inputs for dynamic inputs( \[.*\])?)'}
  # The number before the level is a line of its source, which few other programs print.
  - {converter: qairt, match: ',\d{3} - \d+ - ERROR - Encountered Error: (?P<message>.+)'}
  - converter: qairt
    match: "(?P<message>\\b(qnn-\\w+-converter|qairt-(converter|quantizer)|snpe-\\w+-to-dlc|snpe-dlc-quant\\w*|\
      qnn-model-lib-generator)(: (command )?not found$|'? is not recognized as)|No module named 'qti(\\.aisw)?')"
  # The context generator runs on boards too, so only its build for a PC counts.
  - converter: qairt
    match: "(?P<message>(\\bsnpe-dlc-[\\w-]+|x86_64-linux-clang/qnn-context-binary-\\w+): \
      error while loading shared libraries: (?P<package>[\\w.+-]+): cannot open shared object)"
  - id: qualcomm.converter-frame
    converter: qairt
    match: "(qti[/\\\\]aisw[/\\\\](converters|dlc_utils)[/\\\\]\\S+\\.py|\
      \\b(qnn-\\w+-converter|qairt-(converter|quantizer)|snpe-\\w+-to-dlc))\", line \\d"
    details: "(^|\\s)(?P<message>[\\w.]*(Error|Exception)(: (No module named '(?P<package>[\\w.]+))?.*|$))"
    within: 30
    unless_followed_by: KeyboardInterrupt|INFO_CONVERSION_SUCCESS
  - converter: qairt
    match: "\\b(qnn-\\w+-converter|qairt-(converter|quantizer)|snpe-\\w+-to-dlc|snpe-dlc-(quant\\w*|graph-prepare)|\
      qnn-model-lib-generator|qnn-context-binary-generator)( +-| pid:)|INFO_CONVERSION_SUCCESS"

  # The backend names the type of an operation that it refuses. ONNX Runtime and the delegate ask it about each one,
  # and go on without it, so these count only where the graph was given up.
  - {id: qualcomm.graph-given-up, kind: context, match: 'QnnModel::addNode|Failed in composeGraphs|Graph Compose failure'}
  - converter: qnn-backend
    match: "(?P<reason>Unsupported input/output datatypes) requested for the \\w+ Op '(?P<operator>\\w+)'"
    when: &given-up {qualcomm.graph-given-up.seen: true}
    facts: *stops
  - converter: qnn-backend
    match: 'master op validator (?P<node>\S+?):qti\.aisw:(?P<operator>\w+) failed'
    when: *given-up
    facts: *stops
  - event: operators-refused
    when: {converter: qnn-backend}
    facts: {operation: "{operator}"}
    candidates: [qualcomm.operation-refused]

  # The converter hides that it could not import ONNX, and fails when it first uses it.
  - event: converter-failed
    when: {converter: qairt, message: {matches: "'NoneType' object has no attribute 'AttributeProto'"}}
    facts: {package: onnx}
    candidates: [converter.package-missing]
