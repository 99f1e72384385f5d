# The table that edgetpu_compiler prints with -s, and writes into its .log file.
accelerator: coral
tables:
  - id: converters
    extends: true
    rows:
      - when: {converter: edgetpu}
        name: The Edge TPU compiler
        operator_tables: edgetpu
        set_up: Install the package edgetpu-compiler from Coral's repository, on a PC with Debian or Ubuntu.
  - id: refusal-kind
    extends: true
    rows:
      - {when: {converter: edgetpu, reason: {like: "More than one subgraph*"}}, kind: stranded}
      # The post-processing of a detector, which computes in floats.
      - {when: {converter: edgetpu, operator: CUSTOM, reason: {like: "*unsupported data type"}}, kind: edge}

signatures:
  - converter: edgetpu
    match: "\\b(?P<operator>[A-Z][A-Z\\d_]+) +\\d+ +(?P<reason>(More than one subgraph is not|Operation (version )?not supported|\
      Operation is (otherwise supported|working on an unsupported)|Tensor has unsupported rank|Filter, bias, or other param).*)"
  - {converter: edgetpu, match: 'operations that will run on Edge TPU: (?P<on_npu>\d+)', facts: {partitions: 1}}
  - {converter: edgetpu, match: 'Number of operations that will run on CPU: (?P<on_cpu>\d+)'}
  - converter: edgetpu
    match: Edge TPU Compiler version \d
    details: '(?P<message>Model not quantized|Internal compiler error.*|Compilation failed: .*)'
    within: 20
  - {converter: edgetpu, match: '(?P<message>\bedgetpu_compiler: (command )?not found$)'}
