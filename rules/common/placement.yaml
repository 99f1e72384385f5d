# What the operator tables say of a model.
checks:
  - {id: model.placement, title: The model's operators run on the NPU, stage: Model, probe: placement}
rules:
  - id: model.nothing-on-npu
    on: {probe: placement, reason: nothing-on-npu}
    area: model
    title: No operator of {path|base} runs on {npu|or:any known NPU}
    explanation: The whole model runs on the CPU, or does not load.
    fixes:
      - &changes {where: pc, text: "{changes|join: } Then compare the new model's outputs with the original's."}
      - &later {where: board, text: "Use {later}."}
      - {where: pc, when: {compiled: true}, text: "Compile it again, and read in the compiler's log why it refuses the layers."}
      - &replace
        where: pc
        when: {changes: {exists: false}, later: {exists: false}, end: {exists: false}, compiled: {exists: false}}
        text: >-
          Replace those operators, and export the model again with full integer quantisation and fixed shapes.
          Then compare its outputs with the original's.
    verify: &again
      - npu-doctor model {path} --stack {stack} --fail-on warning
    sources: [&manual docs/models.md]

  - id: model.work-on-cpu
    on: {probe: placement, reason: work-on-cpu}
    area: model
    severity: warning
    title: "{share|or:An unknown share} of the work of {path|base} stays on the CPU"
    explanation: The CPU is many times slower than the NPU, so those operators will take most of the time.
    subsumes: [selftest.mostly-on-cpu]
    fixes: [*changes, *later, *replace]
    verify: *again
    sources: [*manual]

  - id: model.cut
    on: {probe: placement, reason: cut}
    area: model
    severity: warning
    title: "{path|base} is cut into {partition_range} partitions by {operators} on the CPU"
    explanation: Each cut copies tensors to the CPU and back.
    fixes:
      - where: pc
        text: >-
          Split the model at {cut}. Run the first part on the NPU, and the rest on the CPU. To confirm it, check
          the first part instead of the whole model.
        commands:
          - npu-doctor model {path} --stack {stack}[[ --soc {for_soc}]][[ --sdk {for_release}]] --split {split_into}
      - {where: board, when: {cut: {exists: false}}, text: "Use {later}."}
      - {where: board, when: {cut: {exists: true}}, text: "Or keep it whole, and use {later}."}
      - where: pc
        when: {cut: {exists: false}}
        text: "{changes|join: } Then compare the new model's outputs with the original's."
      - where: pc
        when: {cut: {exists: true}}
        text: "Or keep it whole, and change it. {changes|join: } Then compare its outputs with the original's."
      - {where: pc, when: {compiled: true}, text: Run npu-doctor model on the source model to see what to change.}
      - *replace
    verify: *again
    sources: [*manual]

  - id: model.runs-badly
    on: {probe: placement, reason: runs-badly}
    area: model
    severity: warning
    title: The NPU takes {path|base}, but is likely to run much of it badly
    explanation: A delegated operator can still be slow, or the driver may fail to build it.
    fixes: [*changes]
    verify: *again
    sources: [*manual]

  - id: model.cpu-at-ends
    on: {probe: placement, reason: cpu-at-ends}
    area: model
    severity: info
    title: "{path|base} leaves {operators} at its ends to the CPU"
    explanation: They do not split the model, and do little of the work. That is usual for conversions and
      post-processing.
    sources: [*manual]

  - id: model.compiled-for-other
    on: {probe: placement, reason: compiled-for-other}
    area: model
    title: "{path|base} is compiled for {target}, not for the {npu}"
    explanation: A compiled model holds code for one NPU in one configuration, and no other can run it.
    fixes: [{where: pc, text: "Start again from the source model, and compile that for the {npu} if its stack needs it."}]
    verify: npu-doctor model {path} --stack {stack}
    sources: [*manual]
