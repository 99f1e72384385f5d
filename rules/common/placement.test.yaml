tests:
  - name: common-model-all-on-npu
    board: nxp-evk
    change: {files: {/m.tflite: {tflite: [CONV_2D, RELU, CONV_2D]}}}
    given: &model {model: /m.tflite}
    healthy: true
    quiet: [model.nothing-on-npu, model.work-on-cpu, model.cut, model.runs-badly, model.cpu-at-ends,
            model.compiled-for-other]
  - name: common-model-nothing-on-npu
    board: nxp-evk
    change: {files: {/m.tflite: {tflite: [UNIQUE, WHERE]}}}
    given: *model
    fires: model.nothing-on-npu
    says: ['node 0 \(UNIQUE\)']
  - name: common-model-cut
    board: nxp-evk
    change: {files: {/m.tflite: {tflite: [CONV_2D, UNIQUE, RELU]}}}
    given: *model
    fires: model.cut
    says: [2 partitions by 1 operator, 'Split the model at .*\(uint8 1x32x32x16\)']
  - name: common-model-tail
    board: nxp-evk
    change: {files: {/m.tflite: {tflite: [CONV_2D, TFLite_Detection_PostProcess]}}}
    given: *model
    fires: model.cpu-at-ends
    healthy: true
  - name: common-model-stranded-work
    board: common-with-operator-table
    change: {files: {/m.tflite: {tflite: [RELU, UNIQUE, CONV_2D]}}}
    given: *model
    fires: model.work-on-cpu
    says: ['100% of the work', UNIQUE]
  - name: common-model-slow
    board: common-with-operator-table
    change: {files: {/m.tflite: {tflite: [CONV_2D]}}}
    given: *model
    fires: model.runs-badly
    says: [convert to int8]
  - name: common-model-compiled-for-other
    board: common-with-operator-table
    change: {files: {/m.tflite: {tflite: [ethos-u]}}}
    given: *model
    fires: model.compiled-for-other
    says: [i.MX 93]

boards:
  - {id: common-with-operator-table, extends: common-acme}

operator_tables:
  - id: acme
    name: Acme's delegate
    npu: Acme NPU
    stacks: [acme]
    socs: [acme1]
    format: tflite
    releases: ["1.0"]
    unlisted: cpu
    max_partitions: 1
    source: &source https://example.org/acme/operators
    operators: [{types: [CONV_2D, RELU], source: *source}]
    limits:
      - {for: [CONV_2D], needs: in0.type == int8, otherwise: warn, why: uint8 is emulated, fix: convert to int8,
         source: *source}
