tests:
  - name: common-baseline-model
    board: nxp-evk
    change: {files: {/m.tflite: {tflite: [CONV_2D, RELU, CONV_2D]}}}
    given: {model: /m.tflite}
    healthy: true
  - name: common-baseline-operator-left-the-npu
    board: nxp-evk
    change: {files: {/m.tflite: {tflite: [CONV_2D, CONV_2D, UNIQUE]}}}
    given: {model: /m.tflite, baseline: common-baseline-model}
    fires: baseline.placement-worse
  - name: common-baseline-selftest
    board: nxp-evk
    given: {measured: {result: ok, npu_ms: 10, cpu_ms: 90, compiled: true, output: AAAAzzzz}}
    healthy: true
  - name: common-baseline-noise-and-rounding
    board: nxp-evk
    given:
      measured: {result: ok, npu_ms: 13, cpu_ms: 90, compiled: true, output: ABABzyzy}
      baseline: common-baseline-selftest
    healthy: true
  - name: common-baseline-slower
    board: nxp-evk
    given:
      measured: {result: ok, npu_ms: 20, cpu_ms: 90, compiled: true, output: AAAAzzzz}
      baseline: common-baseline-selftest
    fires: baseline.slower
  - name: common-baseline-other-outputs
    board: nxp-evk
    given:
      measured: {result: ok, npu_ms: 10, cpu_ms: 90, compiled: true, output: zzzzAAAA}
      baseline: common-baseline-selftest
    fires: baseline.outputs-differ
  - name: common-baseline-wrong-outputs
    board: nxp-evk
    given: {measured: {result: wrong-output, npu_ms: 10, cpu_ms: 90}}
    fires: selftest.wrong-output
  - name: common-baseline-slower-beside-known-wrong-outputs
    board: nxp-evk
    given:
      measured: {result: wrong-output, npu_ms: 20, cpu_ms: 90}
      baseline: common-baseline-wrong-outputs
    fires: baseline.slower
    then: selftest.wrong-output
