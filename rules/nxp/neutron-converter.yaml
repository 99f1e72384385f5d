# The output of neutron-converter, which names no operator and prints only its totals. Its source is not public, so these
# forms follow logs that were published.
accelerator: neutron
tables:
  - id: converters
    extends: true
    rows:
      - {when: {converter: neutron}, name: neutron-converter}

rules:
  - id: neutron.nothing-converted
    area: model
    title: neutron-converter put none of the model's {whole} operators on the NPU
    explanation: The converted model runs wholly on the CPU. The converter's totals do not tell why.
    fixes:
      - where: pc
        text: Check that the model is fully quantised to int8 and has fixed shapes. This shows what the NPU refuses.
        commands: ["npu-doctor model MODEL --soc {soc.id|or:imx95}"]
    sources: [docs/converters.md]

signatures:
  - {converter: neutron, match: 'Number of operators NOT converted += \d'}
  - {match: 'Operator conversion ratio += 0 / (?P<whole>[1-9]\d*)', candidates: [neutron.nothing-converted]}
