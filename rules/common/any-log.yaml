# How a log is read where no signature knows its fault. docs/applications.md describes it, and packs add their vendor's.
components:
  - id: tflite
    name: TensorFlow Lite
    # Any program may print ERROR:, so the message must be in its terms.
    match: "ERROR: (?P<message>(Node number \\d|\\S*(tensorflow|tflite)/\\S+\\.(cc|h):\\d+ |\
      (.*[ (])?([A-Z]\\w*Delegate\\w*|[Dd]elegate|TfLite\\w*|subgraph)([ :,)]|\\.?$)).*)"
    starts: '(INFO|ERROR|WARNING|VERBOSE): '
    codes: [tflite-operator, tflite-status]
  - id: litert
    name: LiteRT
    match: 'ERROR: \[(?P<function>[\w/.-]*(litert|dispatch_(api|delegate|op)|compiled_model|qnn_|\bnpu|_npu)[\w/.-]*):\d+\] ?(?P<message>.*)'
  - id: onnxruntime
    name: ONNX Runtime
    match: '\[(?P<severity>[EF]):onnxruntime:[^,\]]*, \S+:\d+ (?P<function>[^\]]*)\] (?P<message>.*)'
    starts: '\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d'
  - id: onnxruntime-status
    name: ONNX Runtime
    match: '\[ONNXRuntimeError\] : \d+ : \w+ : (?P<message>.*)'
  # The reason follows on the next line, after what().
  - id: onnxruntime-exception
    name: ONNX Runtime
    match: "throwing an instance of '(?P<function>Ort::Exception)'(?P<message>.*)"
  - {id: onnxruntime-named, name: ONNX Runtime, names: 'Ort(Ep|Api|Session|Get|Create)\w*'}
  - {id: tflite-named, name: TensorFlow Lite, names: 'TfLite[A-Z]\w+|LiteRt[A-Z]\w+'}
  # A kernel's log holds all since boot, and working boards have errors there too.
  - id: kernel
    name: the kernel
    match: '\[ *\d+\.\d{6}\] (?P<function>[\w-]+)( \S+)?: (?P<message>.*(?i:error|fail).*)'
    starts: '\[ *\d+(\.\d+)?\] '
    of_npu_stack: false
    codes: errno
  - id: logcat
    name: an Android program
    match: '\d\d:\d\d:\d\d\.\d{3} .*? (?P<severity>[EF])[ /](?P<function>[^:]+): (?P<message>.*)'
    starts: '\d\d-\d\d \d\d:\d\d:\d\d\.\d{3} |[VDIWEF]/[\w.-]+ *(\( *\d+\))?: '
    of_npu_stack: false
  - id: gstreamer
    name: GStreamer
    match: '(ERROR: from element|\((gst-launch-1\.0|\w+):\d+\): \S*\s?(CRITICAL|ERROR) \*\*:) (?P<function>\S+): (?P<message>.*)'
    of_npu_stack: false
  - id: python
    name: Python
    match: '(^|\s)(?P<function>[\w.]*[a-z](Error|Exception)): (?P<message>.*)'
    starts: 'Traceback \(most'
    of_npu_stack: false

tables:
  - id: log-stage
    rows:
      - when: {text: {matches: '(?i)dlopen|dlsym|dlerror|symbol|\.so\b|load\w* (\w+ )?(lib|backend|skel|stub|plugin)'}}
        stage: loading
      - when: {text: {matches: '(?i)invoke|execut|infer(ence)?\b|\brun\b|_run|process.?graph|submit|\bjob\b|time.?(d.)?out'}}
        stage: running
      - when:
          text:
            matches: "(?i)graph|model|\\bhef\\b|\\bdlc\\b|\\bops?\\b|operat(or|ion\\b.*support)|tensor|layer|\\bnode|shape|\
              quanti|verif|finali[sz]|compil|prepar|context|network|kernel|weight|\\bdims?\\b"
        stage: building the graph
      - when: {text: {matches: '(?i)open|device|session|connect|transport|ioctl|driver|firmware|\binit|mmap|handle|ipc'}}
        stage: opening the device
      - {}

  # Kinds of fault that all stacks name in much the same words. `text` is one of the first errors, with the names
  # of its codes, and without any general message or path. Packs put their own rows before these.
  - id: log-kind
    rows:
      - when:
          component: {like: "onnxruntime*"}
          text: {matches: '(?i)\b(OrtEp\w*|plug-?in|ep library)\b.{0,60}(version|null \w+ function)'}
        area: version
        suggests: the plug-in of an execution provider does not fit this ONNX Runtime
        check: >-
          Install the release of onnxruntime that the plug-in's package (such as onnxruntime-qnn) was built for, or
          upgrade both together.
      - when: {text: {matches: '(?i)permission denied|not permitted|EACCES|EPERM'}}
        area: permission
        suggests: the account may not use the device
        check: Add the account to the group of the NPU's device node, or pass the node into the container.
      - when: {text: {matches: '(?i)usb.*(transfer|error|fail)|libusb'}}
        area: device-node
        suggests: the USB link fails
        check: Try another cable and a powered USB 3 hub, and look for resets or undervoltage in the kernel's log.
      - when: {text: {matches: '(?i)\bbusy\b|(already|currently) in use|out.of.physical.devices|not enough free devices'}}
        area: service
        suggests: the NPU is taken, or not seen
        check: Stop other programs that hold the NPU, and check that its driver is loaded.
      - when:
          log.conversion.seen: true
          text: &no-memory
            matches: "(?i)out.of.(host.)?memory|no.?memory|(cannot|fail\\w*|unable|not able) (to )?m?alloc|m?alloc\\w*.{0,30}fail|\
              (insufficient|not enough) (memory|space)|ENOMEM|MEM_ALLOC"
        area: memory
        suggests: the conversion ran short of memory
        on_pc: Close other programs, add swap, or use a machine with more RAM. Docker and WSL have limits of their own.
      - when: {text: *no-memory}
        area: memory
        suggests: memory ran short
        check: >-
          Use a smaller model or input, or fewer outputs, and stop other users of the NPU. Check that it has its
          reserved memory, CMA pool (CmaFree in /proc/meminfo) or IOMMU.
      - when:
          text:
            matches: "(?i)sizeof|struct\\w* size|version.{0,40}(mismatch|not (match|equal|support|compat)|incompat|too (old|new|low))|\
              (mismatch\\w*|incompatible|unsupported|invalid|not match\\w*).{0,40}version|newer version|\\bABI\\b"
        area: version
        suggests: two parts are of different releases
        check: >-
          Take the model's converter, the headers that the program was built with, the runtime library, the driver and
          the firmware all from one release.
      - when:
          text:
            matches: "(?i)magic|checksum|\\b(md5|crc)|corrupt|deseriali|(invalid|unknown|bad) (\\w+ )?(format|model|hef|file|binary|header)|\
              (fail\\w*|unable) (to )?(pars|decod)\\w* (?:\\w+ )?(model|hef|file|config data|binary|header)|model.invalid"
        area: model
        suggests: the runtime cannot read the model's file
        check: >-
          Compare the file's checksum with the original's: it may be cut short or a Git LFS pointer. If it is whole, its
          converter is newer than the runtime or was set for another chip, so update the runtime or convert it again.
      - when: {text: {matches: '(?i)(input|buffer|frame).{0,50}(size|shape|type|len\w*|dims?).{0,50}(match|expect|differ|invalid|must|wrong| < | > |!=)'}}
        area: usage
        suggests: the input does not fit the model
        check: Give the model inputs of the size, layout and type that it was converted with.
      - when: {text: {matches: '(?i)time.?(d.)?out|fail\w* (to )?submit|submit\w* fail|\bhang|\bhung\b|not respond'}}
        area: kernel-module
        suggests: the NPU or its driver does not finish a job
        check: >-
          Update the kernel driver and firmware to the runtime's release, and read the kernel's log. If a reboot helps for
          a while, check the power supply and cooling.
      - when: {text: {matches: "(?i)(not (be )?support|unsupport|unimplement|not implement).{0,40}\\b(op|operator|layer|type|format|mode)|\
                               \\b(op|operator|layer|node|type)\\b.{0,60}(not (be )?support|unsupport|not implement)"}}
        area: model
        suggests: the model has an operator, type or setting that this release lacks
        on_pc: Replace or remove what the message names and export the model again, or move to a later release.
      - {}

  # By stage. `area` is the finding's, unless its kind is known. Packs put their components' rows before these.
  - id: log-advice
    rows:
      - when: {stage: loading}
        area: library
        check: Check that the library is installed, is built for this system, and is of one release with the others.
      - when: {stage: opening the device}
        area: device-node
        check: Check that the driver is loaded, its firmware runs, and this account may open the NPU's device node.
      - when: {stage: building the graph}
        area: model
        on_pc: >-
          Look in the model for unsupported operators, float layers and dynamic shapes, and export or convert it again
          with the tools of the board's release.
      - when: {stage: running}
        area: model
        check: >-
          Check the inputs' types and sizes, and read the kernel's log for a hang or reset of the NPU. A model that was
          compiled for another release may fail only here.
      - area: usage
        check: >-
          Try the vendor's sample model. If that runs, convert yours again with the tools of the board's release; if not,
          install the driver, firmware and runtime from one release.

rules:
  - id: log.first-error
    raised_with: [component, name, message, text, code, stage]
    area: usage
    confidence: likely
    subject: "{component}"
    title: "{name} is the first to fail[[, while {stage}]][[; its words suggest that {log-kind.suggests}]]"
    explanation: No rule knows this message. The first error of an NPU's stack is usually the nearest to the cause.
    fixes:
      - {where: board, text: "{log-kind.check}"}
      - {where: pc, text: "{log-kind.on_pc}"}
      - {where: board, when: &no-cause {log-kind.suggests: {exists: false}}, text: "{log-advice.check}"}
      - {where: pc, when: *no-cause, text: "{log-advice.on_pc}"}
      # The advice for the stage must not read as a second cause beside the one that the words tell.
      - {where: board, when: {not: *no-cause}, text: "If that does not help, try this. {log-advice.check}"}
      - {where: pc, when: {not: *no-cause}, text: "If that does not help, try this. {log-advice.on_pc}"}
      - where: pc
        when:
          stage: building the graph
          component: {like: "tflite|ovxlib|vx-delegate|onnxruntime*|tidl*|qnn*"}
          any: [*no-cause, {log-kind.area: model}]
        text: See which operators the NPU refuses, and what to change.
        commands: ["npu-doctor model {log.model.path|or:MODEL}"]
      - where: board
        when: {given.board: false, stage: [loading, opening the device]}
        text: Let npu-doctor see the board, and what the program opens.
        commands: [npu-doctor run -- COMMAND]
    sources: [&manual docs/applications.md]

  - id: log.versions-differ
    raised_with: [left, left_version, right, right_version]
    area: version
    confidence: likely
    subject: "{left}"
    title: "The log shows {left} at {left_version}, but {right} at {right_version}"
    explanation: They are made to work together only within one release, and an error follows.
    fixes: [{where: board, text: "Update the older one, so that both are of the same release."}]
    sources: [*manual]

  - id: runtime.operator-unsupported
    area: model
    severity: warning
    subject: "{operator}"
    title: The NPU does not take {operator|or:an operator of the model}
    explanation: It runs on the CPU instead. In the middle of a model, each such operator cuts it into partitions.
    fixes:
      - where: pc
        text: See all such operators and what to change, then replace them and export the model again.
        commands: ["npu-doctor model {log.model.path|or:MODEL}"]
    sources: [docs/models.md]

  - id: app.no-terminal
    area: environment
    title: The program needs a terminal, and has none
    explanation: It draws its status with curses, which fails when a service, a script or ssh starts it without one.
    fixes:
      - {where: board, text: "Turn that display off, if the program has an option for it, or give it one: ssh -t, with TERM=xterm."}
    sources: [https://docs.python.org/3/library/curses.html]

signatures:
  - {id: log.model, kind: context, match: '(?P<path>[\w./+-]+\.(tflite|onnx))\b'}
  - kind: context
    match: '\b(?P<soc>(?i:(imx|i\.mx) ?(8mp|93|95)|rk35\d\d|rv11\d\d|j72[12]\w\d?|j784s4|tda4v\w|am6[2789]a|qcs\d{4}|qrb\d{4}|sm8\d{3}))'
  - {id: log.android, kind: context, match: 'dlopen failed: (library|cannot locate|")|/data/(app|local/tmp)/|/vendor/lib(64)?/'}
  - id: log.progress
    kind: progress
    match: "(?i:(average|avg\\.?|mean) (inference |invoke )?(time|latency)|inference( time| took|:)|invoke time|\
      frames_count|elapse time)\\W{0,12}(\\w+\\W{1,3}){0,3}\\d|Inference timings in us|Finished Executing Graphs|\
      Successfully executed|Completed_Model|INFO: invoked|\\b(?i:fps) ?[:=] *[1-9]|tokens per second|\\d toks?/s"
  - id: log.cuts
    kind: context
    match: "w/ ([2-9]|\\d\\d+) delegate kernels|nodes with ([2-9]|\\d\\d+) partitions|\
      (subgraphs created are :|Number of subgraphs:|partitions supported by [\\w ]+:) ?([2-9]|\\d\\d+)\\b"
  - id: log.gave-up
    kind: context
    match: "Failed to (apply \\w+ delegate|allocate tensors)|will not be executed by the delegate|\\b0 nodes delegated|\
      Offloaded Nodes - 0|Traceback \\(most recent|terminate called|Segmentation fault"

  # One rule for a refused operator, in any runtime's words. It is a note unless the log shows that it did harm.
  - match: &refused "(?i:\\b(operator|op|layer|node)( ?type)?)[ :=(\\['\"]+(?P<operator>[A-Z][\\w.]+).{0,60}\
      (refused by|(is )?not supported|unsupported)|\
      (?i:(unsupported|does ?n.t support( the)?|not support) (operator|op|layer|node)( ?type)?)\\b[ :=(\\['\"]*"
    when: {log.gave-up.seen: true, log.delegated.seen: false, not: {line: {matches: '(?i)XNNPACK|warn|\bW\b|info'}}}
    candidates: [runtime.operator-unsupported]
  - {match: *refused, when: {log.cuts.seen: true}, severity: warning, candidates: [runtime.operator-unsupported]}
  - {match: *refused, severity: info, candidates: [runtime.operator-unsupported]}

  - kind: harmless
    match: '(?i)please ignore (the above|this)|(can|may) (safely )?be (safely )?ignored|safe to ignore'
    meaning: The line itself says that it can be ignored.

  - {match: '_curses\.error: (setupterm|cbreak|initscr)|Error opening terminal', candidates: [app.no-terminal]}
