# What goes wrong between the Ethos-U's library, driver and firmware once the device is open.
accelerator: ethosu

rules:
  - id: ethosu.interrupted
    area: usage
    confidence: likely
    title: A signal interrupted the wait for the Ethos-U
    explanation: >-
      The library reports a failure if any signal, such as Ctrl-C or a timer's, arrives during an inference. The
      board and the model are not at fault.
    fixes:
      - where: board
        text: >-
          Block signals in the thread that runs the model, or handle them in another one, and stop between two
          inferences.
    sources: [https://github.com/nxp-imx/tflite-ethosu-delegate-imx/blob/HEAD/ethosu_drv.cc]

  - id: ethosu.library-mismatch
    area: version
    severity: warning
    confidence: likely
    subject: libethosu.so
    title: The ethosu driver got a request that it does not know
    explanation: >-
      The program uses a driver library of another release than the kernel's, or Arm's own in place of NXP's.
    fixes:
      - {where: board, text: "Use the delegate and libethosu.so of the kernel's BSP release, and build against those."}
      - {where: container, text: "Build the container with the packages of the host's BSP release."}
    sources: [https://github.com/nxp-imx/linux-imx/blob/HEAD/drivers/staging/ethosu/ethosu_device.c]

signatures:
  - {match: '\^C(ERROR: )?Failed to invoke ethos_u op|Failed to wait for ppoll event or signal',
     candidates: [ethosu.interrupted]}
  - {match: '\^CTraceback \(most recent', followed_by: 'RuntimeError: Failed to invoke ethos_u op', within: 15,
     candidates: [ethosu.interrupted]}
  # Whatever opens the node as a file asks whether it is a terminal, with a request numbered 215xx.
  - match: 'ethosu\S*: Invalid ioctl\. cmd=(?P<request>\d+)'
    from: kernel
    severity: warning
    when: {not: {request: {like: "215??"}}}
    candidates: [ethosu.library-mismatch]
  - {match: 'ethosu\S*: Msg: ([\w ]+ of incorrect size|Protocol error)', from: kernel, standalone: true,
     candidates: [ethosu.firmware-mismatch]}
  - match: 'ethosu\S*: could not get rproc (phandle|handle)'
    from: kernel
    facts: {name: imx-rproc, purpose: The Cortex-M33 drives the NPU.}
    candidates: [remoteproc.missing]
    checks: [ethosu.npu-node, ethosu.m33-state]
  - {match: 'Failed to build model, Failed to load python library', candidates: [ethosu.model-not-compiled]}
