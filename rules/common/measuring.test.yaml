tests:
  - {name: common-selftest-ok, board: nxp-evk, given: {measured: {result: ok, npu_ms: 3, cpu_ms: 1}}, healthy: true}
  - {name: common-selftest-wrong, board: nxp-evk, given: {measured: {result: wrong-output}}, fires: selftest.wrong-output}
  - {name: common-selftest-idle, board: nxp-evk, given: {measured: {result: not-delegated}}, fires: selftest.not-delegated}
  - {name: common-selftest-crashed, board: nxp-evk, given: {measured: {result: crashed}}, fires: selftest.failed}
  - {name: common-selftest-hangs, board: nxp-evk, given: {measured: {result: timed-out}}, fires: selftest.timed-out}
  - name: common-selftest-names-the-operator
    board: nxp-evk
    given: {measured: {result: wrong-output, culprit: LOGISTIC}}
    fires: selftest.wrong-output
    says: ["node 0 .LOGISTIC.", --save]
  - name: common-selftest-located-crash
    board: nxp-evk
    given: {measured: {result: crashed, culprit: PAD}}
    fires: selftest.operator-fails
    says: ["node 0 .PAD.", --save]
  - name: common-selftest-large-difference
    board: nxp-evk
    given: {measured: {result: ok, doubt: the result is far off}}
    fires: selftest.outputs-differ
    severity: warning
    says: [--locate]
  - name: common-selftest-over-budget
    board: nxp-evk
    given: {measured: {result: ok, npu_ms: 31, cpu_ms: 90, max_ms: 30}}
    fires: selftest.over-budget
  - name: common-selftest-within-budget
    board: nxp-evk
    given: {measured: {result: ok, npu_ms: 30, cpu_ms: 90, max_ms: 30}}
    healthy: true
  - name: common-selftest-mostly-on-cpu
    board: nxp-evk
    given: {measured: {result: ok, npu_ms: 80, cpu_ms: 90, percent_on_cpu: 85}}
    fires: selftest.mostly-on-cpu
  - name: common-selftest-of-compiled-model-lowers-no-error
    board: nxp-evk
    change: {remove: [/usr/lib/libtim-vx.so]}
    given: {measured: {result: ok, compiled: true}}
    fires: library.missing
    severity: error
  - name: common-selftest-failure-has-its-cause
    board: nxp-evk
    change: {remove: [/usr/lib/libtim-vx.so]}
    given: {measured: {result: failed}}
    fires: library.missing
    says: [in the self-test]
  - name: common-selftest-throttled
    board: nxp-evk
    change: {files: {/sys/bus/platform/drivers/galcore/gpu3DClockScale: "1\n"}}
    given: {measured: {result: ok, npu_ms: 190, cpu_ms: 48}}
    fires: selftest.slower-than-cpu
    says: ['1, where 64 is full speed']
  - name: common-count-differs
    board: nxp-evk
    change: {files: {/m.tflite: {tflite: [CONV_2D, RELU]}}}
    given: {model: /m.tflite, measured: {result: ok, nodes: 2, nodes_on_npu: 1}}
    fires: model.count-differs
    says: [where 2 were predicted]
  - name: common-run-fell-back
    board: nxp-evk
    given: {exit_status: 0, measured: &ran {loaded: /usr/lib/libvx_delegate.so, opened_model: true}}
    fires: run.fell-back
  - {name: common-run-on-cpu-by-choice, board: nxp-evk, given: {exit_status: 0, backend: cpu, measured: *ran}, healthy: true}
  - name: common-run-without-model
    board: nxp-evk
    given: {exit_status: 0, measured: {loaded: /usr/lib/libvx_delegate.so}}
    fires: run.no-model
    healthy: true
  - {name: common-run-left-running, board: nxp-evk, given: {exit_status: 0, measured: {left_running: 2}}, fires: run.left-running}
  - name: common-run-disturbed
    board: nxp-evk
    log: "==7==HINT: LeakSanitizer does not work under ptrace (strace, gdb, etc)"
    given: {exit_status: 1}
    fires: run.disturbed-by-tracing
    says: [--no-trace]
  - name: common-run-names-the-fault-that-it-met
    board: nxp-evk
    change: {remove: [/usr/lib/libtim-vx.so]}
    log: "Error opening terminal: unknown."
    given: {exit_status: 1}
    fires: app.no-terminal
    then: [library.missing]
    says: [exited with status 1]
  - name: common-selftest-refutes-nothing-of-another-runtime
    board: nxp-evk
    change: {remove: [/usr/lib/libtim-vx.so]}
    given: {measured: {result: ok, stack: "coral:tflite"}}
    fires: library.missing
    severity: error
  - name: common-run-stopped-without-work
    board: nxp-evk
    given: {exit_status: 0, measured: &stopped {loaded: /usr/lib/libvx_delegate.so, opened_model: true, stopped: true}}
    fires: run.no-work-yet
    severity: warning
  - name: common-run-stopped-after-frames-on-the-cpu
    board: nxp-evk
    log: "Inference time: 212 ms"
    given: {exit_status: 0, measured: *stopped}
    fires: run.fell-back
    says: [stopped at the time limit]
  - name: common-run-stuck
    board: nxp-evk
    given: {exit_status: 0, measured: {stopped: true, waits_in: gckOS_WaitSignal, uninterruptible: true}}
    fires: run.stuck-in-driver
    says: [gckOS_WaitSignal]
  - name: common-run-unanswered
    board: nxp-evk
    given: {exit_status: 0, measured: {stopped: true, waits_in: fastrpc_internal_invoke}}
    fires: run.driver-silent
  - name: common-run-call-refused
    board: nxp-evk
    given: {exit_status: 1, measured: {failed_call: {path: /dev/galcore, error: ENOMEM}}}
    fires: run.call-refused
    says: [ENOMEM, CmaFree, exited with status 1]
