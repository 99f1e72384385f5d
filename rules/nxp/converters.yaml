# Vela's output. The forms of 3.x are from ethosu/vela in nxp-imx/ethos-u-vela (lf-6.6.3_1.0.0), and those of its later
# core, Regor, from tflite_supported_operators.cpp.
accelerator: ethosu
tables:
  - id: converters
    extends: true
    rows:
      - when: {converter: vela}
        name: Vela
        operator_tables: vela
        set_up: >-
          Make a new virtual environment, activate it, and install ethos-u-vela there with pip. For an i.MX 93, take the
          Vela of the board's BSP release.
        fix_shapes: >-
          In Keras, give the Input layer batch_size=1 before you export to TensorFlow Lite. Otherwise each Reshape
          computes its shape at run time.
        fix_operator: Run vela --supported-ops-report for the limits of each operator in this release.

signatures:
  - converter: vela
    match: "Warning: (?P<operator>\\w+) '(?P<node>.*)' is not supported on the NPU"
    details: &constraint '^(.*\s)?[-*] (?P<reason>[A-Z].*)|\bOp has '
    within: 1
  - converter: vela
    match: "[Uu]nsupported (TensorFlow Lite|TOSA) semantics for (?P<operator>\\w+) '(?P<node>.*)'"
    details: *constraint
    within: 1
  - {converter: vela, match: "Info: (?P<operator>\\w+) '(?P<node>.*)' (?P<reason>is a CPU only op)"}
  - converter: vela
    match: "Warning \\((supported operators|[\\w ]*semantics?)\\) operator: ?(?P<operator>\\w+),? ofm: ?'?(?P<node>[^']*)"
    details: '\b(Reason|Constraint): (?P<reason>.*)'
    within: 1
  - converter: vela
    match: "The input file contains operator code '(?P<operator>\\d+)' which is currently not supported"
    facts: {stopped: true}
  - {converter: vela, match: '\bNPU operators = (?P<on_npu>\d+) \('}

  - converter: vela
    match: "Error: (?P<message>(Reading input file '|Input network uses a feature|Incorrect argument to CLI option|\
      Invalid configuration of \\w+=).*)"
  - converter: vela
    match: 'ethosu[/\\]vela[/\\]\S+\.py", line \d'
    details: "(^|\\s)(?P<message>[\\w.]*(Error|Exception)(: (No module named '(?P<package>[\\w.]+))?.*|$))"
    within: 30
    unless_followed_by: KeyboardInterrupt
  - {converter: vela, match: "(?P<message>No module named 'ethosu\\.vela')"}
  # Other programs are called vela too.
  - {converter: vela, match: '(?P<message>\bvela: (command )?not found$)', when: {ethosu.vela-command.seen: true}}
  - {id: ethosu.vela-command, converter: vela, match: '\bvela +(--\S+ +(\S+ +)?)*\S+\.tflite'}
