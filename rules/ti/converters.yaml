# The output of TIDL's importer, from ti_dl/utils/tidlModelImport in TI's Processor SDK. It leaves each node that it
# refuses to the CPU.
accelerator: tidl
tables:
  - id: converters
    extends: true
    rows:
      - when: {converter: tidl}
        name: TIDL's compiler
        operator_tables: [tidl-onnx, tidl-tflite]
        set_up: Run the setup script of edgeai-tidl-tools in a new virtual environment, with the Python that it names.
        fix_operator: >-
          If the compiler fails at such a layer, put the layer into deny_list. For a detection head, set
          object_detection:meta_arch_type.

signatures:
  # Up to SDK 9.2. With debug_level 1, a second line has the operator's exact type.
  - converter: tidl
    match: '(ALLOWLISTING|Allowlisting) : (Deformable )?(?P<operator>[\w/]+)( [Ll]ayer)? ?: (?P<reason>.+?)( +-- .*)?$'
    details: &exact-type '(Unsupported \(TIDL check\) TIDL layer type|Layer is not supported by TIDL --- layer type) -+ +(?P<operator>[A-Z]\w+)'
    within: 1
  - converter: tidl
    match: '(?P<reason>Unsupported \((imports?|TIDL check)\) TIDL layer type).* Tflite layer type --- +(?P<operator>\d+)'
  - converter: tidl
    match: '(?P<reason>Unsupported \((imports?|TIDL check)\) TIDL layer type)( for ONNX op type)? --- +(?P<operator>[A-Z]\w+)'
  - converter: tidl
    match: '[Ll]ayer \d+\W+op type[ -]+(?P<operator>\w+), +(?P<reason>.+?)[ .,]+not supported by TIDL'
  - converter: tidl
    match: &model-check '(ERROR:|LAYER CHECK( --|:)) \[?TIDL_(?P<operator>\w+?)Layer\] +(?P<reason>.*(?i:not supp?ort|should|must).*)'
    when: {ti.model-check-failed.seen: true}
    facts: {stopped: true}
  - {converter: tidl, match: *model-check}
  - {id: ti.model-check-failed, kind: context, match: '\*\* +\d+ WARNINGS? +[1-9]\d* ERRORS? +\*\*'}

  # From SDK 10.0 there is a table, and with debug_level 1 also a line for each node.
  - converter: tidl
    match: '\| *Node *\| *Node Name *\| *Reason *\|'
    details: '\| *(?P<operator>\w+) *\| *(?P<node>[^|]*?) *\| *(?P<reason>[^|]*[a-z]{2} [^|]*?) *\| *$'
    within: 3
  # People often paste a few rows without the heading.
  - converter: tidl
    match: "\\| *(?P<operator>[A-Z]\\w+) *\\| *(?P<node>[^|]*?) *\\| *(?P<reason>[^|]*(supported by TIDL|Input/output shape unknown|\
      Subgraph does not have any compute node|(is|are) (not |only )supported|Only [^|]+ (is|are) (supported|allowed))[^|]*?) *\\|"
    when: {any: [{line: {matches: 'TIDL|compute node|shape unknown|\| */\S+/'}}, {ti.offloading.seen: true}]}
  - converter: tidl
    match: 'UNSUPPORTED: Allowlisting : Layer name - (?P<node>\S+) : (?P<reason>.+?)( +-- .*)?$'
    details: *exact-type
    within: 1
  - converter: tidl
    match: 'UNSUPPORTED: Node \((?P<node>.*?)\) - OP \((?P<operator>\w+)\) : (?P<reason>.+?)( +-- .*)?$'
  - converter: tidl
    match: "((?P<reason>Layers? type not supported by TIDL|Node (not in allow|in deny) list)|Layer is not supported by TIDL)\
      .* --- layer type - (?P<operator>\\w+)"

  - converter: tidl
    match: 'subgraphs created are : (?P<partitions>\d+), - Offloaded Nodes - (?P<on_npu>\d+), Total Nodes - (?P<in_all>\d+)'
    when: {ti.importing.seen: true}
  - converter: tidl
    match: '\| C7x +\| +(?P<on_npu>\d+) \| +(?P<partitions>\d+) \|'
    details: '\| CPU +\| +(?P<on_cpu>\d+) \|'
    within: 1
  # A board prints the number of subgraphs too, but none of these.
  - id: ti.importing
    converter: tidl
    match: 'ALLOWLISTING|TIDL layer type|supported by TIDL|Preliminary subgraphs created|qunat_stats_config|\[Parsing Started\]'
  - kind: generic
    match: Final number of subgraphs created
    followed_by: 'Segmentation fault|SIGSEGV'
    when: {ti.importing.seen: true}
    candidates: [ti.import-failed]
  - kind: generic
    match: Final number of subgraphs created
    followed_by: 'Bus error|SIGBUS'
    when: {ti.importing.seen: true}
    candidates: [ti.import-failed, ti.compiler-shared-memory]

  # TI's examples also run on the board, so only the frames of the tools for the PC count.
  - converter: tidl
    match: '(osrt.model.tools|tidl.onnx.model.optimizer)/\S+\.py", line \d'
    details: "(^|\\s)(?P<message>[\\w.]*(Error|Exception)(: (No module named '(?P<package>[\\w.]+))?.*|$))"
    within: 30
    unless_followed_by: KeyboardInterrupt

  - {event: operators-refused, when: {converter: tidl, kind: dynamic-shape, outcome: on-cpu}, severity: warning,
     candidates: [ti.model-shape-open]}
  - {event: operators-refused, when: {converter: tidl, kind: dynamic-shape, outcome: {not: harmless}},
     candidates: [ti.model-shape-open]}
