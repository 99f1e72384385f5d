# What `selftest`, `run` and `--watch` measure. Packs extend these tables; docs/tables.md describes their columns.
tables:
  - {id: selftest, rows: []}
  - {id: submissions, rows: []}
  - id: selftest-libraries
    rows: [{tflite: "{selftest.tflite.path}", onnx: "{selftest.onnxruntime.path}"}]
  # Reading these powers no core.
  - id: throttling
    rows:
      - {path: /sys/class/thermal/cooling_device*/cur_state, normal: 0}
      - {path: /sys/class/devfreq/*npu*/cur_freq, normal_in: max_freq}

checks:
  - id: selftest.tflite
    role: observation
    probe: find-library
    with: {name: [libtensorflowlite_c.so*, libtensorflow-lite.so*, libtensorflowlite.so*]}
  - {id: selftest.onnxruntime, role: observation, probe: find-library, with: {name: libonnxruntime.so*}}

  - {id: command, title: The command ends well, stage: Application, probe: command}
  - {id: command.processes, title: The command leaves no process behind, stage: Application, probe: left-running}
  - {id: model.node-count, title: The runtime places the operators as predicted, stage: Model, probe: node-count}
  - {id: selftest, title: "An inference runs on the NPU, and is right", stage: Inference, probe: inference}
  - {id: npu-use, title: The program uses the NPU, stage: NPU use, probe: npu-use}
rules:
  - id: selftest.wrong-output
    on: {probe: inference, reason: wrong-output}
    area: model
    subject: "{stack}"
    title: The NPU computes wrong results with {stack}
    explanation: "The model ran without an error, but {problem}. That is far more than rounding."
    fixes:
      - where: board
        when: {path: {exists: true}}
        text: >-
          Run selftest without --model. If that passes, one operator of {path|base} is computed wrongly: end the model
          earlier until the outputs agree, and replace the operator that follows.
      - where: board
        text: >-
          Delete any cached graph, and install the driver, its libraries and the delegate from one release. If it stays
          wrong, send the vendor this report.
    verify: &again ["npu-doctor selftest --model {path}", npu-doctor selftest]
    sources: [&manual docs/measuring.md]

  - id: selftest.not-delegated
    on: {probe: inference, reason: not-delegated}
    area: model
    subject: "{stack}"
    title: "{stack} takes no node of the model, which then runs on the CPU"
    explanation: The delegate or provider loaded, and declined every operator without an error.
    fixes:
      - {where: board, text: "See which operators of {path|base} it refuses.", commands: ["npu-doctor model {path}"]}
      - &verbose
        where: board
        text: Read all that the runtime says, and check the options that choose its backend (--option).
        commands: [npu-doctor selftest -v]
    verify: *again
    sources: [*manual]

  - id: selftest.failed
    on: {probe: inference, reason: [failed, crashed]}
    area: library
    subject: "{stack}"
    title: "An inference with {stack} does not finish: {problem}"
    explanation: No check and no known message accounts for this.
    fixes: [*verbose]
    verify: *again
    sources: [*manual]

  - id: selftest.timed-out
    on: {probe: inference, reason: timed-out}
    area: firmware
    subject: "{stack}"
    title: "An inference with {stack} hangs: {problem}"
    explanation: A first run compiles the graph, which may take minutes. Beyond that, the NPU or its core does not answer.
    fixes:
      - where: board
        text: Give it longer with --timeout. If it still hangs, read the kernel's log, and reboot the board.
        commands: [dmesg | tail -n 30]
    verify: *again
    sources: [*manual]

  - id: selftest.slower-than-cpu
    on: {probe: inference, reason: slower-than-cpu}
    area: usage
    severity: warning
    subject: "{stack}"
    title: The NPU is slower than the CPU with {stack}
    explanation: It is throttled, busy with another program, or runs these operators outside its fast units.
    fixes:
      - {where: board, text: "Let the board cool, and stop other programs that use the NPU or the GPU."}
      - {where: board, text: "Look for cuts and float operators in {path|base}.", commands: ["npu-doctor model {path}"]}
    verify: ["npu-doctor selftest --model {path} --fail-on warning", npu-doctor selftest --fail-on warning]
    sources: [*manual]

  - id: model.count-differs
    on: {probe: node-count}
    area: model
    severity: info
    title: "The runtime put {measured} operators of {path|base} on the NPU, where {predicted} were predicted"
    explanation: Trust the measured count. The table is that of {release}, and knows nothing of the runtime's options.
    sources: [docs/models.md]

  - id: run.fell-back
    on: {probe: npu-use, reason: fell-back}
    area: usage
    title: "{program|base} fell back to the CPU in silence"
    explanation: It loaded {library}, opened a model and exited with status 0, but gave the NPU no work.
    fixes:
      - where: board
        text: >-
          Run the model without the program. If that works, the program does not apply the delegate, or hides its
          error.
        commands: ["npu-doctor selftest[[ --model {path}]]"]
      - {where: board, text: "If the CPU was meant, say so with --backend cpu."}
    sources: [*manual]

  - id: run.no-model
    on: {probe: npu-use, reason: no-model}
    area: usage
    severity: info
    title: "{program|base} loaded {library}, but opened no model and did not use the NPU"
    explanation: That is in order for --help and the like.
    sources: [*manual]

  - id: run.left-running
    on: {probe: left-running}
    area: usage
    severity: info
    title: Processes that the command started are still running ({count})
    explanation: >-
      What they do from now on is not judged. A process of npu-doctor stays until they end; killing it would make their
      opens fail.
    sources: [*manual]

  - id: run.disturbed-by-tracing
    area: usage
    title: Tracing the command made it fail
    explanation: A traced program cannot gain rights through setuid or sudo, be traced again, or check itself for leaks.
    fixes: [{where: board, text: "Run it again with --no-trace, or put sudo before npu-doctor."}]
    sources: [*manual]

signatures:
  - match: "LeakSanitizer does not work under ptrace|sudo: (effective uid is not 0|The .no new privileges. flag)|\
      (?i:ptrace\\b.{0,40}Operation not permitted)|Could not (attach to|trace the inferior) process"
    when: {given.traced: true}
    candidates: [run.disturbed-by-tracing]
