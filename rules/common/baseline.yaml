# Figures that are worse than those of the report given to --baseline, where no other finding speaks of them.
rules:
  - id: baseline.placement-worse
    raised_with: [path, stack]
    area: model
    severity: warning
    subject: "{path|or:built-in}"
    title: "{path|base|or:The built-in model} fits the NPU less well than in the baseline"
    explanation: >-
      Each further partition copies tensors to the CPU and back, and what leaves the NPU runs on the CPU. A changed model
      or another release of the BSP can cause this.
    fixes:
      - {where: pc, text: "Look at the operators that are off the NPU. If the change is intended, make a new baseline."}
    sources: [&pipelines docs/pipelines.md]

  - id: baseline.slower
    raised_with: [path, stack]
    area: model
    severity: warning
    subject: "{stack}"
    title: "{path|base|or:The built-in model} is clearly slower with {stack} than in the baseline"
    explanation: Both the median and the fastest run take over 30% and 1 ms longer.
    fixes:
      - where: board
        text: >-
          Check that the board is idle and cool, and that its clocks are set as they were. If the longer time is
          intended, make a new baseline.
    sources: [*pipelines]

  - id: baseline.outputs-differ
    raised_with: [path, stack]
    area: model
    subject: "{stack}"
    title: "{path|base|or:The built-in model} gives other outputs with {stack} than in the baseline"
    explanation: >-
      The model and its inputs are the same, and the difference is more than rounding causes. The CPU cannot check this
      model, so the baseline's board is the only reference.
    fixes:
      - where: board
        text: >-
          Compare this board's driver, firmware and runtime with those of the baseline's board, and check that they are
          of the release that the model was compiled for.
    sources: [*pipelines]
