# What `selftest`, `run` and `--watch` measure. Packs extend these tables; docs/tables.md describes their columns.
tables:
  - {id: selftest, rows: []}
  - {id: submissions, rows: []}
  # Every delegate that is known to keep its graph has this word in the option's name.
  - {id: graph-caches, rows: [{options: ["*cache*", "ep.context_*"]}]}
  - id: selftest-libraries
    rows: [{tflite: "{selftest.tflite.path}", onnx: "{selftest.onnxruntime.path}"}]
  - id: refused-call
    rows:
      - when: {error: [ENOTTY, EINVAL, EFAULT]}
        means: A driver gives this error for a request that it does not know, or whose layout differs from its own.
        check: Check that the runtime's libraries and the kernel's driver are from one release.
      - when: {error: [ENOMEM, ENOSPC]}
        means: The driver could not get memory.
        check: Stop other users of the NPU, and check its reserved memory or the CMA pool (CmaFree in /proc/meminfo).
      - when: {error: [EPERM, EACCES]}
        means: The driver does not allow this account to do that.
        check: Try once as root. If that works, give the account the group or capability that the driver asks for.
      - when: {error: [ETIMEDOUT, ETIME, EPIPE, ECONNRESET, ENODEV, EIO]}
        means: The driver did not get an answer from the NPU's core.
        check: Check that the core's firmware runs, and reboot the board.
      - {}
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
  - {id: command.wait, title: The command does not hang in the kernel, stage: NPU use, probe: kernel-wait}
  - {id: command.processes, title: The command leaves no process behind, stage: Application, probe: left-running}
  - {id: model.node-count, title: The runtime places the operators as predicted, stage: Model, probe: node-count}
  - {id: selftest, title: "An inference runs on the NPU, and is right", stage: Inference, probe: inference}
  - {id: selftest.time, title: The inference's time is spent on the NPU, stage: Inference, probe: inference-time}
  - {id: npu-use, title: The program uses the NPU, stage: NPU use, probe: npu-use}
rules:
  - id: selftest.wrong-output
    on: {probe: inference, reason: wrong-output}
    area: model
    subject: "{stack}"
    title: "The NPU computes {culprits|or:the model} wrongly with {stack}"
    explanation: "It ran without an error, but {problem}."
    fixes:
      - where: pc
        when: {culprits: {exists: true}, widespread: false, path: {exists: true}}
        text: >-
          To work around it, replace these operators in {path|base} with others, or end the model before them and compute
          the rest on the CPU.
      - where: board
        when: {any: [{culprits: {exists: false}}, {widespread: true}, {path: {exists: false}}]}
        text: Delete any cached graph, and install the driver, its libraries and the delegate from one release.
      - &save
        where: board
        when: {can_save: true}
        text: To report it to the vendor, save a small model that shows it.
        commands: ["npu-doctor selftest[[ --model {path}]] --save bug"]
      - &saved
        where: board
        text: To report it, send the vendor what was saved in {saved_in}.
    verify: &again ["npu-doctor selftest --model {path}", npu-doctor selftest]
    sources: [&selftest docs/selftest.md]

  - id: selftest.outputs-differ
    on: {probe: inference, reason: outputs-differ}
    area: model
    severity: warning
    subject: "{stack}"
    title: "The outputs of {path|base|or:the model} differ greatly from the CPU's with {stack}"
    explanation: >-
      This does not prove a fault, since a deep network can amplify small differences, but {problem}.[[ The difference
      still shows in {culprits}.]]
    fixes:
      - &locate
        where: board
        when: {can_locate: true}
        text: Search for the fewest operators that show it.
        commands: ["npu-doctor selftest[[ --model {path}]] --locate"]
      - where: board
        text: Run it again on real data with --input, and check the results of your application.
      - *save
      - *saved
    verify: &again-strictly ["npu-doctor selftest --model {path} --fail-on warning", npu-doctor selftest --fail-on warning]
    sources: [*selftest]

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
        commands: ["npu-doctor selftest -v[[ --model {path}]]"]
    verify: *again
    sources: [*selftest]

  - id: selftest.failed
    on: {probe: inference, reason: [failed, crashed]}
    area: library
    subject: "{stack}"
    title: "An inference with {stack} does not finish: {problem}"
    explanation: No check and no known message accounts for this.
    fixes: [*locate, *verbose]
    verify: *again
    sources: [*selftest]

  - id: selftest.timed-out
    on: {probe: inference, reason: timed-out}
    area: firmware
    subject: "{stack}"
    title: "An inference with {stack} hangs: {problem}"
    explanation: A first run compiles the graph, which may take minutes. If it takes even longer, the NPU or its core is
      not answering.
    fixes:
      - where: board
        text: Give it longer with --timeout. If it still hangs, read the kernel's log, and reboot the board.
        commands: [dmesg | tail -n 30]
      - *locate
    verify: *again
    sources: [*selftest]

  - id: selftest.operator-fails
    on: {probe: inference, reason: located}
    area: model
    subject: "{stack}"
    title: "{stack} cannot run {culprits}"
    explanation: "This part of the model fails on its own in the same way as the whole model: {problem}."
    fixes:
      - where: pc
        text: >-
          To work around it, replace these operators in {path|base} with others, or end the model before them and compute
          the rest on the CPU.
      - *save
      - *saved
    verify: *again
    sources: [*selftest]

  - id: selftest.slower-than-cpu
    on: {probe: inference, reason: slower-than-cpu}
    area: usage
    severity: warning
    subject: "{stack}"
    title: The NPU is slower than the CPU with {stack}
    explanation: The NPU may be slowed down or busy with another program, or it may run these operators outside its fast units.
    fixes: &faster
      - {where: board, when: {throttled: true}, text: "The board has slowed itself down. Let it cool, and try again."}
      - {where: board, text: Stop other programs that use the NPU or the GPU.}
      - {where: board, text: "Look for CPU operators and float operators in {path|base}.",
         commands: ["npu-doctor model {path}"]}
    verify: *again-strictly
    sources: [*selftest]

  - id: selftest.over-budget
    on: {probe: inference-time, reason: over-budget}
    area: model
    subject: "{stack}"
    title: "An inference with {stack} takes {time}, where {budget} are allowed"
    explanation: "That is the median of the runs after the first.[[ On the CPU, the costliest operators are {costliest}.]]"
    fixes: *faster
    verify: *again
    sources: [*selftest]

  - id: selftest.mostly-on-cpu
    on: {probe: inference-time, reason: mostly-on-cpu}
    area: model
    severity: warning
    subject: "{stack}"
    title: "{path|base|or:The model} runs mostly on the CPU with {stack}"
    explanation: "The NPU took only a part of it.[[ On the CPU, the costliest operators are {costliest}.]]"
    fixes:
      - {where: board, text: "See why operators of {path|base} stay on the CPU.", commands: ["npu-doctor model {path}"]}
      - *verbose
    verify: *again-strictly
    sources: [*selftest]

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
    title: "{program|base} silently fell back to the CPU"
    explanation: It loaded {library}, opened a model and {ending}, but gave the NPU no work.
    fixes:
      - &without-program
        where: board
        text: >-
          Run the model without the program. If that works, the program does not apply the delegate, or hides its
          error.
        commands: ["npu-doctor selftest[[ --model {path}]]"]
      - {where: board, text: "If the CPU was meant, say so with --backend cpu."}
    sources: [&manual docs/measuring.md]

  - id: run.no-work-yet
    on: {probe: npu-use, reason: none-until-stopped}
    area: usage
    severity: warning
    title: "{program|base} had given the NPU no work when it was stopped"
    explanation: >-
      It loaded {library} and opened a model. Either it has silently fallen back to the CPU, or it was still compiling
      the graph, which can take minutes on the first run.
    fixes:
      - {where: board, text: "Let it run until it has produced results, and stop it only then."}
      - *without-program
    sources: [*manual]
  - id: run.stuck-in-driver
    on: {probe: kernel-wait, reason: stuck}
    area: kernel-module
    subject: "{function|or:kernel}"
    title: "{program|base} is stuck in the kernel[[, in {function}]][[, during a call on {path}]]"
    explanation: >-
      The call does not return, and the thread sleeps in a way that signals may not end. This shows where it hangs, but
      not why. Usually the NPU has not finished a job, or its interrupt does not arrive.
    fixes: &after-hang
      - {where: board, text: Read what the driver says in the kernel's log., commands: [dmesg | tail -n 30]}
      - {where: board, text: "Reboot the board, and then try a small model that is known to work.", commands: [npu-doctor selftest]}
    sources: [*manual]
  - id: run.driver-silent
    on: {probe: kernel-wait, reason: unanswered}
    area: firmware
    severity: warning
    confidence: likely
    subject: "{path}"
    title: "{program|base} was still waiting for its first job on {path} when it was stopped"
    explanation: The call had not returned for many seconds. Either the graph is very large, or the NPU's core does not answer.
    fixes: *after-hang
    sources: [*manual]
  - id: run.call-refused
    area: kernel-module
    confidence: unknown
    subject: "{path}"
    title: "The NPU's driver refused {call} on {path} with {error}, and the program gave up"
    explanation: "This shows where the run failed, but the cause is not certain.[[ {refused-call.means}]]"
    fixes:
      - {where: board, text: "{refused-call.check}"}
      - {where: board, text: Read what the driver says in the kernel's log., commands: [dmesg | tail -n 30]}
    sources: [https://man7.org/linux/man-pages/man2/ioctl.2.html]
  - id: run.no-model
    on: {probe: npu-use, reason: no-model}
    area: usage
    severity: info
    title: "{program|base} loaded {library}, but opened no model and did not use the NPU"
    explanation: That is normal for a command such as --help.
    sources: [*manual]

  - id: run.left-running
    on: {probe: left-running}
    area: usage
    severity: info
    title: Processes that the command started are still running ({count})
    explanation: >-
      What they do from now on is not judged. A process of npu-doctor stays until they end, and passes signals on to them.
    sources: [*manual]

  - id: run.disturbed-by-tracing
    on: {probe: command, reason: denied-privileges}
    area: usage
    title: Tracing the command made it fail
    explanation: A traced program cannot gain rights through setuid or sudo, be traced again, or check itself for leaks.
    fixes: [{where: board, text: "Run it again with --no-trace, or put sudo before npu-doctor."}]
    sources: [*manual]

signatures:
  - {kind: generic, event: call-failed, candidates: [run.call-refused]}
  - match: "LeakSanitizer does not work under ptrace|sudo: (effective uid is not 0|The .no new privileges. flag)|\
      (?i:ptrace\\b.{0,40}Operation not permitted)|Could not (attach to|trace the inferior) process"
    when: {given.traced: true}
    candidates: [run.disturbed-by-tracing]
